// Package paint turns snapshots into pictures.
//
// The plain path copies rows of palette indices from sprites that were drawn
// once. Light, inherited colours, glow, blends and a zooming camera need more
// colours: they paint in true colour, which is mapped back to one palette for
// formats that need it.
package paint

import (
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Kit holds the inks and sprites that all frames of a clip share. It never
// changes, so workers use it at the same time.
type Kit struct {
	look    script.Look
	inks    *inks
	sprites map[int]*sprites // by the pixels of a cell, if it stamps
	mask    *cellMask        // only if it overlays
	lamps   *lamps
	bead    lanes     // how much paler a cell is than the lamp that it lies on, in 256ths
	outline *outline  // only if the look zooms
	heats   *heatInks // only if it has dots
	palette []color.NRGBA
	learned bool // its palette is not its inks
}

// NewKit prepares to paint in the given look.
func NewKit(look script.Look) *Kit {
	k := &Kit{look: look, inks: newInks(&look)}
	if look.Grid {
		k.inks.addGrid()
	}
	k.inks.essential = len(k.inks.colors)
	if look.Dot > 0 {
		k.heats = new(heatInks)
		if look.Lineage == nil {
			k.heats = newHeatInks(k.inks)
		}
	}
	switch {
	case k.combs():
		k.addTints()
	case look.Zooms:
		k.outline = newOutline(look.Shape)
		k.addTints()
		k.addRests()
	case look.Dot > 0:
	case look.Lineage != nil || look.Light != nil || look.Uneven:
		k.mask = newCellMask(look)
	default:
		k.sprites = map[int]*sprites{look.Cell: newSprites(look, k.inks)}
	}
	if l := look.Light; l != nil {
		// Beads of less than a pixel a cell fall unevenly, and would spoil the letters.
		scale := l.View.Pixels / float64(l.View.Bin)
		k.lamps, k.bead = newLamps(l, look.Stage, k.inks), lanes(190*min(scale*scale/2, 1))
		if k.inks.light() {
			k.bead = k.bead / 2 // or they would look like holes
		}
	}
	k.palette = k.inks.colors
	return k
}

// combs reports whether cells may be large enough to be drawn on the lattice of hexagons.
func (k *Kit) combs() bool {
	return k.look.Lattice == cells.Hexagons && (k.look.Dot == 0 || k.look.Zooms)
}

// addTints adds every tint, so that the inks will do for cells that lie anywhere.
func (k *Kit) addTints() {
	if k.look.Lineage != nil {
		return
	}
	if in := k.inks; k.look.Grid && k.combs() && !in.transparent() {
		in.add(mix(in.colors[0], in.colors[in.grid], 0.35), 0)
		in.add(mix(in.colors[0], in.colors[in.grid], 0.7), 0)
	}
	for shade := range k.inks.essential {
		for step := 1; step < coverSteps && k.inks.isShade(shade); step++ {
			k.inks.tint(uint8(shade), step)
		}
	}
}

// addRests adds the sprites for the views on which a zoom rests.
func (k *Kit) addRests() {
	if k.look.Lineage != nil {
		return
	}
	k.sprites = map[int]*sprites{}
	for _, rest := range k.look.Rests {
		look := k.look
		look.Cell, look.Gap, look.Shape = rest.Cell, rest.Gap, rest.Shape
		k.sprites[rest.Cell] = newSprites(look, k.inks)
	}
}

// Shades returns the shades that snapshots must use.
func (k *Kit) Shades() age.Shades { return k.inks.shades }

// Transparent reports whether the background is see-through.
func (k *Kit) Transparent() bool { return k.inks.transparent() }

// Faint reports whether a live cell may be nearly the colour of the background.
func (k *Kit) Faint() bool {
	const noticeable = 0.13 // in OkLab
	background := toLab(k.inks.colors[0])
	return k.inks.tinted == 0 && !k.Transparent() && slices.ContainsFunc(k.inks.shades.Live, func(shade uint8) bool {
		live := toLab(k.inks.colors[shade])
		return live.distance(&background) < noticeable*noticeable
	})
}

// TrueColor reports whether some frames have colours that are not among the inks.
func (k *Kit) TrueColor() bool { return k.Learns() || k.look.Zooms || k.combs() }

// Learns reports whether indexed pictures need a kit from Learned.
func (k *Kit) Learns() bool { return !k.Inked() || k.look.Blends }

// Inked reports whether the inks will do for the frames that are no blends.
func (k *Kit) Inked() bool { return k.look.Glow == 0 && k.mask == nil && k.look.Lineage == nil }

// indexes reports whether the cells in a view can be painted as palette indices.
func (k *Kit) indexes(v camera.View) bool {
	if k.mask != nil || k.look.Lineage != nil || v.Free || k.combs() {
		return false
	}
	return k.sprites[int(v.Pixels)] != nil || !k.look.Zooms || v.Pixels < script.ShapeFrom
}
