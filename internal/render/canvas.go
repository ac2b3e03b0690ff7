package render

import (
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/codec/svg"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/script"
)

// A layer is one of a scene, ready to be painted. Each kind has a file of its own, and a case in prepare.
type layer interface {
	// colors returns some that a palette should have, and whether those will do.
	colors() (some []color.NRGBA, enough bool)
	// read gives a cue what it needs from the world. below has the cues of the layers under it.
	read(ctx context.Context, p *pass, c *cue, below []cue) error
	// newPainter returns what paints cues for one goroutine. An overlay is valid until the next.
	newPainter() func(*cue) (compose.Overlay, error)
	// vectors adds it to a document, and reports false if it has to be embedded as pixels.
	vectors(d *svg.Document, c *cue) (bool, error)
}

// A cue is what one layer shows in a frame.
type cue struct {
	script.Cue
	cells paint.Blend
	marks []script.Mark
	shots *passage
}

// A canvas is a Script with its layers prepared. It never changes.
type canvas struct {
	*script.Script
	// scenes has the layers of each. One is nil if it was flattened into that below it.
	scenes [][]layer
	worlds map[*script.Run]*world
	// alone is not nil if the clip is nothing but its cells, and so needs no compositor.
	alone *world
	// palette has the colours of indexed pictures, and first the background. It is exact if no
	// frame has others. Unless it is complete, formats with a palette need a canvas that has learned.
	palette         []color.NRGBA
	exact, complete bool
	hardEdges       bool
	frames          int // of one play
}

func newCanvas(s *script.Script, hardEdges bool, maxMemory int64) *canvas {
	c := &canvas{Script: s, worlds: map[*script.Run]*world{}, hardEdges: hardEdges, frames: s.CountFrames()}
	for _, scene := range s.Scenes {
		layers := make([]layer, len(scene.Layers))
		for i := 0; i < len(layers); {
			var count int
			layers[i], count = c.prepare(scene.Layers, i, maxMemory)
			i += count
		}
		c.scenes = append(c.scenes, layers)
	}
	if first := s.Scenes[0].Layers; len(s.Scenes) == 1 && len(first) == 1 && first[0].Box.Size() == s.Size && first[0].Mask == nil && first[0].Pose == nil && len(c.worlds) == 1 {
		c.alone = c.worlds[s.Lead()]
		c.palette, c.exact, c.complete = c.alone.kit.Palette(), !c.alone.kit.TrueColor(), !c.alone.kit.Learns()
		return c
	}
	c.gatherPalette()
	return c
}

// prepare returns the layer for all[i], and how many of all it stands for.
func (c *canvas) prepare(all []script.Layer, i int, maxMemory int64) (layer, int) {
	below := func(life *script.Life) int {
		return slices.IndexFunc(all, func(l script.Layer) bool { return l.Content == script.Content(life) })
	}
	switch content := all[i].Content.(type) {
	case *script.Life:
		if c.worlds[content.Run] == nil {
			c.worlds[content.Run] = newWorld(content.Run, c.hardEdges, maxMemory)
		}
		return &lifeLayer{content, all[i].Box, c.worlds[content.Run]}, 1
	case *script.Film:
		return &filmLayer{content, c.hardEdges, maxMemory}, 1
	case *script.Lamps:
		return newLampsLayer(content, all[i].Box), 1
	case *script.Marks:
		return &marksLayer{content, all[i].Box, below(content.Of), c.hardEdges}, 1
	}
	return newStillLayer(all[i:], image.Rectangle{Max: c.Size})
}

// transparent reports whether the background is see-through.
func (c *canvas) transparent() bool { return c.palette[0].A == 0 }

// A pass has the worlds as they run for one play of a canvas.
type pass struct {
	*canvas
	withAges bool
	samplers map[*world]*sampler
	shots    map[int]*playing // of a film
}

func (c *canvas) newPass(withAges bool) *pass {
	return &pass{c, withAges, map[*world]*sampler{}, map[int]*playing{}}
}

func (p *pass) samplerOf(w *world) *sampler {
	if p.samplers[w] == nil {
		// A wipe shows two takes again and again, as a blend does.
		p.samplers[w] = w.newSampler(p.withAges, w.Look.Blends || len(p.scenes) > 1)
	}
	return p.samplers[w]
}

// A reading is all that is needed to paint one frame.
type reading struct {
	scene        int
	cues, before []cue
	swept        float64
}

// read fills r, whose memory it uses again, with what a frame shows.
func (p *pass) read(ctx context.Context, f script.Frame, r *reading) error {
	r.scene, r.swept, r.before = f.Scene, f.Swept, r.before[:0]
	if f.Before != nil {
		if err := p.readScene(ctx, f.Scene-1, f.Before, &r.before); err != nil {
			return err
		}
	}
	return p.readScene(ctx, f.Scene, f.Cues, &r.cues)
}

func (p *pass) readScene(ctx context.Context, scene int, from []script.Cue, to *[]cue) error {
	cues := slices.Grow((*to)[:0], len(from))[:len(from)]
	*to = cues
	lead, _ := p.Scenes[scene].Lead() // others may tell of it while it is hidden
	for i, l := range p.scenes[scene] {
		if cues[i].Cue = from[i]; l != nil && (from[i].Opacity > 0 || i == lead) {
			if err := l.read(ctx, p, &cues[i], cues[:i]); err != nil {
				return err
			}
		}
	}
	return nil
}
