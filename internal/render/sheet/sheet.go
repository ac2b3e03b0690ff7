// Package sheet draws the contact sheet of a search.
package sheet

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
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
	size := image.Pt(panelWidth+2*border, height)
	c, top := newPage(size, p), headHeight
	c.write(image.Rect(0, 0, size.X, top),
		text(headline(s.Want), image.Pt(border, 24), 0, 28, c.ink), text(summary(&s, r, len(finds)), image.Pt(border, 64), 0, 15, c.faint))
	for i, f := range finds {
		area := image.Rect(border, top, border+panelWidth, top+panelHeight(f))
		if err := c.addFind(ctx, &s, f, area, i+1, label(f.Candidate)); err != nil {
			return nil, err
		}
		top += panelHeight(f) + gutter
	}
	whole := &script.Script{Size: size, Rate: codec.Rate{Ticks: 1, Seconds: 1}, Scenes: []script.Scene{{Ticks: 1, Layers: c.layers}}}
	return render.Still(ctx, whole)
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

// addFind fills an area with a title, a row of key frames, and the curve to their right.
func (c *page) addFind(ctx context.Context, s *explore.Search, f explore.Find, area image.Rectangle, rank int, label string) error {
	const titleSize, noteSize, drop = 17, 12, 6
	keys := keyGenerations(f, s.Want, keyFrames)
	run, population, err := trace(ctx, s.Seed(f.Candidate), keys, cellSize(f), c.palette)
	if err != nil {
		return err
	}
	c.layers = append(c.layers, script.Flat(c.panel, area))
	inner := area.Inset(padding)
	at := inner.Min.Sub(image.Pt(0, 3))
	marks := []script.Mark{
		text(fmt.Sprint(rank), at, 0, titleSize, c.accent), text(label, at.Add(image.Pt(10*len(fmt.Sprint(rank))+gutter, 0)), 0, titleSize, c.ink),
		text(fate(f), image.Pt(inner.Max.X, at.Y+2), 1, titleSize-2, c.faint),
	}
	inner.Min.Y, inner.Max.Y = inner.Min.Y+titleHeight, inner.Max.Y-noteHeight
	for i, generation := range keys {
		box := image.Rectangle{Max: run.Look.Stage}.Add(image.Pt(inner.Min.X+i*(frameWidth+gutter), inner.Max.Y-run.Look.Stage.Y))
		c.layers = append(c.layers, script.Flat(c.paper, box.Inset(-2)), script.Layer{Content: &script.Life{Run: run, Only: &timeline.Entry{From: i, To: i}}, Box: box})
		marks = append(marks, text(frameNote(f, generation), image.Pt(box.Min.X, inner.Max.Y+drop), 0, noteSize, c.faint))
	}
	inner.Min.X = inner.Max.X - curveWidth
	marks = append(marks, c.curve(inner, population, keys)...)
	c.write(area, append(marks,
		text(fmt.Sprintf("population, peak %d", slices.Max(population)), image.Pt(inner.Min.X, inner.Max.Y+drop), 0, noteSize, c.faint),
		text(fmt.Sprint(len(population)-1), inner.Max.Add(image.Pt(0, drop)), 1, noteSize, c.faint))...)
	return nil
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
