package card

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/direct/card/build"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// layType gives g sharp messages, with dots along their strokes.
func (g *greeting) layType(gr grain) (*page, error) {
	const leadShare = 0.5
	cell := g.cell(cellsAcross)
	if gr.pitch == 1 {
		cell = g.cell(128)
	}
	// A glider must be seen for what it is.
	cell = max(cell, min(cmp.Or(g.o.Cell, 4), g.shorterSide()/100))
	g.view = camera.View{Pixels: float64(cell), Bin: 1}
	st := g.stack(leadShare)
	whole := st
	if len(g.Then) > 0 { // they share the room that the note leaves
		whole.measures = new(*st.measures)
		whole.measures[lead], whole.measures[tail], whole.measures[hero] = nil, nil, nil
		for _, shape := range []image.Point{{12, 10}, {14, 9}, {16, 8}, {20, 7}, {28, 6}} {
			whole.measures[hero] = append(whole.measures[hero], shapeWay(shape, 2))
		}
	}
	p := g.lay(whole, room{box: g.margins(0.07, cell)}, g.pictureShape())
	if p == nil {
		return nil, g.tooLong(st.measures)
	}
	for i, text := range append([]string{g.Text}, g.Then...) {
		c := p.greeting
		if len(g.Then) > 0 {
			own, err := measure(split(text), g.fonts())
			if err != nil {
				return nil, fault.Wrap("then", err)
			}
			if c = g.compose(stack{own, leadShare, false}, room{box: p.greeting.boxes[hero]}); c == nil {
				return nil, g.tooLong(own)
			}
		}
		m := message{words: g.layers(c, lead, tail)}
		if i == 0 && g.image != nil {
			m.pictures = g.pictureLayers(p)
		}
		if m.dots = g.sites(m, gr); len(m.dots) == 0 {
			return nil, fault.Errorf("cell", "%d leaves no cell inside the greeting; use a smaller one, or a larger --size", cell)
		}
		g.messages = append(g.messages, m)
	}
	return p, nil
}

// depths returns how far each pixel of a mask lies inside its shapes, in pixels.
func depths(m *image.Alpha) []float32 {
	w, all := m.Stride, make([]float32, len(m.Pix))
	at := func(x, y int) float32 {
		if x < 0 || x >= w || y < 0 || y >= m.Rect.Dy() {
			return 0
		}
		return all[y*w+x]
	}
	pass := func(i, d int) {
		x, y := i%w, i/w
		all[i] = min(all[i], at(x+d, y)+1, at(x, y+d)+1, at(x-1, y+d)+math.Sqrt2, at(x+1, y+d)+math.Sqrt2)
	}
	for i, cover := range m.Pix {
		if cover >= 0x70 {
			all[i] = math.MaxFloat32
			pass(i, -1)
		}
	}
	for i, depth := range slices.Backward(all) {
		if depth > 0 {
			pass(i, 1)
		}
	}
	return all
}

// A site is a cell at which a dot could stand, and how deep in a stroke its middle would be, in cells.
type site struct {
	at    image.Point
	depth float64
}

// sites returns the dots of a sharp message.
func (g *greeting) sites(m message, gr grain) (dots []build.Dot) {
	layers, cell := slices.Concat(m.words, m.pictures), int(g.view.Pixels)
	cover := coverOf(layers)
	deep, middle := depths(cover), gr.size.Mul(cell).Div(2)
	var all []site
	for y := cover.Rect.Min.Y/cell - gr.size.Y; y*cell < cover.Rect.Max.Y; y++ {
		for x := cover.Rect.Min.X/cell - gr.size.X; x*cell < cover.Rect.Max.X; x++ {
			if p := image.Pt(x, y).Mul(cell).Add(middle); p.In(cover.Rect) && deep[cover.PixOffset(p.X, p.Y)] > 0 {
				all = append(all, site{image.Pt(x, y), float64(deep[cover.PixOffset(p.X, p.Y)]) / float64(cell)})
			}
		}
	}
	if gr.pitch == 1 {
		// A solid would die at once, so it is thinned to a soup.
		all = slices.DeleteFunc(all, func(s site) bool { return s.depth > 1 && whole.Noise(g.RandomSeed, s.at.X, s.at.Y) > 0.5 })
	} else {
		all = spread(all, gr, func(s site) bool {
			return slices.ContainsFunc(m.pictures, func(l script.Layer) bool { return s.at.Mul(cell).Add(middle).In(l.Box) })
		})
	}
	for _, s := range all {
		c := colorAt(layers, s.at.Mul(cell).Add(middle))
		if m.pictures == nil {
			c = cmp.Or(g.theme.second, c)
		}
		dots = append(dots, build.Dot{At: s.at, Color: ink.Readable(c, 1.8, g.theme.tones...)})
	}
	return dots
}

// spread picks some scores of sites, evenly along the middles of the strokes.
func spread(all []site, gr grain, inPicture func(site) bool) (picked []site) {
	const most = 80
	slices.SortStableFunc(all, func(a, b site) int { return cmp.Compare(b.depth, a.depth) })
	for spacing := float64(gr.pitch) + 1.5; ; spacing *= 1.1 {
		picked = picked[:0]
		for _, s := range all {
			// On a hairline a block would show as a blot, so it goes there only where no other is near.
			apart := spacing
			if s.depth < 0.7 {
				if apart *= 2.4; len(picked) > 0 && inPicture(s) {
					continue
				}
			}
			if !slices.ContainsFunc(picked, func(other site) bool {
				d := other.at.Sub(s.at)
				least := max(apart, min(1.3*other.depth, 2*spacing))
				return max(d.X, -d.X, d.Y, -d.Y) <= gr.pitch || float64(d.X*d.X+d.Y*d.Y) < least*least
			}) {
				if picked = append(picked, s); len(picked) > most {
					break
				}
			}
		}
		if len(picked) <= most {
			return picked
		}
	}
}
