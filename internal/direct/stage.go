package direct

import (
	"cmp"
	"image"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

const (
	// labelledWidth is the narrowest canvas that we choose for a caption or counter.
	labelledWidth = 320

	maxSide   = 16384
	maxPixels = 1 << 26 // twice an 8K picture
)

// CheckCanvas blames a flag for a canvas that is empty or too large.
func CheckCanvas(flag string, size image.Point) error {
	kind := fault.Usage
	switch {
	case min(size.X, size.Y) < 1:
	case max(size.X, size.Y) > maxSide || size.X*size.Y > maxPixels:
		kind |= fault.TooLarge
	default:
		return nil
	}
	return kind.Errorf(flag, "gives a canvas of %dx%d; sides must be from 1 to %d pixels, and the area at most 8192x8192", size.X, size.Y, maxSide)
}

// framing returns what the options settle about the stage of s. It has no subject yet.
func (d *setup) framing(s *script.Script, e Economy) camera.Framing {
	o := &d.o
	f := camera.Framing{
		Stage: o.canvas(), Most: o.Target.most(),
		Cell: o.Cell, Even: o.makes(format.Chroma), Shrink: e.shrink,
	}
	if o.Target.Pixels > 0 {
		f.Most.Y = min(f.Most.Y, max(o.Target.Pixels/s.Shots/f.Most.X&^1, usualCanvas.Y/2))
	}
	if o.Caption != "" || o.Counter {
		f.LeastWidth = labelledWidth
	}
	if !o.makes(format.Pictorial) {
		f.Stage, f.Cell = image.Point{}, 0 // nothing is drawn, so nothing is too large
	}
	return f
}

// frameGiven gives f the view that the options name, or else, if that will do,
// the board. It reports whether there is one.
func (d *setup) frameGiven(f *camera.Framing, boardWillDo bool) bool {
	given := d.o.View
	if !d.o.hasView() {
		if !d.seed.Board.Finite() || !boardWillDo {
			return false
		}
		given = d.seed.Board.Rect()
	}
	f.Subject, f.Exact = given.Inset(-or(d.o.Margin, 0)), true
	return true
}

// frameFound gives f a subject that was found by looking ahead, and room around it.
func (d *setup) frameFound(f *camera.Framing, subject image.Rectangle) {
	board := d.seed.Board
	subject = cmp.Or(subject, image.Rect(0, 0, 1, 1))
	f.Subject = d.withMargin(subject)
	if tight := subject.Inset(-3); d.o.Margin == nil && board == (rule.Board{}) && tight.In(f.Subject) {
		f.Tight = tight
	}
	if board.Width > 0 && d.o.frames() {
		f.Subject.Min.X, f.Subject.Max.X = 0, board.Width
	}
	if board.Height > 0 && d.o.frames() {
		f.Subject.Min.Y, f.Subject.Max.Y = 0, board.Height
	}
}

// stage gives s its canvas, and a camera that stays on the subject of f.
func (d *setup) stage(s *script.Script, f camera.Framing) (err error) {
	if s.Look.Bar, err = d.makeRoom(&f); err != nil {
		return err
	}
	stage, view := f.Frame()
	s.Look.Stage, s.Camera, s.Fixed = stage, camera.Fixed(view), true
	s.Subject = func(int) image.Rectangle { return f.Subject }
	// Size has been checked, and a free choice is modest, so this is Cell's doing.
	return CheckCanvas("cell", s.Size())
}

func (d *setup) withMargin(r image.Rectangle) image.Rectangle {
	usual := 3 + min(max(r.Dx(), r.Dy())/24, (r.Dx()+r.Dy())/40)
	if canvas := d.o.canvas(); canvas.X > 0 && canvas.X < 256 {
		usual = 1 // an emoji has no pixels to spare
	}
	return r.Inset(-or(d.o.Margin, usual))
}

// makeRoom takes the height of the bar out of the canvas, where it is
// bounded. It also refuses a canvas too large to even work out.
func (d *setup) makeRoom(f *camera.Framing) (script.Bar, error) {
	if size := f.Subject.Size(); f.Cell > 0 && (f.Stage.X == 0 && size.X > maxSide/f.Cell || f.Stage.Y == 0 && size.Y > maxSide/f.Cell) {
		return script.Bar{}, (fault.Usage | fault.TooLarge).Errorf("cell", "%d makes %dx%d cells more than %d pixels a side; lower it, or set --view or --size",
			f.Cell, size.X, size.Y, maxSide)
	}
	canvas, _ := f.Frame()
	bar := script.NewBar(d.o.Caption, d.o.Counter, canvas)
	if room := cmp.Or(f.Stage.Y, f.Most.Y); bar.Height > room*3/4 {
		return bar, fault.Errorf("", "the bar of --caption or --counter leaves no room for cells in a canvas %d pixels high", room)
	}
	f.Most.Y -= bar.Height
	if f.Stage.Y > 0 {
		f.Stage.Y -= bar.Height
	}
	return bar, nil
}
