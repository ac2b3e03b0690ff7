package life

import (
	"cmp"
	"image"
	"math"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script/camera"
)

// labelledWidth is the narrowest canvas that we choose for a caption or counter.
const labelledWidth = 320

// framing returns what the options settle about the stage of s. It has no subject yet.
func (d *setup) framing(s *Draft, e direct.Economy) camera.Framing {
	o := &d.o
	f := camera.Framing{
		Stage: o.Canvas(), Most: o.Most(),
		Cell: o.Cell, Even: o.Makes(format.Chroma), Shrink: e.Shrink,
	}
	if o.Target.Pixels > 0 {
		f.Most.Y = min(f.Most.Y, max(o.Target.Pixels/s.Entries/f.Most.X&^1, target.UsualCanvas.Y/2))
	}
	if o.Caption != "" || o.Counter || o.Graph || o.ColorBy == option.ByFate {
		f.LeastWidth = labelledWidth
	}
	if d.tile != nil {
		f.Stage, f.Most = d.tile.Size, d.tile.Most
	}
	if !o.Makes(format.Pictorial) {
		f.Stage, f.Cell = image.Point{}, 0 // nothing is drawn, so nothing is too large
	}
	return f
}

// frameGiven gives f the view that the options name, or else, if that will do,
// the board. It reports whether there is one.
func (d *setup) frameGiven(f *camera.Framing, boardWillDo bool) bool {
	given := d.lattice.Upright(d.o.View)
	if !d.o.HasView() && boardWillDo && d.fillsFrame() {
		given = d.soupView(f)
	} else if !d.o.HasView() {
		if !d.seed.Board.Finite() || !boardWillDo {
			return false
		}
		given = d.lattice.Cover(d.seed.Board.Rect())
	}
	given = image.Rectangle{given.Min.Sub(d.room), given.Max.Add(d.room)}
	f.Subject, f.Exact = given.Inset(-option.Or(d.o.Margin, 0)), true
	return true
}

// isBroadSoup reports whether the seed is a soup so large that most of what happens does so inside it.
func (d *setup) isBroadSoup() bool {
	const leastSide, leastArea = 12, 32 * 32
	size := d.seed.Box.Size()
	return d.seed.Source == "soup" && min(size.X, size.Y) >= leastSide && size.X*size.Y >= leastArea
}

// fillsFrame reports whether the view is to be that of the soup alone.
func (d *setup) fillsFrame() bool {
	return d.isBroadSoup() && d.seed.Board == rule.Board{} && d.lattice == cells.Squares && len(d.o.Labels) == 0
}

// soupView returns the soup, less what must go for it to cover a stage of a given size.
func (d *setup) soupView(f *camera.Framing) image.Rectangle {
	const leastCell = 2 // below which a pixel more would hide most of it
	box := d.seed.Box
	scale := max(float64(f.Stage.X)/float64(box.Dx()), float64(f.Stage.Y)/float64(box.Dy()))
	if f.Cell > 0 || d.o.Margin != nil || scale < leastCell || d.tile != nil {
		return box
	}
	if f.Cell = min(int(math.Ceil(scale)), camera.MaxCell); f.Even && f.Cell > 3 {
		f.Cell += f.Cell & 1
	}
	if f.Stage.X == 0 || f.Stage.Y == 0 {
		f.Stage = image.Pt(cmp.Or(f.Stage.X, min(f.Cell*box.Dx(), f.Most.X)&^1), cmp.Or(f.Stage.Y, min(f.Cell*box.Dy(), f.Most.Y)&^1))
	}
	return box
}

// frameFound gives f a subject that was found by looking ahead, and room around it.
func (d *setup) frameFound(f *camera.Framing, subject image.Rectangle) {
	board := d.seed.Board
	subject = cmp.Or(subject, image.Rect(0, 0, 1, 1))
	if len(d.o.Labels) > 0 {
		subject = d.labelled(subject)
	}
	f.Subject = d.withMargin(subject)
	if tight := subject.Inset(-max(subject.Dx()/150, subject.Dy()/150, 3)); d.o.Margin == nil && board == (rule.Board{}) && tight.In(f.Subject) {
		f.Tight = tight
	}
	if board.Width > 0 && d.o.FitsAction() {
		rows := d.lattice.Under(f.Subject)
		edges := d.lattice.Cover(image.Rect(0, rows.Min.Y, board.Width, rows.Max.Y))
		f.Subject.Min.X, f.Subject.Max.X = edges.Min.X, edges.Max.X
	}
	if board.Height > 0 && d.o.FitsAction() {
		edges := d.lattice.Cover(image.Rect(0, 0, 1, board.Height))
		f.Subject.Min.Y, f.Subject.Max.Y = edges.Min.Y, edges.Max.Y
	}
}

// stage gives s its canvas, and a camera that stays on the subject of f.
func (d *setup) stage(s *Draft, f camera.Framing) error {
	if t := d.tile; t != nil {
		spare := t.Least.Sub(f.Subject.Size())
		f.Subject = cmp.Or(t.Subject, image.Rectangle{f.Subject.Min.Sub(spare.Div(2)), f.Subject.Max.Add(spare.Sub(spare.Div(2)))})
		f.Tight, f.Exact = image.Rectangle{}, true
	}
	if err := d.makeRoom(&f, s); err != nil {
		return err
	}
	stage, view := f.Frame()
	s.Look.Stage, s.Look.Lattice, s.Camera, s.Fixed = stage, d.lattice, camera.Fixed(view.On(d.lattice)), true
	s.Framed, d.pageView = f.Subject, view
	s.Subject = func(int) image.Rectangle { return d.lattice.Under(f.Subject) }
	// Size has been checked, and a free choice is modest, so this is Cell's doing.
	return direct.CheckCanvas("cell", s.Size())
}

func (d *setup) withMargin(r image.Rectangle) image.Rectangle {
	usual := 3 + min(max(r.Dx(), r.Dy())/24, (r.Dx()+r.Dy())/40)
	if canvas := d.o.Canvas(); canvas.X > 0 && canvas.X < 256 {
		usual = 1 // an emoji has no pixels to spare
	}
	if d.o.Strip != option.NoStrip || d.o.Counts {
		usual -= min(usual-1, 2) // a small diagram is better with large cells
	}
	return r.Inset(-option.Or(d.o.Margin, usual))
}

// bar returns the one for a canvas of about the given size.
func (d *setup) bar(canvas image.Point) (marks.Bar, error) {
	b := marks.Bar{Caption: d.o.Caption, Counter: d.o.Counter, Legend: d.o.ColorBy == option.ByFate, Font: d.o.Font, Graph: d.o.Graph && d.o.Strip == option.NoStrip}
	if d.typeSize = marks.TypeFor(canvas); d.tile != nil {
		d.typeSize, b.Legend = d.tile.TypeSize, b.Legend && d.tile.Legend
	}
	return b.Sized(d.typeSize, canvas.X)
}
