package font

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/fogleman/gg"
	ot "github.com/go-text/typesetting/font/opentype"

	"github.com/liferender/liferender/internal/source/font/fontfile"
)

// A shape is a piece of text as curves. Its unit is the height of a capital, its
// origin is the pen on the baseline, and y grows downwards.
type shape struct {
	segments []segment
	advance  float64
}

// A segment continues a path through its first 1, 2 or 3 points, as op says.
type segment struct {
	op     ot.SegmentOp
	points [3]gg.Point
}

func (s segment) moves() bool { return s.op == ot.SegmentOpMoveTo }

func (s segment) used() []gg.Point {
	switch s.op {
	case ot.SegmentOpQuadTo:
		return s.points[:2]
	case ot.SegmentOpCubeTo:
		return s.points[:3]
	}
	return s.points[:1]
}

func (s *shape) addSquare(x, y, side float64) {
	op := ot.SegmentOpMoveTo
	for _, corner := range []gg.Point{{X: x, Y: y}, {X: x + side, Y: y}, {X: x + side, Y: y + side}, {X: x, Y: y + side}} {
		s.segments = append(s.segments, segment{op, [3]gg.Point{corner}})
		op = ot.SegmentOpLineTo
	}
}

// add draws other at the pen, and moves the pen past it.
func (s *shape) add(other shape) {
	pen := s.advance
	s.segments = append(s.segments, other.mapped(func(p gg.Point) gg.Point { return gg.Point{X: pen + p.X, Y: p.Y} })...)
	s.advance += other.advance
}

// mapped returns the segments with each point moved to where place says.
func (s shape) mapped(place func(gg.Point) gg.Point) []segment {
	moved := make([]segment, len(s.segments))
	for i, seg := range s.segments {
		moved[i] = segment{seg.op, [3]gg.Point{place(seg.points[0]), place(seg.points[1]), place(seg.points[2])}}
	}
	return moved
}

// maxReach is how far from the pen a sound glyph may go, in capital heights.
const maxReach = 8

func (s shape) isSound() bool {
	low, high := s.bounds()
	return max(-low.X, -low.Y, high.X, high.Y, math.Abs(s.advance)) <= maxReach
}

// bounds returns the corners of a box around the shape, which is empty for a space.
func (s shape) bounds() (low, high gg.Point) {
	if len(s.segments) == 0 {
		return low, high
	}
	low, high = gg.Point{X: math.Inf(1), Y: math.Inf(1)}, gg.Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, seg := range s.segments {
		for _, p := range seg.used() {
			low = gg.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
			high = gg.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	return low, high
}

// fill draws the shape in dc, with each point moved to where place says.
func (s shape) fill(dc *gg.Context, place func(gg.Point) gg.Point) {
	for _, seg := range s.mapped(place) {
		fontfile.Trace(dc, seg.op, seg.points)
	}
	dc.SetRGB(1, 1, 1)
	dc.Fill()
}

// coverage returns how much of each pixel of dc has been filled.
func coverage(dc *gg.Context) *image.Alpha {
	rgba := dc.Image().(*image.RGBA)
	mask := image.NewAlpha(rgba.Rect)
	for i := range mask.Pix {
		mask.Pix[i] = rgba.Pix[4*i+3]
	}
	return mask
}

// key returns a string that only an equal shape has.
func (s shape) key() string {
	b := binary.LittleEndian.AppendUint64(nil, math.Float64bits(s.advance))
	for _, seg := range s.segments {
		b = append(b, byte(seg.op))
		for _, p := range seg.used() {
			b = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(b, math.Float64bits(p.X)), math.Float64bits(p.Y))
		}
	}
	return string(b)
}
