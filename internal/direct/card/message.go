package card

import (
	"image"
	"image/color"

	"github.com/liferender/liferender/internal/cells"
)

// A Part is a text or a picture as dots, at a size and a place.
type Part struct {
	// Dots has its top left at 0,0, and Colors has each of them.
	Dots   *cells.Set
	Colors map[image.Point]color.NRGBA
	// Flat has the dots of pictures, which keep their colours exactly.
	Flat *cells.Set
	// Pitch is the cells from one dot to the next, and At is where dot 0,0 goes.
	Pitch int
	At    image.Point
	// Capital is the height of one in dots, if it is text.
	Capital int
	// Weight is half the width of its tubes, in dots; 0 is the usual.
	Weight float64
}

func (p Part) cell(dot image.Point) image.Point { return dot.Mul(p.Pitch).Add(p.At) }

// bounds gives each dot a square of the pitch, with a block in its middle.
func (p Part) bounds() image.Rectangle {
	return image.Rectangle{Max: p.Dots.Bounds().Max.Mul(p.Pitch)}.Add(p.At).Sub(inset(p.Pitch))
}

// inset returns where a block is in a square of the given side.
func inset(side int) image.Point { return image.Pt(side, side).Sub(blockSize).Div(2) }

// enlarged returns p with each dot as a square of so many.
func (p Part) enlarged(times int) Part {
	large := p
	large.Dots, large.Flat, large.Colors, large.Capital = new(cells.Set), new(cells.Set), map[image.Point]color.NRGBA{}, p.Capital*times
	for dot := range p.Dots.All() {
		for i := range times * times {
			at := dot.Mul(times).Add(image.Pt(i%times, i/times))
			large.Dots.Add(at)
			if large.Colors[at] = p.Colors[dot]; p.Flat.Has(dot) {
				large.Flat.Add(at)
			}
		}
	}
	return large
}

// A Message is the parts that stand at one time.
type Message []Part

// A dot is one of a message's, at the top left cell of what stands for it.
type dot struct {
	at    image.Point
	color color.NRGBA
}

// dots lists them part by part, in reading order.
func (m Message) dots() (all []dot) {
	for _, p := range m {
		for d := range p.Dots.All() {
			all = append(all, dot{p.cell(d), p.Colors[d]})
		}
	}
	return all
}

// Dots returns how many it has.
func (m Message) Dots() (n int) {
	for _, p := range m {
		n += p.Dots.Len()
	}
	return n
}

func (m Message) bounds() (r image.Rectangle) {
	for _, p := range m {
		r = r.Union(p.bounds())
	}
	return r
}

func (m Message) moved(d image.Point) Message {
	moved := make(Message, len(m))
	for i, p := range m {
		p.At = p.At.Add(d)
		moved[i] = p
	}
	return moved
}

// blocksAt returns a block for each dot.
func blocksAt(dots []dot) *cells.Set {
	s, object := new(cells.Set), points(block)
	for _, d := range dots {
		for _, p := range object {
			s.Add(d.at.Add(p))
		}
	}
	return s
}
