// Package paint turns snapshots into pictures.
//
// The plain path copies rows of palette indices from sprites that were drawn
// once. Glow, blends and a zooming camera need colours in between: they paint
// in true colour, which is mapped back to one palette for formats that need it.
package paint

import (
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/age"
	"github.com/liferender/liferender/palette"
)

// A Shape is the outline of a cell.
type Shape int

// The shapes.
const (
	Square Shape = iota
	Round
	Dot
)

// Coloring decides a cell's colour from its history.
type Coloring struct {
	Palette palette.Palette
	MaxAge  int
	Scale   palette.Scale
	// Dying is the number of dying states, and Trail the generations for
	// which a cell shows after them.
	Dying, Trail int
	// Bands, if not 0, is the most colours that live cells may have.
	Bands int
}

// History returns how many earlier generations can affect a picture.
func (c Coloring) History() int { return max(c.MaxAge-1, c.Dying+c.Trail) }

// A Look is all that decides a picture, apart from the cells and the view.
type Look struct {
	Coloring
	// Stage is the size of the part that shows cells. Labels go below it.
	Stage image.Point
	// Cell is the side of a dot in pixels, of which Gap are left empty. If
	// Zooms, they are typical values, and the gap narrows with small cells.
	Cell, Gap int
	Zooms     bool
	// Crowded is true if a dot may stand for many cells.
	Crowded bool
	// Blends is true if some frames mix two snapshots.
	Blends bool
	Shape  Shape
	Grid   bool
	Glow   float64 // 0 to 1
	Labels Labels
}

// A Scene holds what all frames of a clip share. It is never changed once
// painting starts, so workers use it at the same time.
type Scene struct {
	look    Look
	inks    *inks
	sprites *sprites
	outline *outline // only if the look zooms
	bar     *bar     // only if it has labels
	palette []color.NRGBA
}

// NewScene prepares to paint in the given look.
func NewScene(look Look) (*Scene, error) {
	s := &Scene{look: look, inks: newInks(look.Coloring)}
	if look.Labels.Height > 0 {
		var err error
		if s.bar, err = newBar(look.Labels, look.Stage.X, s.inks); err != nil {
			return nil, err
		}
	}
	if look.Grid {
		s.inks.addGrid()
	}
	s.inks.essential = len(s.inks.colors)
	if look.Crowded {
		s.inks.addCrowds()
	}
	if look.Zooms {
		s.outline = newOutline(look.Shape)
	} else {
		s.sprites = newSprites(look, s.inks)
	}
	s.palette = s.inks.colors
	return s, nil
}

// Size returns the size of the canvas.
func (s *Scene) Size() image.Point { return s.look.Stage.Add(image.Pt(0, s.look.Labels.Height)) }

// Shades returns the shades that snapshots must use.
func (s *Scene) Shades() age.Shades { return s.inks.shades }

// Palette returns the colours of indexed pictures. The first is the background.
func (s *Scene) Palette() []color.NRGBA { return s.palette }

// Transparent reports whether the background is see-through.
func (s *Scene) Transparent() bool { return s.inks.transparent() }

// Faint reports whether a live cell may be nearly the colour of the background.
func (s *Scene) Faint() bool {
	const noticeable = 0.13 // in OkLab
	background := toLab(s.inks.colors[0])
	return slices.ContainsFunc(s.inks.shades.Live, func(shade uint8) bool {
		live := toLab(s.inks.colors[shade])
		return live.distance(&background) < noticeable*noticeable
	})
}

// TrueColor reports whether some frames have colours that no palette of ours
// holds exactly. If so, call Learn before painting indexed pictures.
func (s *Scene) TrueColor() bool { return s.look.Glow > 0 || s.look.Zooms || s.look.Blends }
