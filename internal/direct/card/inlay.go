package card

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/script"
)

// coverOf returns how much of each pixel some type and pictures cover.
func coverOf(layers []script.Layer) *image.Alpha {
	var r image.Rectangle
	for _, l := range layers {
		r = r.Union(l.Box)
	}
	all := image.NewAlpha(r)
	for _, l := range layers {
		switch c := l.Content.(type) {
		case *script.Type:
			draw.Draw(all, l.Box, c.Mask(l.Box.Sub(l.Box.Min)), image.Point{}, draw.Over)
			for _, line := range c.Lines {
				if emoji := line.Emoji(line.Pen, line.Bounds(line.Pen)); emoji != nil {
					draw.Draw(all, emoji.Rect.Add(l.Box.Min), emoji, emoji.Rect.Min, draw.Over)
				}
			}
		case *script.Picture:
			draw.Draw(all, l.Box, c.Pixels, image.Point{}, draw.Over)
		}
	}
	return all
}

// planInlay runs a bright soup inside the letters, or the picture, and a faint one around
// them. They have their own fill, so they always read.
func planInlay(_ context.Context, s *sheet) (writer, error) {
	st := s.stack(0.56)
	p := s.lay(st, room{box: s.margins(0.07, s.cell(82))}, s.pictureShape())
	if p == nil {
		return nil, s.tooLong(st.measures)
	}
	letters, picture := s.layers(p.greeting, lead, tail), s.pictureLayers(p)
	filled := letters
	if s.image != nil {
		filled = append(slices.Clone(letters), picture[len(picture)-1])
	}
	// A stem should be some cells wide.
	across := 110
	if len(letters) > 0 {
		across = min(max(int(16*float64(s.shorterSide())/p.greeting.sizes[hero]), 76), 128)
	}
	cell := max(s.cell(across), min(s.cell(1), 2))
	inside, outside, coarse := coverOf(filled), s.clearOf(p.boxes(), 0.01, 0.07), max(s.cell(60), cell)
	if s.image != nil { // its outline and its small print stay whole
		for i, depth := range depths(inside) {
			if image.Pt(i%inside.Stride, i/inside.Stride).Add(inside.Rect.Min).In(p.picture) && depth < 0.45*float32(cell) {
				inside.Pix[i] = 0
			}
		}
	}
	box, count, err := s.grid(p.greeting.bounds(lead, tail).Union(p.picture).Inset(-s.pixels(0.04)), cell)
	if err != nil {
		return nil, err
	}
	wide, wideCount, err := s.grid(s.stage, coarse)
	if err != nil {
		return nil, err
	}
	rest := s.smallPrint(p.rest)
	return s.looping(5.2, 12.5, func(l *loop) *script.Script {
		bright, strength := s.theme.inlayInk(len(letters) > 0)
		within := l.layer(s.Set.openSoup(soupKey{count, l.period, s.RandomSeed}), box, image.Point{}, cellStyle{
			cell: cell, gap: min(cell/5, 2), shape: script.Round, trail: 4,
			live: []script.CellInk{{Color: ink.Faded(bright, strength), Size: 1}}, dead: fading(bright, 1, [2]float64{0.5}, [2]float64{strength / 2}),
		})
		within.Mask = inside
		layers := slices.Concat(picture, s.glowing(letters, 0.18), []script.Layer{within})
		if l.e.Halo == 0 && l.e.Trail < direct.DefaultTrail {
			around := l.layer(s.Set.openSoup(soupKey{wideCount, l.period, s.RandomSeed + 1}), wide, image.Point{}, cellStyle{
				cell: coarse, shape: script.Square, matt: true, live: []script.CellInk{{Color: ink.Faded(cmp.Or(s.theme.second, s.theme.words[len(s.theme.words)/2]), 0.3), Size: 0.36}},
			})
			around.Mask = outside
			layers = append(layers, around)
		}
		return l.scriptOf(layers, rest, "a soup inside the greeting", false)
	}), nil
}

// inlayInk returns the colour of the cells inside the greeting, and its opacity.
func (t *theme) inlayInk(inLetters bool) (color.NRGBA, float64) {
	bright := ink.RGB(0xffffff)
	if own := cmp.Or(t.second, t.cells[0]); !t.light && (t.second.A != 0 || len(t.cells) == 1) && script.Luminance(own) > script.Luminance(t.words[0])+0.15 {
		bright = own
	}
	if !t.light || !inLetters {
		return bright, 0.72
	}
	// On paper, pale cells take from the contrast of the letters, which only dark ones can spare.
	for _, strength := range []float64{0.4, 0.3, 0.22} {
		if !slices.ContainsFunc(t.words, func(c color.NRGBA) bool {
			return ink.Contrast(script.Over(c, ink.Faded(bright, strength)), t.tones...) < ink.ForText+0.2
		}) {
			return bright, strength
		}
	}
	return ink.RGB(0), 0.45
}
