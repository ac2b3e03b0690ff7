package frames

import (
	"cmp"
	"context"
	"image"

	"github.com/liferender/liferender/internal/camera"
	"github.com/liferender/liferender/internal/paint"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/usage"
)

// labelledWidth is the narrowest canvas that we choose for a caption or counter.
const labelledWidth = 320

// stage gives c its subject, camera and scene.
func (d *director) stage(ctx context.Context, c *Clip, e economy) error {
	framing := camera.Framing{
		Stage: cmp.Or(d.o.Size, d.limits.canvas), Most: d.limits.most,
		Cell: d.o.Cell, Even: d.o.makes(chroma), Shrink: e.shrink, Tiles: d.survey.Tiles,
	}
	if d.limits.pixels > 0 {
		framing.Most.Y = min(framing.Most.Y, max(d.limits.pixels/c.shots/framing.Most.X&^1, usualCanvas.Y/2))
	}
	if d.o.Caption != "" || d.o.Counter {
		framing.LeastWidth = labelledWidth
	}
	if err := d.frameSubject(ctx, c, &framing); err != nil {
		return err
	}
	if !d.o.makes(pictorial) {
		framing.Stage, framing.Cell = image.Point{}, 0 // nothing is drawn, so nothing is too large
	}
	follows := d.o.Camera == CameraFollow && d.story.loop == nil && c.line.Takes > 1
	if follows {
		framing = followFraming(framing)
	}
	labels, err := d.makeRoom(&framing)
	if err != nil {
		return err
	}
	stage, view := framing.Frame()
	// Size has been checked, and a free choice is modest, so this is Cell's doing.
	if err := checkCanvas("cell", stage.Add(image.Pt(0, labels.Height))); err != nil {
		return err
	}
	c.subject, c.size, c.view = framing.Subject, stage, view
	c.camera = c.aim(view)
	if follows {
		if c.camera, err = d.follow(ctx, c); err != nil {
			return err
		}
	}
	look, err := d.look(c, e, follows && d.o.Cell == 0)
	if err != nil {
		return err
	}
	look.Labels = labels
	c.look = look
	c.scene, err = paint.NewScene(look)
	return err
}

// frameSubject tells f which cells to show.
func (d *director) frameSubject(ctx context.Context, c *Clip, f *camera.Framing) error {
	board, card := d.seed.Board, d.story.card
	switch {
	case d.o.hasView():
		f.Subject, f.Exact = d.o.View.Inset(-or(d.o.Margin, 0)), true
		return nil
	case board.Finite() && (d.o.Camera == CameraFit || d.story.loop != nil):
		f.Subject, f.Exact = board.Rect().Inset(-or(d.o.Margin, 0)), true
		return nil
	case card != nil:
		if f.Subject = card.frame(d.o.Margin); d.o.Margin == nil && f.Stage.X > 0 {
			f.Tight = card.built.Message.Inset(-card.built.Pitch)
		}
		return nil
	}
	if d.subject.Empty() {
		var err error
		if d.subject, err = d.findSubject(ctx, c.span()); err != nil {
			return err
		}
	}
	f.Subject = d.withMargin(d.subject)
	if tight := d.subject.Inset(-3); d.o.Margin == nil && board == (rule.Board{}) && tight.In(f.Subject) {
		f.Tight = tight
	}
	if board.Width > 0 && d.o.Camera == CameraFit {
		f.Subject.Min.X, f.Subject.Max.X = 0, board.Width
	}
	if board.Height > 0 && d.o.Camera == CameraFit {
		f.Subject.Min.Y, f.Subject.Max.Y = 0, board.Height
	}
	return nil
}

// findSubject returns what the camera picks out of so many generations.
func (d *director) findSubject(ctx context.Context, span int64) (subject image.Rectangle, err error) {
	switch {
	case d.story.loop != nil:
		subject = d.story.loop.Subject
	case !d.o.makes(pictorial | moving):
		subject = d.survey.Extent
	case d.o.Camera == CameraAll:
		subject, err = d.survey.Everything(ctx, span)
	default:
		if subject, err = d.survey.Subject(ctx, span); d.seed.Reading > 0 && d.o.Start == 0 {
			subject = centredOn(d.survey.Extent, subject)
		}
	}
	return cmp.Or(subject, image.Rect(0, 0, 1, 1)), err
}

