package decor

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/script"
)

// sideShare is how much of the canvas's width a title at one side takes, and bothShare one at each.
const sideShare, bothShare = 0.44, 0.3

func has(titles []option.Title, at option.Place) bool {
	return slices.ContainsFunc(titles, func(t option.Title) bool { return t.At == at })
}

// Aside returns the shares of the canvas's width that titles take at its left and its right.
func Aside(titles []option.Title) (left, right float64) {
	switch l, r := has(titles, option.Left), has(titles, option.Right); {
	case l && r:
		return bothShare, bothShare
	case l:
		return sideShare, 0
	case r:
		return 0, sideShare
	}
	return 0, 0
}

// Around returns a director whose Scripts are those of d, with the decor. d must have been
// given the look that Under returns, and have left the room that Aside does.
func Around(d direct.Director, o option.Decor, ground Ground, out option.Output) (direct.Director, error) {
	if ground.Flat() && o.Logo == nil && len(o.Titles) == 0 {
		return d, nil
	}
	a := &around{Director: d, o: o, ground: ground, out: out}
	if o.Logo != nil {
		if a.logo = layout.NewLogo(o.Logo); a.logo.Blank() {
			return nil, (fault.Usage | fault.Input).Errorf("logo", "is blank: all its pixels are transparent")
		}
	}
	return a, nil
}

type around struct {
	direct.Director
	o      option.Decor
	ground Ground
	logo   *layout.Logo
	out    option.Output
}

func (a *around) Write(ctx context.Context, e direct.Economy) (*script.Script, error) {
	s, err := a.Director.Write(ctx, e)
	if err != nil {
		return nil, err
	}
	left, right := Aside(a.o.Titles)
	cells := image.Rectangle{Max: s.Size}
	if left+right > 0 {
		if s.Size.X = a.out.WholeCanvas().X; s.Size.X == 0 {
			s.Size.X = int(float64(cells.Dx())/(1-left-right)) &^ 1
		}
		cells = cells.Add(image.Pt(int(float64(s.Size.X-cells.Dx())*left/(left+right))&^1, 0))
	}
	ground, oneWorld := a.ground.Layers(s.Size), s.OneWorld()
	for i, scene := range s.Scenes {
		layers := slices.Clone(ground)
		for _, l := range scene.Layers {
			layers = append(layers, l.Moved(cells.Min))
			if _, isLife := l.Content.(*script.Life); isLife && oneWorld && left+right > 0 {
				// Cells fade away towards a title, rather than end at a line.
				sides := []image.Rectangle{image.Rect(-s.Size.X, 0, cells.Min.X, s.Size.Y), image.Rect(cells.Max.X, 0, 2*s.Size.X, s.Size.Y)}
				layers = append(layers, screen(ground, slices.DeleteFunc(sides, func(r image.Rectangle) bool { return !r.Overlaps(image.Rectangle{Max: s.Size}) }), s.Size.X/24, s.Size)...)
			}
		}
		s.Scenes[i].Layers = layers
	}
	var mark image.Point
	if a.logo != nil {
		mark = a.logo.SizeFor(0.11*math.Sqrt(float64(s.Size.X*s.Size.Y)), image.Pt(s.Size.X/4, s.Size.Y/4))
	}
	stage, under := stageOf(s), len(s.Scenes[0].Layers)
	box, err := AddTitles(s, &a.o, stage, a.ground, ground, mark)
	if err != nil || a.logo == nil {
		return s, err
	}
	plate, needed := ink.GroundFor(a.logo.Small, a.ground.Middle())
	if !needed || len(ground) == 0 {
		plate.A = 0
	}
	scene := &s.Scenes[0]
	scene.Layers = slices.Concat(scene.Layers[:under], screen(ground, []image.Rectangle{box}, mark.Y/2, stage), scene.Layers[under:], a.logo.Layers(box, plate))
	return s, direct.CheckCanvas("cell", s.Size)
}

// stageOf returns the size of the canvas, less any caption below the cells.
func stageOf(s *script.Script) image.Point {
	bottom := 0
	for _, l := range s.Scenes[0].Layers {
		if _, isLife := l.Content.(*script.Life); isLife {
			bottom = max(bottom, l.Box.Max.Y)
		}
	}
	return image.Pt(s.Size.X, min(bottom, s.Size.Y))
}

// screen returns the ground again, in and around some boxes, so that no cell shows there.
func screen(ground []script.Layer, boxes []image.Rectangle, reach int, canvas image.Point) []script.Layer {
	var r image.Rectangle
	for _, b := range boxes {
		r = r.Union(b.Inset(-reach))
	}
	again := slices.Clone(ground)
	for i := range again {
		again[i].Mask = layout.Near(boxes, reach, r.Intersect(image.Rectangle{Max: canvas}), false)
	}
	return again
}
