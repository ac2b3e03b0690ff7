package decor

import (
	"cmp"
	"context"
	"image"
	"image/color"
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

// cornerShare is how much of its height a logo above a figure takes.
const cornerShare = 0.21

func has(titles []option.Title, at option.Place) bool {
	return slices.ContainsFunc(titles, func(t option.Title) bool { return t.At == at })
}

// Aside returns the room that titles at the sides of the canvas take. A figure has no
// cells to spare, so it makes room above and below too, and for a logo.
func Aside(o *option.Decor, figure bool) (m option.Margins) {
	switch l, r := has(o.Titles, option.Left), has(o.Titles, option.Right); {
	case l && r:
		m.Left, m.Right = bothShare, bothShare
	case l:
		m.Left = sideShare
	case r:
		m.Right = sideShare
	}
	inCorner := (o.Logo != nil || o.Corner != image.Point{}) && m == option.Margins{}
	if figure && has(o.Titles, option.Top) {
		m.Top = bandShare
	} else if figure && inCorner {
		m.Top = cornerShare
	}
	if figure && has(o.Titles, option.Bottom) {
		m.Bottom = bandShare
	}
	return m
}

// Around returns a director whose Scripts are those of d, with the decor. d must have been
// given the look that Under returns, and have left the room in whole.Aside.
func Around(d direct.Director, whole option.Clip, ground Ground) (direct.Director, error) {
	o := whole.Decor
	if ground.flat() && o.Logo == nil && len(o.Titles) == 0 && o.Corner == (image.Point{}) {
		return d, nil
	}
	logo, err := LogoOf("logo", o.Logo)
	if err != nil {
		return nil, err
	}
	return &around{d, o, ground, logo, whole.Output}, nil
}

// LogoOf returns the picture of an option as a logo, or nil if there is none.
func LogoOf(option string, m image.Image) (*layout.Logo, error) {
	if m == nil {
		return nil, nil
	}
	if l := layout.NewLogo(m); !l.Blank() {
		return l, nil
	}
	return nil, (fault.Usage | fault.Input).Errorf(option, "is blank: all its pixels are transparent")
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
	aside, cells := a.out.Aside, image.Rectangle{Max: s.Size}
	widen := func(size *int, given int, before, after float64) int {
		own := *size
		if before+after > 0 {
			*size = cmp.Or(given, int(float64(own)/(1-before-after))&^1)
		}
		return int(float64(*size-own)*before/max(before+after, 1e-9)) &^ 1
	}
	cells = cells.Add(image.Pt(widen(&s.Size.X, a.out.WholeCanvas().X, aside.Left, aside.Right), widen(&s.Size.Y, a.out.WholeCanvas().Y, aside.Top, aside.Bottom)))
	if err := direct.CheckCanvas("cell", s.Size); err != nil {
		return nil, err
	}
	ground, oneWorld := a.ground.Layers(s.Size), s.OneWorld()
	for i, scene := range s.Scenes {
		layers := slices.Clone(ground)
		for _, l := range scene.Layers {
			layers = append(layers, l.Moved(cells.Min))
			if _, isLife := l.Content.(*script.Life); isLife && oneWorld && aside.Left+aside.Right > 0 {
				// Cells fade away towards a title, rather than end at a line.
				sides := []image.Rectangle{image.Rect(-s.Size.X, 0, cells.Min.X, s.Size.Y), image.Rect(cells.Max.X, 0, 2*s.Size.X, s.Size.Y)}
				layers = append(layers, screen(ground, slices.DeleteFunc(sides, func(r image.Rectangle) bool { return !r.Overlaps(image.Rectangle{Max: s.Size}) }), s.Size.X/24, s.Size)...)
			}
		}
		s.Scenes[i].Layers = layers
	}
	var mark image.Point
	if a.logo != nil {
		mark = LogoSize(a.logo, s.Size, aside.Top)
	}
	stage, under, screens := stageOf(s), len(s.Scenes[0].Layers), ground
	if aside.Top+aside.Bottom > 0 {
		stage, screens = s.Size, nil
	}
	box, err := AddTitles(s, &a.o, stage, a.ground, screens, mark)
	if err != nil || a.logo == nil {
		return s, err
	}
	var plate color.NRGBA
	if len(ground) > 0 {
		plate = ink.PlateFor(a.logo.Small, a.ground.Middle())
	}
	scene := &s.Scenes[0]
	scene.Layers = slices.Concat(scene.Layers[:under], screen(screens, []image.Rectangle{box}, mark.Y/2, stage), scene.Layers[under:], a.logo.Layers(box, plate))
	return s, nil
}

// LogoSize returns that of a logo on a canvas, within a band of some share of its height, if that is not 0.
func LogoSize(l *layout.Logo, canvas image.Point, band float64) image.Point {
	return l.SizeFor(0.11*math.Sqrt(float64(canvas.X*canvas.Y)), image.Pt(canvas.X/4, int(cmp.Or(0.6*band, 0.25)*float64(canvas.Y))))
}

// Corner returns the box of a logo at the top right of a stage.
func Corner(logo, stage image.Point) image.Rectangle {
	edge := int(min(0.04*math.Sqrt(float64(stage.X*stage.Y)), 0.1*float64(stage.Y)))
	return image.Rectangle{Max: logo}.Add(image.Pt(stage.X-edge-logo.X, edge))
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
