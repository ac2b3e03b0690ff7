package paint

import (
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/script"
)

// A finish says how a shade shows a cell that has a colour of its own: mixed with
// some of another colour, and laid over what is behind it.
type finish struct {
	other          lanes
	share, opacity lanes // in 256ths
	live           bool
	radiant        float64
	heat           float32 // the place of a live cell's age in the palette
}

// color returns that of a cell with the given tint.
func (f *finish) color(tint uint32) lanes {
	return mixed(spread(tint|solid<<24), f.other, f.share, 8)
}

// Few steps of age and of trail leave a palette room for many hues.
const tintedAges, tintedTrails = 5, 6

var white = lanesOf(0xff, 0xff, 0xff, solid)

func opaqueLanes(c color.NRGBA) lanes { return spread(pack(c, solid)) }

// addTints makes the shades of a look whose cells have colours of their own.
func (in *inks) addTints(look *script.Look) {
	var last finish
	add := func(f finish) uint8 {
		if in.tinted == 0 || last != f {
			in.tinted, last = in.tinted+1, f
			in.finishes[in.tinted] = f
		}
		return in.tinted
	}
	page := in.page
	if page.A == 0 {
		page = look.Palette.Trail(1)
	}
	bands, trails := tintedAges, tintedTrails
	if look.Bands > 0 {
		bands = min(bands, max(look.Bands/3, 1))
	}
	for age := 1; age <= look.MaxAge; age++ {
		t := snap(look.Scale.Position(age, look.MaxAge), bands)
		f := finish{other: opaqueLanes(page), share: lanes(90 * t), opacity: 256, live: true, radiant: 1 - 0.5*t, heat: float32(t)}
		if look.Sparks {
			// What has come to rest fades into the light around it.
			f.other, f.share, f.opacity, f.radiant, f.heat = white, lanes(110+145*t), lanes(256-150*t*t), 1-t, 0
			if script.IsLight(page) {
				f.share = lanes(255 * t * t * t)
			}
		}
		in.shades.Live = append(in.shades.Live, add(f))
	}
	strength := 0.36
	if look.Sparks {
		strength, trails = 0.8, 3
	}
	if look.Dying > 0 {
		strength = 0.55
	}
	n := look.Dying + look.Trail
	for i := range n {
		left := 1 - float64(i*min(trails, n)/n)/float64(min(trails, n))
		shade := add(finish{opacity: lanes(256 * strength * left * (1 + 2*left) / 3), radiant: 0.3 * left})
		if in.shades.Dead = append(in.shades.Dead, shade); look.Sparks && look.Cell >= 4 {
			in.forms[shade], in.finishes[shade].opacity = formOf(0.25+0.45*left), lanes(256*strength*(0.3+0.6*left))
		} else if look.Diagram && i >= look.Dying {
			in.forms[shade] = smallForm
		}
	}
	in.shades.Dead = append(in.shades.Dead, 0)
}

// addAgeFinishes makes each shade show its own ink, whatever the cell's tint.
func (in *inks) addAgeFinishes(look *script.Look) {
	for i, shade := range slices.Backward(in.shades.Live) {
		heat := float32(look.Scale.Position(i+1, look.MaxAge))
		in.finishes[shade] = finish{other: opaqueLanes(in.colors[shade]), share: 256, opacity: 256, live: true, radiant: in.radiant[shade], heat: heat}
	}
	for _, shade := range in.shades.Dead[:len(in.shades.Dead)-1] {
		f := finish{other: opaqueLanes(in.colors[shade]), share: 256, opacity: lanes(in.colors[shade].A) * 256 / solid, radiant: in.radiant[shade]}
		if !in.finishes[shade].live {
			in.finishes[shade] = f
		}
	}
}

// overlay returns the colour of bin i of e, and how much it hides what is behind.
func (in *inks) overlay(e Exposure, i int) (color, opacity lanes) {
	s := e.Snapshot
	f := &in.finishes[s.Shades[i]]
	if color, opacity = f.other, f.opacity; in.tinted > 0 {
		color = f.color(e.Tints[i])
	}
	return color, opacity
}
