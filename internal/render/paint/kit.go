// Package paint turns snapshots into pictures.
//
// The plain path copies rows of palette indices from sprites that were drawn once.
// Inherited colours, glow, blends, hexagons and a zooming camera need more colours:
// they paint in true colour, which is mapped back to one palette for formats that need it.
package paint

import (
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/quantize"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Kit holds the inks and sprites that all frames of a clip share. It never
// changes, so workers use it at the same time.
type Kit struct {
	look    script.Look
	inks    *inks
	sprites map[int]*sprites // by the pixels of a cell, if it stamps
	mask    *cellMask        // only if it tints
	outline *outline         // only if the look zooms
	heats   *heatInks        // only if it has dots
	palette []color.NRGBA
}

// NewKit prepares to paint in the given look.
func NewKit(look script.Look) *Kit {
	page := look.Palette.Background()
	if look.Clear {
		look.Palette, look.HardEdges = look.Palette.WithBackground(color.Transparent), false
	}
	k := &Kit{look: look, inks: newInks(&look, page)}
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
	case k.drawsHexagons():
		k.addTints()
	case look.Zooms:
		k.outline = newOutline(look.Shape)
		k.addTints()
		k.addRests()
	case look.Dot > 0:
	case look.Lineage != nil || look.Uneven:
		k.mask = newCellMask(look, k.inks)
	default:
		k.sprites = map[int]*sprites{look.Cell: newSprites(look, k.inks)}
	}
	k.palette = k.inks.colors
	return k
}

// drawsHexagons reports whether cells may be large enough to be drawn on the lattice of hexagons.
func (k *Kit) drawsHexagons() bool {
	return k.look.Lattice == cells.Hexagons && (k.look.Dot == 0 || k.look.Zooms)
}

// addTints adds every tint, so that the inks will do for cells that lie anywhere.
func (k *Kit) addTints() {
	if k.look.Lineage != nil {
		return
	}
	if in := k.inks; k.look.Grid && k.drawsHexagons() && !in.transparent() {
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
	return k.inks.tinted == 0 && !k.Transparent() && slices.ContainsFunc(k.inks.shades.Live, func(shade uint8) bool {
		return quantize.Distance(k.inks.colors[shade], k.inks.colors[0]) < noticeable
	})
}

// TrueColor reports whether some frames have colours that are not among the inks.
func (k *Kit) TrueColor() bool { return k.Learns() || k.look.Zooms || k.drawsHexagons() }

// Learns reports whether indexed pictures need a kit from Learned.
func (k *Kit) Learns() bool { return !k.Inked() || k.look.Blends }

// Inked reports whether the inks will do for the frames that are no blends.
func (k *Kit) Inked() bool { return k.look.Glow == 0 && k.mask == nil && k.look.Lineage == nil }

// Palette returns the colours of indexed pictures. The first is the background.
func (k *Kit) Palette() []color.NRGBA { return k.palette }

// Essential returns those of the cells themselves, without their soft edges.
func (k *Kit) Essential() []color.NRGBA { return k.inks.colors[:k.inks.essential] }

// Learned returns k with the rest of its palette filled by the colours that best
// stand for those counted. One palette serves the whole clip, so nothing shimmers.
func (k *Kit) Learned(c *quantize.Census) *Kit {
	fixed := k.inks.colors
	if !k.Inked() {
		// No frame takes the plain path, so its soft edges need no inks.
		fixed = k.Essential()
	}
	learned := *k
	learned.palette = c.Extend(fixed, quantize.Size)
	return &learned
}

// A method is a way to paint cells.
type method int

const (
	bySprites  method = iota // rows of indices, for cells of whole pixels in the inks
	byTints                  // one by one, in any colour
	byDots                   // larger than they are, where they would be too small to see
	byHexagons               // by the area that they cover of each pixel
	byZoom                   // likewise for squares, fading into dots as they shrink
)

// methodFor returns how the cells in a view are painted, and whether that can be in palette indices.
func (k *Kit) methodFor(v camera.View) (m method, indexed bool) {
	inked := k.mask == nil && k.look.Lineage == nil && !v.Free && !k.drawsHexagons()
	switch {
	case inked && k.sprites[int(v.Pixels)] != nil:
		return bySprites, true
	case inked && (!k.look.Zooms || v.Pixels < script.ShapeFrom):
		return byDots, true
	case k.look.Zooms:
		return byZoom, false
	case k.drawsHexagons():
		return byHexagons, false
	case k.mask != nil:
		return byTints, false
	}
	return byDots, false
}
