// Package card directs a greeting card.
//
// A card is a layout of sharp words and pictures (compose.go) in the colours of a theme
// (theme.go). A style adds Life to that, in a file of its own and a row of styles. In some,
// small worlds play around the words (living.go). In the others the greeting itself
// stands on cells (message.go), which package build writes, burns or carries.
package card

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/decor"
	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/internal/source/picture"
)

// Words are the texts of a card.
type Words struct {
	Text       string
	Then       []string
	Note, From string
}

// Content is what a card shows, and how.
type Content struct {
	Words
	Lettering    font.Options
	Photo, Image image.Image
	ImageOptions picture.Options
	// Seed, if not nil, takes the place of Image. If Board is finite, it is on that
	// already, and is all of the greeting.
	Seed  *pattern.Pattern
	Rule  rule.Rule
	Board rule.Board

	Style      Style
	Light      Light
	Occasion   Occasion
	RandomSeed uint64
	// Set, if not nil, has the cards that this one is to match.
	Set *Set
}

type director struct {
	Content
	o           option.Clip
	style       *style
	theme       theme
	logo, image *layout.Logo // nil for none
	// measured is for a greeting that is sharp.
	measured *measures
	notes    script.Notes

	// sheets has one for each canvas that has been tried.
	sheets map[image.Point]*sheet
	full   *script.Script
}

// A writer gives the Script of a card that is laid out, without its ground, its bar and its titles.
type writer func(direct.Economy) (*script.Script, error)

// New directs a card.
func New(c Content, o option.Clip) (_ direct.Director, err error) {
	d := &director{Content: c, o: o, sheets: map[image.Point]*sheet{}}
	if c.Text == "" && c.Image == nil && c.Seed == nil && c.Style == Inlay {
		d.Image, d.o.Decor.Logo = o.Decor.Logo, nil
	}
	if err := d.chooseStyle(); err != nil {
		return nil, err
	}
	if d.logo, err = decor.LogoOf("logo", d.o.Decor.Logo); err != nil {
		return nil, err
	}
	if d.image, err = decor.LogoOf("image", d.Image); err != nil {
		return nil, err
	}
	d.chooseTheme()
	if !d.inDots() {
		d.measured, err = d.measures()
	}
	return d, err
}

func (d *director) pacer() pace.Pacer { return pace.Pacer{Time: &d.o.Time, Output: &d.o.Output} }

// usualSide is that of the canvas, in pixels.
const usualSide = 900

// canvas returns the size that is asked for, or else a square.
func (d *director) canvas(e direct.Economy) image.Point {
	size := d.o.WholeCanvas()
	if size.X == 0 {
		size.X = min(usualSide, cmp.Or(d.o.Target.Most.X, usualSide), cmp.Or(d.o.Target.Most.Y, usualSide))
		if d.o.Cell > 0 && !d.style.lives() {
			size.X = min(d.o.Cell*cellsAcross, direct.MaxSide/2)
		}
		size.X = int(float64(size.X)*(1-e.Shrink)/2+0.5) * 2
	}
	return image.Pt(size.X, cmp.Or(size.Y, size.X))
}

func (d *director) Write(ctx context.Context, e direct.Economy) (_ *script.Script, err error) {
	size := d.canvas(e)
	s := d.sheets[size]
	if s == nil {
		s = &sheet{director: d, shrink: e.Shrink}
		if err := s.resize(size); err != nil {
			return nil, err
		}
		if s.write, err = d.style.plan(ctx, s); err != nil {
			return nil, err
		}
		d.sheets[size] = s
	}
	whole, err := s.write(e)
	if err != nil {
		return nil, err
	}
	d.full = cmp.Or(d.full, whole)
	return whole, s.finish(ctx, whole)
}

func (d *director) UsualBytes() int64 {
	const light = 2_500_000
	switch o := &d.o; {
	case o.HasLength() || o.Cell > 0 || o.Size != (image.Point{}):
		return 0
	case len(d.Then) > 0 || o.Glow > 0 || o.Tween != nil || o.Camera == option.CameraReveal || d.inDots() || d.Image != nil && d.Style != Write && !d.style.lives():
		return target.UsualBytes
	}
	return light
}

func (d *director) Economies() []direct.Economy {
	o, takes := &d.o, d.full.Lead().Timeline.Takes
	for _, scene := range d.full.Scenes {
		_, life := scene.Lead()
		takes = max(takes, life.Timeline.Takes)
	}
	l, open := direct.NewLadder(&o.Output), !o.HasLength() && o.Step == 0
	l.Add(o.Trail == nil, func(e *direct.Economy) { e.Trail = direct.DefaultTrail / 2 })
	// Some styles have no light to give up.
	l.Add(d.theme.glows && !slices.Contains([]Style{Wreath, Snow, Photo, Banner}, d.Style), func(e *direct.Economy) { e.Halo = 1 })
	// Neither goes all the way while the other has much left to give.
	for i, floor := range []struct{ takes, width int }{{max(takes*2/3, 40), 800}, {40, 560}, {26, 320}, {16, 96}} {
		if open {
			l.Thin(takes, floor.takes)
		}
		l.Add(i == 1 && o.Trail == nil, func(e *direct.Economy) { e.Trail = direct.DefaultTrail })
		for o.Cell == 0 && o.WholeCanvas().X == 0 && float64(d.full.Size.X)*(1-l.Last().Shrink)*direct.Less >= 0.98*float64(floor.width) {
			l.Add(true, func(e *direct.Economy) { e.Shrink = 1 - (1-e.Shrink)*(direct.Less+0.01) })
		}
	}
	return l
}

