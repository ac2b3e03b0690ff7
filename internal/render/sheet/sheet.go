// Package sheet draws the contact sheet of a search.
package sheet

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/survey/explore"
	"github.com/liferender/liferender/palette"
)

// maxSheetFinds is the most finds that a sheet shows.
const maxSheetFinds = 100

// The layout of a sheet, in pixels.
const (
	keyFrames   = 6
	frameWidth  = 204
	curveWidth  = 264
	gutter      = 14
	padding     = 18 // inside a panel
	border      = 32 // around the panels
	headHeight  = 104
	titleHeight = 36 // of a panel
	noteHeight  = 22 // under a frame or a curve
	lowestRow   = 60
	panelWidth  = 2*padding + keyFrames*(frameWidth+gutter) + curveWidth
)

// Draw draws a contact sheet of the result of s: for each find a label, key
// frames, and a curve of the population.
func Draw(ctx context.Context, s explore.Search, r explore.Result, p palette.Palette, label func(explore.Candidate) string) (image.Image, error) {
	finds := r.Finds[:min(len(r.Finds), maxSheetFinds)]
	height := headHeight + border - gutter
	for _, f := range finds {
		height += panelHeight(f) + gutter
	}
	c := newCanvas(panelWidth+2*border, height, p)
	c.text(headline(s.Want), image.Pt(border, 24), 28, c.ink, topLeft)
	c.text(summary(&s, r, len(finds)), image.Pt(border, 64), 15, c.faint, topLeft)
	top := headHeight
	for i, f := range finds {
		h, err := trace(ctx, &s, f, c.palette)
		if err != nil {
			return nil, err
		}
		area := image.Rect(border, top, border+panelWidth, top+panelHeight(f))
		c.box(area, 10, c.panel)
		area = area.Inset(padding)
		c.title(area, i+1, label(f.Candidate), fate(f))
		area.Min.Y += titleHeight
		area.Max.Y -= noteHeight
		c.story(area, f, h)
		top += panelHeight(f) + gutter
	}
	return c.image, c.err
}

// cellSize returns the pixels to a cell with which a find's board fits a frame.
func cellSize(f explore.Find) float64 {
	const largest = 16
	size := min(frameWidth/float64(max(f.Board.Width, f.Board.Height)), largest)
	if size >= 3 {
		return float64(int(size)) // whole pixels keep the cells alike
	}
	return size
}

func panelHeight(f explore.Find) int {
	return 2*padding + titleHeight + max(int(cellSize(f)*float64(f.Board.Height)), lowestRow) + noteHeight
}

func (c *canvas) title(area image.Rectangle, rank int, label, fate string) {
	const size = 17
	at := area.Min.Sub(image.Pt(0, 3))
	at.X += c.text(fmt.Sprint(rank), at, size, c.accent, topLeft) + gutter
	c.text(label, at, size, c.ink, topLeft)
	c.text(fate, image.Pt(area.Max.X, at.Y+2), size-2, c.faint, topRight)
}

// story draws a row of key frames, and the curve to their right.
func (c *canvas) story(area image.Rectangle, f explore.Find, h history) {
	const size, drop = 12, 6 // of the notes
	for i, k := range h.frames {
		corner := image.Pt(area.Min.X+i*(frameWidth+gutter), area.Max.Y-k.picture.Bounds().Dy())
		c.frame(corner, k.picture)
		c.text(frameNote(f, k.generation), image.Pt(corner.X, area.Max.Y+drop), size, c.faint, topLeft)
	}
	area.Min.X = area.Max.X - curveWidth
	c.curve(area, h)
	c.text(fmt.Sprintf("population, peak %d", slices.Max(h.population)), image.Pt(area.Min.X, area.Max.Y+drop), size, c.faint, topLeft)
	c.text(fmt.Sprint(len(h.population)-1), area.Max.Add(image.Pt(0, drop)), size, c.faint, topRight)
}

func headline(w explore.Want) string {
	return map[explore.Want]string{
		explore.Long:      "The longest runs",
		explore.Lively:    "The liveliest runs",
		explore.Symmetric: "Runs that become symmetric",
		explore.Loop:      "The best loops",
		explore.Vanish:    "Runs that vanish",
	}[w]
}

const separator = "  ·  "

func summary(s *explore.Search, r explore.Result, shown int) string {
	boards := "boards " + size(s.Smallest) + " to " + size(s.Largest)
	if s.Smallest == s.Largest {
		boards = "board " + size(s.Largest)
	}
	if s.Soup != nil {
		boards = size(s.Pattern.Box.Size()) + " soups on " + boards
	}
	found := fmt.Sprintf("the best %d", shown)
	if shown == 0 {
		found = "none found"
	}
	// A rule that is a whole lookup table would run off the sheet.
	return strings.Join([]string{found, fmt.Sprintf("%d of %d tried", r.Tried, r.Total), boards, fmt.Sprintf("%.60s", s.Pattern.Rule)}, separator)
}

func fate(f explore.Find) string {
	var facts []string
	if f.SymmetricFrom >= 0 {
		facts = append(facts, fmt.Sprintf("symmetric from %d", f.SymmetricFrom))
	}
	switch {
	case f.Period == 0:
		facts = append(facts, fmt.Sprintf("still going at %d", f.Generations))
	case f.Period > 1:
		facts = append(facts, fmt.Sprintf("period %d from %d", f.Period, f.SettlesAt))
	case f.Population == 0:
		facts = append(facts, fmt.Sprintf("gone at %d", f.SettlesAt))
	default:
		facts = append(facts, fmt.Sprintf("still from %d", f.SettlesAt))
	}
	return strings.Join(facts, separator)
}

func frameNote(f explore.Find, generation int) string {
	switch generation {
	case 0:
		return "generation 0"
	case f.SettlesAt:
		return fmt.Sprint(generation, separator, "settled")
	case f.SymmetricFrom:
		return fmt.Sprint(generation, separator, "symmetric")
	}
	return fmt.Sprint(generation)
}

func size(p image.Point) string { return fmt.Sprintf("%dx%d", p.X, p.Y) }