// centredOn widens subject, by at most half, to bring a text nearer its middle:
// the first frame is also the thumbnail.
func centredOn(text, subject image.Rectangle) image.Rectangle {
	twice := text.Min.Add(text.Max)
	mirrored := image.Rectangle{twice.Sub(subject.Max), twice.Sub(subject.Min)}
	most := image.Rectangle{subject.Min.Sub(subject.Size().Div(2)), subject.Max.Add(subject.Size().Div(2))}
	return subject.Union(mirrored).Intersect(most)
}

func (d *director) withMargin(r image.Rectangle) image.Rectangle {
	usual := 3 + min(max(r.Dx(), r.Dy())/24, (r.Dx()+r.Dy())/40)
	if canvas := cmp.Or(d.o.Size, d.limits.canvas); canvas.X > 0 && canvas.X < 256 {
		usual = 1 // an emoji has no pixels to spare
	}
	return r.Inset(-or(d.o.Margin, usual))
}

// followFraming sizes the stage of a following camera, which has no one subject.
func followFraming(f camera.Framing) camera.Framing {
	usual := image.Pt(int(800*(1-f.Shrink))&^1, int(500*(1-f.Shrink))&^1)
	f.Stage = image.Pt(cmp.Or(f.Stage.X, min(usual.X, f.Most.X)), cmp.Or(f.Stage.Y, min(usual.Y, f.Most.Y)))
	return f
}

// makeRoom takes the height of the labels out of the canvas, where it is
// bounded. It also refuses a canvas too large to even work out.
func (d *director) makeRoom(f *camera.Framing) (paint.Labels, error) {
	if size := f.Subject.Size(); f.Cell > 0 && (f.Stage.X == 0 && size.X > maxSide/f.Cell || f.Stage.Y == 0 && size.Y > maxSide/f.Cell) {
		return paint.Labels{}, usage.Errorf("cell", "%d makes %dx%d cells more than %d pixels a side; lower it, or set --view or --size",
			f.Cell, size.X, size.Y, maxSide)
	}
	canvas, _ := f.Frame()
	labels := paint.NewLabels(d.o.Caption, d.o.Counter, canvas)
	if room := cmp.Or(f.Stage.Y, f.Most.Y); labels.Height > room*3/4 {
		return labels, usage.Errorf("", "the bar of --caption or --counter leaves no room for cells in a canvas %d pixels high", room)
	}
	f.Most.Y -= labels.Height
	if f.Stage.Y > 0 {
		f.Stage.Y -= labels.Height
	}
	return labels, nil
}

// aim returns the camera that starts from a view of the subject.
func (c *Clip) aim(view camera.View) camera.Camera {
	loop := c.story.loop
	if !loop.Travels() {
		return camera.Fixed(view)
	}
	return camera.Sliding(view, func(position float64) (x, y float64) {
		laps := position * float64(c.step) / float64(loop.Period)
		x, y = laps*float64(loop.Shift.X), laps*float64(loop.Shift.Y)
		if c.story.card != nil {
			x += c.story.card.lag(c, position)
		}
		return x, y
	})
}

func (d *director) follow(ctx context.Context, c *Clip) (camera.Camera, error) {
	const samples = 400
	targets, err := d.survey.Action(ctx, c.span(), min(int64(c.line.Takes-1), samples))
	if err != nil {
		return nil, err
	}
	for i, r := range targets {
		targets[i] = d.withMargin(r)
	}
	return camera.Follow(camera.Pursuit{
		Targets: targets, Every: float64(c.line.Takes-1) / float64(len(targets)-1),
		Ease:  1.2 * fps(c.rate) / float64(1+c.line.Tween), // seconds
		Stage: c.size, Cell: d.o.Cell,
	}), nil
}
