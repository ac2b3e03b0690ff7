package render

import (
	"context"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/quantize"
	"github.com/liferender/liferender/internal/script"
)

// samples is from how many frames a palette is learned.
const samples = 6

// gatherPalette joins the colours that the layers name, after the background.
func (c *canvas) gatherPalette() {
	c.palette, c.complete = []color.NRGBA{c.Ground()}, len(c.scenes) == 1
	seen := map[color.NRGBA]bool{c.palette[0]: true}
	for i, scene := range c.scenes {
		for k, l := range scene {
			if l == nil {
				continue
			}
			some, enough := l.colors()
			described := &c.Scenes[i].Layers[k]
			c.complete = c.complete && enough && described.Pose == nil && described.Mask == nil
			for _, ink := range some {
				if !seen[ink] {
					seen[ink], c.palette = true, append(c.palette, ink)
				}
			}
		}
	}
	c.complete = c.complete && len(c.palette) <= quantize.Size
	if c.exact = c.complete && !c.anyWorld(func(w *world) bool { return w.kit.TrueColor() }); !c.complete {
		// The rest is left to be learned.
		c.palette = c.palette[:min(len(c.palette), quantize.Size/2)]
	}
}

// learned paints a few frames, and returns c with the palette that suits them.
func (c *canvas) learned(ctx context.Context) (*canvas, error) {
	shown := c.sampleFrames()
	census, pass, paint := quantize.NewCensus(c.transparent() && !c.hardEdges), c.newPass(false), c.newPainter()
	opening := -1
	if len(shown) > 0 {
		opening = shown[0].Tick
	}
	// The world runs forwards most quickly.
	take := func(f script.Frame) int {
		lead, _ := c.Scenes[f.Scene].Lead()
		return f.Cues[max(lead, 0)].Entry.From
	}
	slices.SortStableFunc(shown, func(a, b script.Frame) int { return take(a) - take(b) })
	var r reading
	var picture raster.Image
	for _, f := range shown {
		if err := pass.read(ctx, f, &r); err != nil {
			return nil, err
		}
		for _, sa := range pass.samplers {
			if f.Tick == opening && sa.tints != nil {
				sa.tints.Mark()
			}
		}
		if err := paint(&r, nil, &picture); err != nil {
			return nil, err
		}
		census.Add(&picture)
	}
	learned := *c
	if c.alone != nil {
		learned.alone = new(*c.alone)
		learned.alone.kit = c.alone.kit.Learned(census)
		learned.palette = learned.alone.kit.Palette()
		return &learned, nil
	}
	census.Thin()
	learned.palette = census.Extend(c.palette, quantize.Size)
	return &learned, nil
}

// sampleFrames returns some from all through the clip.
func (c *canvas) sampleFrames() (shown []script.Frame) {
	if film := c.Film(); film != nil {
		return c.sampleShots(film)
	}
	index := 0
	for f := range c.Frames() {
		// With blends alone, the other frames have their colours already.
		if index >= len(shown)*c.frames/samples && (c.alone == nil || f.Cues[0].Entry.Mix > 0 || !c.alone.kit.Inked()) {
			f.Cues, f.Before = slices.Clone(f.Cues), nil
			shown = append(shown, f)
		}
		if index++; len(shown) == samples {
			break
		}
	}
	// What shows only now and then needs its colours too.
	for i, l := range c.Scenes[0].Layers {
		if l.Pose != nil && !slices.ContainsFunc(shown, func(f script.Frame) bool { return f.Scene == 0 && f.Cues[i].Opacity > 0.5 }) {
			shown[0].Cues[i].Opacity = 1
		}
	}
	return shown
}

// sampleShots returns a frame in each transition of a film, and two in each shot.
func (c *canvas) sampleShots(film *script.Film) (shown []script.Frame) {
	for f := range c.Frames() {
		at := film.At(f.Tick).To
		if shot := film.Shots[at.Shot]; f.Tick >= shot.Start && f.Tick < shot.Start+shot.Ticks &&
			slices.Contains([]int{shot.Transition.Ticks / 2, shot.Ticks / 2, shot.Ticks * 7 / 8}, at.Tick) {
			f.Cues = slices.Clone(f.Cues)
			shown = append(shown, f)
		}
	}
	return shown
}
