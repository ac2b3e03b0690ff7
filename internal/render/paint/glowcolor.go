package paint

import (
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/script"
)

// glowColors gives light its colour: the light covers a share of the background, which
// tints a light page just as it brightens a dark one.
type glowColors struct {
	unlit    lanes
	clear    bool             // the background is see-through
	mixtures [1 << 14]mixture // by how much light there is
}

// A mixture is in linear light, with scaleBits after the point.
type mixture struct {
	scale   uint32 // what a unit of light covers
	r, g, b uint32 // what is left of the background, and a half for rounding
}

const (
	linearBits = 14
	scaleBits  = 30
	spareBits  = scaleBits - linearBits
)

func (t *glowColors) prepare(k *Kit) {
	r, g, b := toColorful(k.inks.colors[0]).LinearRgb()
	t.unlit, t.clear = spread(k.inks.onSurface[0])*4, k.Transparent()
	gain := k.look.Glow * k.look.Glow * 0.9 / fullLight
	if script.IsLight(k.inks.colors[0]) {
		gain *= 6 // the eye needs far more to see a change in white than in black
	}
	for amount := range t.mixtures {
		// Crowded light levels off, so that a soup does not wash out.
		scale := int64(gain / (1 + float64(3*gain*float64(amount))) * (1 << scaleBits))
		rest := func(background float64) uint32 {
			uncovered := 1<<scaleBits - scale*int64(amount)
			return uint32(int64(background*(1<<scaleBits))*uncovered>>scaleBits + 1<<(spareBits-1))
		}
		t.mixtures[amount] = mixture{uint32(scale), rest(r), rest(g), rest(b)}
	}
}

// tone sets dst to the colours of a row of patches, in quarter levels of sRGB, and
// reports whether any has light.
func (t *glowColors) tone(dst, halo, bloom []lanes) (lit bool) {
	encode := sRGB()
	halo, bloom = halo[:len(dst)], bloom[:len(dst)]
	var latest lanes
	for x := range dst {
		light := halo[x] + bloom[x]
		if light>>48 == 0 {
			dst[x] = t.unlit
			continue
		}
		c := &t.mixtures[min(light>>48, lanes(len(t.mixtures)-1))]
		level := func(rest uint32, light lanes) lanes {
			return lanes(encode[(rest+c.scale*uint32(uint16(light)))>>spareBits])
		}
		dst[x], latest = level(c.r, light)|level(c.b, light>>16)<<16|level(c.g, light>>32)<<32, light
	}
	for x := 0; t.clear && x < len(dst); x++ {
		// Over nothing, the light has the least alpha that gives the same over black.
		r, g, b, _ := dst[x].split()
		dst[x] = lanesOf(r, g, b, max(r, g, b))
	}
	return latest != 0
}

// sRGB maps linear light to quarter levels. It goes on past white, so that no sum needs a check.
var sRGB = sync.OnceValue(func() *[1 << (32 - spareBits)]uint16 {
	table := new([1 << (32 - spareBits)]uint16)
	for i := range table {
		table[i] = 255 * 4
	}
	for i := range 1 << linearBits {
		table[i] = uint16(math.Round(colorful.LinearRgb(float64(i)/(1<<linearBits), 0, 0).R * 255 * 4))
	}
	return table
})
