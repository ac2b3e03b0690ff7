package target

import (
	"cmp"
	"image"
	"math"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
)

// BytesOf returns the size that s is tried against in a file of format f, or 0.
func (t *Target) BytesOf(s *script.Script, f format.Format) int64 {
	switch l, _ := t.limitsOf(f); {
	case l.BitRate > 0: // DecoderOf sees to it
		return 0
	case l.StillBytes > 0:
		return l.bytesOf(s.CountFrames())
	default:
		return l.Bytes
	}
}

// DecoderOf returns what a video of s has to suit. Any bit rate keeps it within Bytes too.
func (t *Target) DecoderOf(s *script.Script) codec.Decoder {
	d := t.Decoder
	if own, _ := t.limitsOf(format.MP4); d.BitRate > 0 {
		length := stricter(s.RateIn(format.MP4).Duration(s.TicksIn(format.MP4)), own.Longest)
		d.BitRate = min(d.BitRate, int64(8*float64(own.Bytes)/length.Seconds()))
	}
	return d
}

func (l Limits) bytesOf(frames int) int64 {
	if frames == 1 {
		return cmp.Or(l.StillBytes, l.Bytes)
	}
	return l.Bytes
}

// HasShape reports whether Shaped can change a canvas.
func (l Limits) HasShape() bool { return l.Widest > 0 }

// Shaped returns the smallest canvas that holds one of the given size, and has a shape that is taken.
func (l Limits) Shaped(size image.Point) image.Point {
	even := func(side float64) int { return 2 * int(math.Ceil(side/2)) }
	// Video pads an odd side.
	w, h := float64(even(float64(size.X))), float64(even(float64(size.Y)))
	return image.Pt(max(size.X, l.Least.X, even(h*l.Tallest)), max(size.Y, l.Least.Y, even(w/l.Widest)))
}