// A sheet is a card on a canvas of some size.
type sheet struct {
	*director
	size   image.Point
	shrink float64
	// stage is the canvas without the bar, and free the part of that which words may take.
	stage, free image.Rectangle
	// unit is the length in pixels by which sizes are reckoned: the side, if it is square.
	unit float64
	bar  marks.Bar
	// ground is empty if the card is see-through.
	ground []script.Layer
	write  writer
}

func (s *sheet) resize(size image.Point) (err error) {
	s.bar = marks.Bar{Caption: s.o.Caption, Counter: s.o.Counter, Graph: s.o.Graph, Font: s.Lettering.Font}
	if s.bar, err = s.bar.Sized(marks.TypeFor(size), size.X); err != nil {
		return err
	}
	if s.bar.Height > size.Y*3/4 {
		return fault.Errorf("", "the bar of --caption, --counter or --graph leaves no room for a card %d pixels high", size.Y)
	}
	s.size, s.stage, s.ground = size, image.Rect(0, 0, size.X, size.Y-s.bar.Height), s.theme.ground.Layers(size)
	s.free = decor.Free(s.o.Decor.Titles, s.stage)
	if 10*size.Y >= 16*size.X { // apps put their own buttons over the ends of a story
		s.free = s.free.Intersect(image.Rect(0, size.Y/7+1, size.X, size.Y-size.Y/7-1))
	}
	s.unit = min(math.Sqrt(float64(s.stage.Dx()*s.stage.Dy())), 1.25*float64(s.shorterSide()))
	if most := max(s.shorterSide()/20, 1); s.style.lives() && s.o.Cell > most {
		return fault.Errorf("cell", "%d leaves no room for Life on this card; at most %d fits", s.o.Cell, most)
	}
	return direct.CheckCanvas("cell", size)
}

func (s *sheet) shorterSide() int { return min(s.stage.Dx(), s.stage.Dy()) }

// isEmoji reports whether the card is so small that it has no pixels to spare.
func (s *sheet) isEmoji() bool { return max(s.size.X, s.size.Y) <= 256 }

// pixels returns a share of the unit.
func (s *sheet) pixels(share float64) int { return int(share*s.unit + 0.5) }

// cell returns the pixels along one, if about so many are to cross the shorter side.
func (s *sheet) cell(across int) int {
	side := max((s.shorterSide()+across/2)/across, 1)
	if s.o.Makes(format.Chroma) && side > 2 {
		side += side & 1
	}
	return cmp.Or(s.o.Cell, side)
}

// finestCell returns the smallest that can still be seen as one, if its shape needs so many pixels.
func (s *sheet) finestCell(least int) int {
	return cmp.Or(s.o.Cell, max(int(math.Ceil(s.unit/150)), least))
}

// script returns that of some scenes.
func (s *sheet) script(t pace.Timing, summary string, loops bool, scenes ...script.Scene) *script.Script {
	whole := t.Script(s.size, scenes...)
	whole.Summary, whole.Notes, whole.Loops = summary, slices.Clone(s.notes), loops
	return whole
}

// finish puts each scene on the ground, and under the bar and any titles.
func (s *sheet) finish(ctx context.Context, whole *script.Script) error {
	for i := range whole.Scenes {
		scene := &whole.Scenes[i]
		_, lead := scene.Lead()
		bar, err := s.barLayers(ctx, lead)
		if err != nil {
			return err
		}
		scene.Layers, scene.Tune = slices.Concat(s.ground, scene.Layers, bar), script.Tune{Greets: true, Scale: occasions[s.Occasion].scale}
	}
	_, err := decor.AddTitles(whole, &s.o.Decor, s.stage.Size(), s.theme.ground, s.ground, image.Point{})
	return err
}

// barLayers returns those of any bar, which tells of some cells.
func (s *sheet) barLayers(ctx context.Context, of *script.Life) ([]script.Layer, error) {
	if s.bar.Height == 0 {
		return nil, nil
	}
	box := image.Rect(0, s.stage.Max.Y, s.size.X, s.size.Y)
	bar, err := s.bar.Part(box.Sub(box.Min), script.Coloring{Palette: s.theme.palette})
	words := &script.Marks{Draw: bar, Page: s.theme.ground.Middle(), Texts: []string{s.o.Caption}}
	if of.Counter.Shown = s.o.Counter || s.o.Graph; s.o.Counter {
		words.Of = of
	}
	all := []script.Layer{{Content: words, Box: box}}
	if err != nil || !s.o.Graph {
		return all, err
	}
	graph, err := marks.NewGraph(ctx, of.Run, s.o.Limits, 0)
	if err != nil {
		return nil, err
	}
	return append(all, graph.Layer(of, marks.InBar(s.size, marks.TypeFor(s.size), s.theme.palette, s.o.Counter))), nil
}
