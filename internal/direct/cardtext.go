package direct

import (
	"image"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/palette"
)

// gather sets the texts, and chooses the colours.
func (g *greeting) gather() error {
	c := &g.content
	c.Occasion = g.Occasion
	// An occasion brings its own palette, unless another is given.
	if given := g.o.Palette; g.Occasion != nil && given.WithBackground(nil) == (palette.Palette{}) {
		g.o.Palette, _ = palette.Parse(g.Occasion.Palette) // a test plans every occasion
		if given != (palette.Palette{}) {
			g.o.Palette = g.o.Palette.WithBackground(given.Background())
		}
		c.Inks.Cycle, c.Inks.ByLetter = g.Occasion.Inks()
		for i, ink := range c.Inks.Cycle {
			c.Inks.Cycle[i] = card.Visible(ink, g.o.Palette)
		}
	}
	c.Inks.Palette = g.o.Palette
	if p := g.Picture; p != nil {
		c.Picture, c.Colors = &p.Cells.Live, p.Colors
		if g.Style != StyleDissolve && g.Style != StyleGather {
			// Inner detail is part of a picture that stands, but a solid one would die at once.
			c.Picture = p.Colors.Cells()
			c.Picture.AddSet(&p.Cells.Live, image.Point{})
		}
	}
	var err error
	if c.Texts, err = g.setTexts(); err != nil || g.From == "" {
		return err
	}
	// A signature is in the greeting's font if that was chosen, and at its least size.
	o := font.Options{Font: g.Lettering.Font, Prefer: font.MustNamed("pixel")}
	c.Signature, err = font.Blocks(strings.TrimSpace(g.From), o)
	return fault.Wrap("from", fault.Input.Default(err))
}

// setTexts sets them all in the first of the faces in which none has too many dots.
func (g *greeting) setTexts() (texts [][]*font.Block, err error) {
	for _, face := range g.faces() {
		o, most := g.Lettering, 0
		o.Prefer, texts = face.font, nil
		for i, text := range g.Texts {
			blocks, err := font.Blocks(text, o)
			if err != nil {
				return nil, fault.Wrap([...]string{"text", "then"}[min(i, 1)], fault.Input.Default(err))
			}
			texts, most = append(texts, blocks), max(most, blocks[0].Cells.Len())
		}
		if most <= face.most {
			break
		}
	}
	return texts, nil
}

// A face is a font, and the most dots for which it is chosen. Each dot takes
// two gliders, and each glider bytes and time.
type face struct {
	font *font.Font
	most int
}

func (g *greeting) faces() []face {
	if g.Lettering.Font != nil || g.Lettering.Size > 0 {
		return []face{{font.MustNamed("pixel"), 0}}
	}
	// What cannot be held in the plain face may still fit in the smallest.
	faces := []face{{font.MustNamed("pixel"), card.MaxDots}, {nil, 0}}
	if g.Style == StyleDissolve || g.Style == StyleGather {
		// Thin strokes leave little alive, and here dots cost nothing.
		faces = append([]face{{font.MustNamed("heavy"), 4 * card.MaxDots}}, faces...)
	}
	if g.Occasion != nil {
		name, all := g.Occasion.Font, strings.Join(g.Texts, "")
		if name == "hand" && all == strings.ToUpper(all) {
			name = "heavy" // handwritten capitals are hard to read in a row
		}
		faces = append([]face{{font.MustNamed(name), 560}}, faces...)
	}
	return faces
}
