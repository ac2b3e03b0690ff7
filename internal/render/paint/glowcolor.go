package paint

import (
	"math"

	"github.com/liferender/liferender/internal/script"
)

// toe bends a square so that it is near the curve of sRGB. Its inverse needs only a square root.
const toe = 0.04

// linear returns the light of a level from 0 to 1.
func linear(level float64) float64 { return level * (level + 2*toe) / (1 + 2*toe) }

// glowColors gives light its colour: the light covers a share of the background, which
// tints a light page just as it brightens a dark one. The vector kernel reads these fields.
type glowColors struct {
	page [4]float32 // linear, in the order of lanes
	// An amount of light covers amount / (thinness + crowding*amount), so a soup does not wash out.
	thinness, crowding float32
	// The root of lift + light, times span, less drop, is a quarter level.
	lift, span, drop float32
	opaque           lanes // the least alpha
}

func newGlowColors(k *Kit) glowColors {
	page, gain := script.Colorful(k.inks.colors[0]), 1.3*k.look.Glow*k.look.Glow
	if script.IsLight(k.inks.colors[0]) {
		gain *= 3.1 // the eye needs far more to see a change in white than in black
	}
	const white = 4 * 255
	return glowColors{
		opaque:   lanesOf(0, 0, 0, 4*int(k.inks.colors[0].A)),
		page:     [4]float32{float32(linear(page.R)), float32(linear(page.B)), float32(linear(page.G))},
		thinness: float32(min(fullLight/gain, math.MaxFloat32)), crowding: 2.9,
		lift: toe * toe / (1 + 2*toe), span: float32(white * math.Sqrt(1+2*toe)), drop: white*toe - 0.5,
	}
}

// tone turns a row of the halo into its colours with the bloom, in quarter levels of sRGB.
// Over nothing, their alpha is the least that gives the same over black.
func (t *glowColors) tone(halo, bloom []lanes) {
	var last, color lanes
	for x, first := toneFast(halo, bloom, t), true; x < len(halo); x, first = x+1, false {
		if light := halo[x] + bloom[x]; first || light != last {
			// Each product is rounded by itself, so that all processors agree.
			amount := float32(light >> 48)
			divisor := t.thinness + float32(t.crowding*amount)
			level := func(lane int) lanes {
				mixed := (float32(uint16(light>>(16*lane)))-float32(t.page[lane]*amount))/divisor + t.page[lane] + t.lift
				return lanes(int32(float32(float32(math.Sqrt(float64(mixed)))*t.span) - t.drop))
			}
			r, b, g := level(0), level(1), level(2)
			last, color = light, r|b<<16|g<<32|max(r, g, b, t.opaque>>48)<<48
		}
		halo[x] = color
	}
}
