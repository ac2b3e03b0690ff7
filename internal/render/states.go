package render

import (
	"image/color"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/paint"
)

// A stateKey is for a look in which each state has a colour. A reel then gives each bin
// a code for its state and its age together, which the key turns into the painter's
// shade and tint. There are 255 codes, so the more states there are, the fewer ages
// are told apart.
type stateKey struct {
	codes  age.Shades
	shades [256]uint8
	tints  [256]uint32
}

// newStateKey takes the painter's shades, and the colour of each state. That of state 0 is for trails.
func newStateKey(shades age.Shades, colors []color.NRGBA, living cells.Living) *stateKey {
	k, states, count := new(stateKey), len(colors)-1, 0
	add := func(shade uint8, c color.NRGBA) uint8 {
		count++
		k.shades[count], k.tints[count] = shade, raster.Pack(c)
		return uint8(count)
	}
	k.codes = age.Shades{Live: shades.Live, States: make([][]uint8, len(colors))}
	bands := slices.Compact(slices.Clone(shades.Live))
	trails := min(len(slices.Compact(slices.Clone(shades.Dead)))-1, math.MaxUint8-states)
	kept := min(len(bands), (math.MaxUint8-trails)/states)
	// A bin of many cells shows its lowest code: the live before marks, and the new before the old.
	for _, live := range []bool{true, false} {
		for band := range kept {
			for state := 1; state <= states; state++ {
				if living.Has(uint8(state)) != live {
					continue
				}
				code := add(bands[(band*len(bands)+kept-1)/kept], colors[state])
				for _, shade := range shades.Live {
					if slices.Index(bands, shade)*kept/len(bands) == band {
						k.codes.States[state] = append(k.codes.States[state], code)
					}
				}
			}
		}
	}
	var code uint8
	for i, shade := range shades.Dead[:len(shades.Dead)-1] {
		if (i == 0 || shade != shades.Dead[i-1]) && count < math.MaxUint8 {
			code = add(shade, colors[0])
		}
		k.codes.Dead = append(k.codes.Dead, code)
	}
	k.codes.Dead = append(k.codes.Dead, 0)
	return k
}

// decode gives e, whose snapshot has codes, its shades and tints.
func (k *stateKey) decode(e *paint.Exposure) {
	shades := e.Snapshot.Shades
	e.Tints = slices.Grow(e.Tints[:0], len(shades))[:len(shades)]
	for i, code := range shades {
		shades[i], e.Tints[i] = k.shades[code], k.tints[code]
	}
}
