package terminal

import (
	"fmt"
	"image"
	"slices"
)

// A screen remembers what the window shows, and works out the bytes that turn
// it into the next picture.
type screen struct {
	depth   depth
	indices map[ink]ink // of the colours met so far, under indexedColor

	size   image.Point // columns and rows, the status line included
	shown  []glyph     // row by row; nil if the window must be cleared
	status string
	cursor image.Point
	pen    glyph // the colours that are set
	out    []byte
}

// A glyph is one character of the window.
type glyph struct {
	shape      string
	fore, back ink
}

var (
	blank   = glyph{" ", noInk, noInk}
	nowhere = image.Pt(-1, -1)
)

// reset forgets what is shown, and sets the size.
func (s *screen) reset(size image.Point) {
	s.size, s.shown, s.indices = size, nil, map[ink]ink{}
}

// rows returns how many the picture has. A window of one has no status line.
func (s *screen) rows() int { return max(s.size.Y-1, 1) }

func (s *screen) canvas() image.Point {
	if s.depth == noColor {
		return image.Pt(s.size.X, s.rows())
	}
	return image.Pt(s.size.X, 2*s.rows())
}

// update returns what to send, which is valid until the next call.
func (s *screen) update(m image.Image, status string) []byte {
	s.out, s.cursor = s.out[:0], nowhere
	if s.shown == nil {
		s.out = append(s.out, "\x1b[0m\x1b[2J"...)
		s.shown, s.status, s.pen = slices.Repeat([]glyph{blank}, s.size.X*s.rows()), "", blank
	}
	if m != nil {
		s.putPicture(m)
	}
	if status != s.status && s.size.Y > 1 {
		s.moveTo(image.Pt(0, s.rows()))
		s.out = append(s.out, "\x1b[0m\x1b[K"...)
		line := []rune(status)
		s.out = append(s.out, string(line[:min(len(line), s.size.X)])...)
		s.status, s.pen = status, blank
	}
	return s.out
}

func (s *screen) putPicture(m image.Image) {
	bounds := m.Bounds()
	offset := bounds.Min.Add(bounds.Size().Sub(s.canvas()).Div(2))
	pixel := func(x, y int) ink {
		if p := image.Pt(x, y).Add(offset); p.In(bounds) {
			return s.ink(m.At(p.X, p.Y))
		}
		return noInk
	}
	for i, old := range s.shown {
		x, y := i%s.size.X, i/s.size.X
		g := blank
		if s.depth != noColor {
			g = halves(pixel(x, 2*y), pixel(x, 2*y+1))
		} else if pixel(x, y) != noInk {
			g.shape = "*"
		}
		if g != old {
			s.put(image.Pt(x, y), g)
			s.shown[i] = g
		}
	}
}

// halves returns the glyph for two pixels, one above the other. Only the
// background of a character can be left as the terminal's own.
func halves(upper, lower ink) glyph {
	switch {
	case upper == lower:
		return glyph{" ", noInk, upper}
	case lower == noInk:
		return glyph{"▀", upper, noInk}
	}
	return glyph{"▄", lower, upper}
}

func (s *screen) put(at image.Point, g glyph) {
	s.moveTo(at)
	if g.fore != s.pen.fore && g.shape != " " {
		s.out, s.pen.fore = s.appendInk(s.out, foreground, g.fore), g.fore
	}
	if g.back != s.pen.back {
		s.out, s.pen.back = s.appendInk(s.out, background, g.back), g.back
	}
	s.out = append(s.out, g.shape...)
	s.cursor.X++
}

func (s *screen) moveTo(at image.Point) {
	if at != s.cursor {
		s.out, s.cursor = fmt.Appendf(s.out, "\x1b[%d;%dH", at.Y+1, at.X+1), at
	}
}
