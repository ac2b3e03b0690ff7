package sheet

import (
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// A page gathers the layers of a sheet, in colours that suit its palette.
type page struct {
	layers                           []script.Layer
	palette                          palette.Palette
	paper, panel, ink, faint, accent color.NRGBA
}

func newPage(size image.Point, p palette.Palette) *page {
	if p.Background().A == 0 {
		p = p.WithBackground(nil) // the labels need something to stand on
	}
	paper := p.Background()
	return &page{
		layers: []script.Layer{script.Flat(paper, image.Rectangle{Max: size})}, palette: p,
		paper: paper, panel: script.Over(paper, script.Ink(paper, 0.07)), ink: script.Ink(paper, 1), faint: script.Ink(paper, 0.62), accent: p.At(0.3),
	}
}

// text returns a line with its top at a point, and a share anchor of its width before that.
func text(s string, at image.Point, anchor, size float64, c color.NRGBA) script.Mark {
	return script.Mark{Text: s, From: script.Point{X: float64(at.X), Y: float64(at.Y) + 0.65*size}, Anchor: anchor, Size: size, Color: c}
}

// write adds some marks that lie in a box.
func (p *page) write(box image.Rectangle, marks ...script.Mark) {
	for i := range marks {
		marks[i] = marks[i].Moved(box.Min.Mul(-1))
	}
	p.layers = append(p.layers, script.Layer{Content: &script.Marks{Page: p.panel, Draw: func(script.Facts) []script.Mark { return marks }}, Box: box})
}

// curve plots the population from 0 to its peak, with a dot for each key frame.
func (p *page) curve(area image.Rectangle, population, keys []int) []script.Mark {
	peak, last, corner := max(slices.Max(population), 1), max(len(population)-1, 1), script.PointAt(area.Min)
	point := func(generation int) script.Point {
		return script.Point{X: float64(area.Dx()*generation) / float64(last), Y: float64(area.Dy()) * (1 - float64(population[generation])/float64(peak))}
	}
	var line []script.Point
	// An odd step shows both phases of the blinkers.
	for g := 0; g < len(population)-1; g += last/(2*area.Dx()) | 1 {
		line = append(line, point(g))
	}
	line = append(line, point(len(population)-1))
	under := append(slices.Clone(line), script.PointAt(area.Size()), script.Point{Y: float64(area.Dy())})
	marks := []script.Mark{
		{Kind: script.AreaMark, From: corner, Path: &under, Color: color.NRGBA{p.accent.R, p.accent.G, p.accent.B, 0x70}},
		{Kind: script.CurveMark, From: corner, Path: &line, Size: 1.25, Color: p.accent},
	}
	for _, generation := range keys {
		marks = append(marks, script.Mark{Kind: script.CurveMark, From: corner.Plus(point(generation)), Size: 5, Color: p.ink})
	}
	return marks
}
