package paint

import (
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// A Canvas is the stages of a clip, each with its kit and its place, and the one
// palette that they share with its marks. Like a kit, it never changes.
type Canvas struct {
	size    image.Point
	stages  []Stage
	ground  color.NRGBA // between the panels
	palette []color.NRGBA
	// remaps has, for each kit, the place in the palette of each of its colours.
	remaps map[*Kit]*[256]uint8
	// crowded is true if the palette had no room for them all.
	crowded bool
	// marked is false if there is one stage, and nothing else.
	marked bool
}

// A Stage is where a kit paints. Panel holds it, and what lies around it.
type Stage struct {
	Kit   *Kit
	At    image.Point
	Panel image.Rectangle
}

// markSteps is how many strengths of a mark's ink a palette has.
const markSteps = 10

// MarkColors is how many colours a palette should leave for marks.
const MarkColors = markSteps + 12

// NewCanvas returns one whose background is that of its first stage. The mat lies
// over that between the panels. If it is marked, its palette also suits any emoji in the texts.
func NewCanvas(size image.Point, stages []Stage, mat color.NRGBA, marked bool, texts []string) *Canvas {
	c := &Canvas{size: size, stages: stages, remaps: map[*Kit]*[256]uint8{}, marked: marked}
	if c.palette = stages[0].Kit.palette; !c.marked {
		return c
	}
	c.ground = over(c.palette[0], mat)
	var pages, rest []color.NRGBA
	inks := []color.NRGBA{c.ground}
	for _, s := range stages {
		if c.remaps[s.Kit] == nil {
			c.remaps[s.Kit], pages, rest = new([256]uint8), append(pages, s.Kit.palette[0]), append(rest, s.Kit.palette...)
		}
	}
	for _, page := range distinct(pages) {
		for step := range markSteps {
			strength := 0.05 + 0.95*float64(step)/(markSteps-1) // the first is a bar's
			if ink := over(page, script.Ink(page, strength)); !stages[0].Kit.inks.hard() || ink.A == solid {
				inks = append(inks, ink)
			}
		}
	}
	c.palette = distinct(slices.Concat(rest, inks))
	if c.crowded = len(c.palette) > paletteSize; c.crowded {
		census := stages[0].Kit.NewCensus()
		for _, ink := range c.palette {
			if ink.A > 0 {
				census.counts[pack(ink, ink.A)]++
			}
		}
		kept := distinct(slices.Concat(pages, inks))
		c.palette = census.extend(kept[:min(len(kept), paletteSize/2)], paletteSize)
	}
	c.palette = emojiCensus(texts).extend(c.palette, min(len(c.palette)+32, paletteSize))
	among := labs(c.palette)
	for kit, remap := range c.remaps {
		for i, ink := range kit.palette {
			l := toLab(ink)
			nearest, _ := l.nearest(among)
			remap[i] = uint8(nearest)
		}
	}
	return c
}

func distinct(colors []color.NRGBA) (all []color.NRGBA) {
	seen := map[color.NRGBA]bool{}
	for _, c := range colors {
		if !seen[c] {
			seen[c], all = true, append(all, c)
		}
	}
	return all
}

func emojiCensus(texts []string) *Census {
	census, seen := &Census{counts: map[uint32]int{}}, map[string]bool{}
	for _, text := range texts {
		if seen[text] {
			continue
		}
		seen[text] = true
		// A text that cannot be set is reported when it is drawn.
		if _, emoji, _ := font.ColorLabel(text, 24); emoji != nil {
			for p := emoji.Pix; len(p) > 0; p = p[4:] {
				if p[3] == solid {
					census.counts[pack(color.NRGBA{p[0], p[1], p[2], 0}, solid)]++
				}
			}
		}
	}
	return census
}

// over returns a colour, which may be partly see-through, laid on another.
func over(under, c color.NRGBA) color.NRGBA {
	top, rest := int(c.A)*solid, int(under.A)*(solid-int(c.A))
	if top == 0 {
		return under
	}
	level := func(a, b uint8) uint8 { return uint8((int(a)*top + int(b)*rest + (top+rest)/2) / (top + rest)) }
	return color.NRGBA{level(c.R, under.R), level(c.G, under.G), level(c.B, under.B), uint8((top + rest + solid/2) / solid)}
}

// Size returns that of the canvas in pixels.
func (c *Canvas) Size() image.Point { return c.size }

// Stages returns them in the order of a Scene's frames.
func (c *Canvas) Stages() []Stage { return c.stages }

// Palette returns the colours of indexed pictures. The first is the background.
func (c *Canvas) Palette() []color.NRGBA { return c.palette }

// Transparent reports whether the background is see-through.
func (c *Canvas) Transparent() bool { return c.palette[0].A == 0 }

// TrueColor reports whether some frames have colours that are not in the palette.
func (c *Canvas) TrueColor() bool {
	return c.crowded || slices.ContainsFunc(c.stages, func(s Stage) bool { return s.Kit.TrueColor() })
}

// A Scene is what to paint on a canvas: a frame for each stage, and marks over them.
type Scene struct {
	Frames []Frame
	Marks  []script.Mark
}

// NewScene returns one with snapshots of its own, to be filled.
func (c *Canvas) NewScene() Scene {
	s := Scene{Frames: make([]Frame, len(c.stages))}
	for i := range s.Frames {
		s.Frames[i] = NewFrame()
	}
	return s
}
