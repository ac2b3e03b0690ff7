package font

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"

	"github.com/liferender/liferender/internal/source/font/emoji"
	"github.com/liferender/liferender/internal/source/font/linebreak"
)

// A Text is shaped for smooth type, and has yet to be broken into lines. Its
// lengths, and those of its lines, are in heights of a capital.
type Text struct{ words []textWord }

// A textWord is the pieces between two places at which a line may end.
type textWord struct {
	pieces, spaces []piece
	width, gap     float64 // of each of those
	ending         linebreak.Cost
	last           bool // of a typed line
}

// Shape returns text in f, or if that is nil in the font of labels. Other fonts
// stand in for the characters that it lacks.
func Shape(text string, f *Font) (*Text, error) {
	text, err := clean(text)
	if err != nil {
		return nil, err
	}
	typed, t := paragraphs(text), new(Text)
	if _, err := (chooser{purpose: forType, main: cmp.Or(f, builtin("roboto-medium"))}).choose(typed); err != nil {
		return nil, err
	}
	for _, line := range typed {
		pieces, err := line.pieces()
		if err != nil {
			return nil, err
		}
		t.add(pieces)
	}
	return t, nil
}

// add appends the words of a typed line.
func (t *Text) add(pieces []piece) {
	const widestSpace = 0.44
	var w textWord
	ended := false
	for _, p := range pieces {
		if p.picture != nil {
			p = boxed(p)
		}
		if p.char.isSpace() { // some book faces have wide ones, made to be squeezed
			p.shape.advance = min(p.shape.advance, widestSpace)
		}
		if ended && p.char.isSpace() {
			w.spaces, w.gap = append(w.spaces, p), w.gap+p.shape.advance
			continue
		}
		if ended {
			t.words, w = append(t.words, w), textWord{}
		}
		w.pieces, w.width, w.ending = append(w.pieces, p), w.width+p.shape.advance, p.tokens[len(p.tokens)-1].ending
		ended = w.ending != linebreak.Never
	}
	w.last = true
	t.words = append(t.words, w)
}

// boxed gives an emoji the shape of a box for its picture.
func boxed(p piece) piece {
	const side, margin = 1.4, 0.1
	size := p.picture.Bounds().Size()
	pixel := side / float64(max(size.Y, min(size.X, size.Y*3/2)))
	if p.tokens[0].font == pixelArt {
		// Enlarged first, its pixels keep their edges.
		p.picture, pixel = enlarged(p.picture, 8), side/emoji.Height
	}
	width, height := pixel*float64(size.X), pixel*float64(size.Y)
	p.shape.addSquare(0, 0, 1)
	p.shape = shape{p.shape.mapped(func(at gg.Point) gg.Point {
		return gg.Point{X: margin + at.X*width, Y: (at.Y-0.5)*height - 0.5}
	}), width + 2*margin}
	return p
}

// MostLines returns how many lines t can be broken into.
func (t *Text) MostLines() int { return len(t.words) }

// Lines returns t in n lines that are about equally wide and end where a reader
// pauses, and the mean cost of those endings. It returns nil if there is no such way.
func (t *Text) Lines(n int) ([]*Line, linebreak.Cost) { return t.balanced(n, math.Inf(1)) }

// Wrapped returns t in the fewest lines that fit a width, as even as they can be.
// A line is wider only if it is one word.
func (t *Text) Wrapped(width float64) []*Line {
	n, filled := 1, 0.0
	for i, w := range t.words {
		if i > 0 && (t.words[i-1].last || filled+w.width > width) {
			n, filled = n+1, 0
		}
		filled += w.width + w.gap
	}
	lines, _ := t.balanced(n, width+1e-6)
	return lines
}

func (t *Text) balanced(n int, widest float64) (lines []*Line, awkward linebreak.Cost) {
	count, mean := len(t.words), 1e-9
	if n > count {
		return nil, 0
	}
	for _, w := range t.words {
		mean += (w.width + w.gap) / float64(n)
	}
	// best[k][to] is the cheapest way to set the first so many words in k lines.
	type way struct {
		cost float64
		from int
	}
	best := make([][]way, n+1)
	for k := range best {
		best[k] = slices.Repeat([]way{{cost: math.Inf(1)}}, count+1)
		for to := 1; to <= count && k > 0; to++ {
			width, ending := -t.words[to-1].gap, float64(t.words[to-1].ending)
			for from := to - 1; from >= 0 && (from == to-1 || !t.words[from].last); from-- {
				if width += t.words[from].width + t.words[from].gap; width > widest && from < to-1 {
					break
				}
				if cost := best[k-1][from].cost + width*width/(mean*mean) + 0.6*ending; cost < best[k][to].cost {
					best[k][to] = way{cost, from}
				}
			}
		}
		if k == 0 {
			best[0][0].cost = 0
		}
	}
	if math.IsInf(best[n][count].cost, 1) {
		return nil, 0
	}
	lines = make([]*Line, n)
	for k, to := n, count; k > 0; k, to = k-1, best[k][to].from {
		lines[k-1] = newLine(t.words[best[k][to].from:to])
		awkward += t.words[to-1].ending / linebreak.Cost(max(n-1, 1))
	}
	return lines, awkward
}

