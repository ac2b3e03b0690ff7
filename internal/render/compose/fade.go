package compose

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/raster"
)

// lightBits is the precision of linear light, at which every level comes back as itself.
const lightBits = 14

type lightTables struct {
	linear [256]uint32
	level  [1 << lightBits]uint8
}

var light = sync.OnceValue(func() *lightTables {
	const most = 1<<lightBits - 1
	t := new(lightTables)
	for level := range t.linear {
		l, _, _ := colorful.Color{R: float64(level) / 255}.LinearRgb()
		t.linear[level] = uint32(math.Round(l * most))
	}
	for l := range t.level {
		t.level[l], _, _ = colorful.LinearRgb(float64(l)/most, 0, 0).RGB255()
	}
	return t
})

// Fade sets dst to the overlay's pixels for picture a with a share of b. It mixes
// light rather than levels, so the picture does not darken on the way.
func Fade(dst, a, b *raster.Image, share float64) {
	le, t, ofB := binary.LittleEndian, light(), uint32(math.Round(share*0x10000))
	mixed := func(p, q, ofQ uint32) (pixel uint32) {
		for shift := 0; shift < 24; shift += 8 {
			l := (t.linear[uint8(p>>shift)]*(0x10000-ofQ) + t.linear[uint8(q>>shift)]*ofQ + 0x8000) >> 16
			pixel |= uint32(t.level[l&(1<<lightBits-1)]) << shift
		}
		return pixel
	}
	dst.Reset(a.Width, a.Height, raster.TrueColor)
	for y := range a.Height {
		if y > 0 && a.IDs[y] == a.IDs[y-1] && b.IDs[y] == b.IDs[y-1] {
			dst.RepeatRow(y - 1)
			continue
		}
		out, rowA, rowB := dst.AddRow(), a.Row(y), b.Row(y)
		var lastP, lastQ, pixel uint32
		for x := 0; x+4 <= len(out); x += 4 {
			switch p, q := le.Uint32(rowA[x:]), le.Uint32(rowB[x:]); {
			case p == lastP && q == lastQ:
			case p&q>>24 == 0xff:
				lastP, lastQ, pixel = p, q, mixed(p, q, ofB)|0xff<<24
			default: // each colour counts as much as it shows
				fromA, fromB := uint64(p>>24*(0x10000-ofB)), uint64(q>>24*ofB)
				lastP, lastQ = p, q
				pixel = Premultiplied(mixed(p, q, uint32(fromB<<16/max(fromA+fromB, 1))) | uint32(fromA+fromB+0x8000)>>16<<24)
			}
			le.PutUint32(out[x:], pixel)
		}
	}
}
