package paint

import (
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// A toner gives light its colour: the light covers a share of the background, which
// tints a light page just as it brightens a dark one.
type toner struct {
	background [3]int64 // linear, with scaleBits after the point
	unlit      lanes
	clear      bool // the background is see-through
	// scales has what a unit of light covers, by how much of it there is.
	scales [1 << 14]int32
}

const (
	linearBits = 14
	scaleBits  = 30
)

func (t *toner) prepare(k *Kit) {
	r, g, b := toColorful(k.inks.colors[0]).LinearRgb()
	t.background = [3]int64{int64(r * (1 << scaleBits)), int64(g * (1 << scaleBits)), int64(b * (1 << scaleBits))}
	t.unlit, t.clear = spread(k.inks.asLayer[0])*4, k.Transparent()
	gain := k.look.Glow * k.look.Glow * 0.9 / fullLight
	if k.inks.light() {
		gain *= 6 // the eye needs far more to see a change in white than in black
	}
	for amount := range t.scales {
		// Crowded light levels off, so that a soup does not wash out.
		t.scales[amount] = int32(gain / (1 + float64(3*gain*float64(amount))) * (1 << scaleBits))
	}
}

// tone sets dst to the colours of a row of patches, in quarter levels of sRGB, and
// reports whether any has light.
func (t *toner) tone(dst, halo, bloom []lanes) (lit bool) {
	encode := sRGB()
	halo, bloom = halo[:len(dst)], bloom[:len(dst)]
	for x := range dst {
		r, g, b, amount := (halo[x] + bloom[x]).split()
		if amount == 0 {
			dst[x] = t.unlit
			continue
		}
		scale := int64(t.scales[min(amount, len(t.scales)-1)])
		uncovered := 1<<scaleBits - scale*int64(amount)
		level := func(background int64, light int) int {
			const shift = scaleBits - linearBits
			return int(encode[min(uint64(background*uncovered>>scaleBits+scale*int64(light)+1<<(shift-1))>>shift, 1<<linearBits)])
		}
		r, g, b, lit = level(t.background[0], r), level(t.background[1], g), level(t.background[2], b), true
		if dst[x] = lanesOf(r, g, b, 0); t.clear {
			// Over nothing, the light has the least alpha that gives the same over black.
			dst[x] = lanesOf(r, g, b, max(r, g, b))
		}
	}
	return lit
}

// sRGB maps linear light to quarter levels.
var sRGB = sync.OnceValue(func() *[1<<linearBits + 1]uint16 {
	table := new([1<<linearBits + 1]uint16)
	for i := range table {
		table[i] = uint16(math.Round(colorful.LinearRgb(float64(i)/(1<<linearBits), 0, 0).R * 255 * 4))
	}
	return table
})