// A Line is one of smooth type. It never changes.
type Line struct {
	// Width holds its advance and all its ink, which reaches Ascent above the
	// baseline and Descent below.
	Width, Ascent, Descent float64
	// Its ink runs from Left to Right.
	Left, Right float64

	pieces []piece   // from left to right
	pens   []float64 // where each starts
}

func newLine(words []textWord) *Line {
	l := new(Line)
	for i, w := range words {
		if l.pieces = append(l.pieces, w.pieces...); i < len(words)-1 {
			l.pieces = append(l.pieces, w.spaces...)
		}
	}
	l.pieces = asSeen(l.pieces, func(p piece) level { return p.tokens[0].level })
	var pen, left float64
	l.Left = math.Inf(1)
	for _, p := range l.pieces {
		low, high := p.shape.bounds()
		left, l.Width = min(left, pen+low.X), max(l.Width, pen+high.X, pen+p.shape.advance)
		if high.X > low.X {
			l.Left, l.Right = min(l.Left, pen+low.X), max(l.Right, pen+high.X)
		}
		l.Ascent, l.Descent = max(l.Ascent, -low.Y), max(l.Descent, high.Y)
		l.pens, pen = append(l.pens, pen), pen+p.shape.advance
	}
	for i := range l.pens {
		l.pens[i] -= left
	}
	l.Width, l.Left, l.Right = l.Width-left, min(l.Left, l.Right)-left, l.Right-left
	return l
}

// A Pen is the left end of a line's baseline, and the height of its capitals, in pixels.
type Pen struct{ X, Y, Size float64 }

// Bounds returns the pixels that hold l.
func (l *Line) Bounds(pen Pen) image.Rectangle {
	return image.Rect(int(math.Floor(pen.X)), int(math.Floor(pen.Y-l.Ascent*pen.Size)),
		int(math.Ceil(pen.X+l.Width*pen.Size)), int(math.Ceil(pen.Y+l.Descent*pen.Size)))
}

func (l *Line) placer(i int, pen Pen) func(gg.Point) gg.Point {
	return func(p gg.Point) gg.Point {
		return gg.Point{X: pen.X + (l.pens[i]+p.X)*pen.Size, Y: pen.Y + p.Y*pen.Size}
	}
}

// Mask returns how much the letters of l cover of each pixel of r.
func (l *Line) Mask(pen Pen, r image.Rectangle) *image.Alpha {
	dc := gg.NewContext(r.Dx(), r.Dy())
	pen.X, pen.Y = pen.X-float64(r.Min.X), pen.Y-float64(r.Min.Y)
	for i, p := range l.pieces {
		if p.picture == nil {
			p.shape.fill(dc, l.placer(i, pen))
		}
	}
	mask := coverage(dc)
	mask.Rect = r
	return mask
}

// Emoji returns those of l in a picture of r, or nil if it has none.
func (l *Line) Emoji(pen Pen, r image.Rectangle) (all *image.RGBA) {
	for i, p := range l.pieces {
		if p.picture == nil {
			continue
		}
		if all == nil {
			all = image.NewRGBA(r)
		}
		low, high := p.shape.bounds()
		low, high = l.placer(i, pen)(low), l.placer(i, pen)(high)
		draw.CatmullRom.Scale(all, image.Rect(round(low.X), round(low.Y), round(high.X), round(high.Y)), p.picture, p.picture.Bounds(), draw.Over, nil)
	}
	return all
}

// Trace gives the outlines of l's letters as steps of a path: a move, or a line or
// a curve through one, two or three points.
func (l *Line) Trace(pen Pen, step func(move bool, points []gg.Point)) {
	for i, p := range l.pieces {
		for _, seg := range p.shape.mapped(l.placer(i, pen)) {
			if p.picture == nil {
				step(seg.moves(), seg.used())
			}
		}
	}
}

// String returns the text of l, in the order of reading.
func (l *Line) String() (text string) {
	// Turning the same runs round again undoes it.
	for _, p := range asSeen(l.pieces, func(p piece) level { return p.tokens[0].level }) {
		for _, t := range p.tokens {
			text += string(t.char)
		}
	}
	return text
}

// HasEmoji reports whether l has any.
func (l *Line) HasEmoji() bool {
	return slices.ContainsFunc(l.pieces, func(p piece) bool { return p.picture != nil })
}
