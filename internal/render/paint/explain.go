package paint

import (
	"image/color"
	"math"

	"github.com/liferender/liferender/internal/script"
)

// addFates makes the shades of a snapshot that is one generation ahead: its newborns
// are about to be born, and what has just died is about to.
func (in *inks) addFates(c script.Coloring) {
	fates := c.FateColors()
	add := func(c color.NRGBA, heat float32) uint8 {
		shade := in.addShade(ink{c, solid}, c, 0.7)
		in.finishes[shade] = finish{other: opaqueLanes(c), share: 256, opacity: 256, live: true, radiant: 0.7, heat: heat}
		return shade
	}
	in.shades.Live = []uint8{add(fates.Born, 0), add(fates.Lives, 1)}
	in.shades.Dead = []uint8{add(fates.Dies, 0.5)}
	in.forms[in.shades.Live[0]] = ringForm
	for i := range c.Dying {
		faint := in.deadColor(script.Coloring{Palette: c.Palette, Trail: 3}, min(i, 2))
		shade := in.addShade(ink{faint, solid}, faint, 0)
		in.shades.Dead, in.forms[shade] = append(in.shades.Dead, shade), smallForm
		in.finishes[shade] = finish{other: opaqueLanes(faint), share: 256, opacity: 256}
	}
	in.shades.Dead = append(in.shades.Dead, 0)
}

// HeatShades has the shade of a dead cell and of a live one, by how often it has changed.
type HeatShades [2][heatLevels]uint8

const heatLevels = 24

// addHeat makes the shades of a long exposure. A snapshot only tells live from dead.
func (in *inks) addHeat(c script.Coloring) {
	for level := range heatLevels {
		t := float64(level) / (heatLevels - 1)
		for live := range in.heat {
			// What seldom changes is faint, and what lives now is a little paler than the rest.
			shown := func(t float64) color.NRGBA {
				if live > 0 {
					return script.Over(c.Palette.At(1-t), script.Ink(in.colors[0], 0.4))
				}
				if in.hard() {
					return c.Palette.At(1 - t)
				}
				return script.Over(in.colors[0], faded(c.Palette.At(1-t), min(0.12+1.5*math.Pow(t, 1.3), 1)))
			}
			shade := in.addShade(ink{shown(t), solid}, shown(snap(t, (liveGroups+deadGroups)/2)), t)
			in.heat[live][level] = shade
			in.finishes[shade] = finish{other: opaqueLanes(shown(t)), share: 256, opacity: 256, live: true, radiant: t, heat: float32(1 - t)}
		}
	}
	in.shades.Live, in.shades.Dead = in.heat[1][:1], []uint8{0}
}

// HeatShades returns those of a look that is coloured by heat.
func (k *Kit) HeatShades() *HeatShades { return &k.inks.heat }
