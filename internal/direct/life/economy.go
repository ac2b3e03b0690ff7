package life

import (
	"cmp"
	"image"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// Economies returns the savings that are open to a clip of this draft. One that must
// finish cannot be cut short, but only shown in larger steps.
func (s *Draft) Economies(o *option.Clip, mustFinish bool) []direct.Economy {
	l := direct.NewLadder(&o.Output)
	// Where there is glow the bytes are in that, and plainer cells save next to none.
	if o.Glow == 0 {
		s.simplify(&l, o)
	}
	// Neither goes all the way while the other has much left to give.
	floors := []struct{ width, takes int }{{560, 80}, {320, 48}, {96, 3}}
	if cmp.Or(o.MaxSize, o.Target.Bytes) > 0 {
		floors = floors[1:] // a small file was asked for, so a small picture is expected
	}
	for _, floor := range floors {
		if o.Cell == 0 && o.Canvas() == (image.Point{}) && (floor.width >= labelledWidth || s.bar.Height == 0) {
			s.shrink(&l, o, floor.width)
		}
		if !o.HasLength() && (o.Step == 0 || !mustFinish) || o.Endless && o.Frames == 0 && o.FPS == 0 {
			l.Thin(s.Timeline.Takes, floor.takes)
		}
	}
	return l
}

// simplify gives up trails and age colours in turn, and then round corners.
func (s *Draft) simplify(l *direct.Ladder, o *option.Clip) {
	const usual = direct.DefaultTrail
	for _, step := range []struct{ trail, bands int }{{usual / 2, 12}, {usual - 1, 6}, {usual, 3}} {
		l.Add(o.Trail == nil && s.Look.Trail > 0, func(e *direct.Economy) { e.Trail = step.trail })
		l.Add(o.MaxAge == 0, func(e *direct.Economy) { e.Bands = step.bands })
	}
	l.Add(o.Shape == 0 && s.Look.Shape != script.Square, func(e *direct.Economy) { e.Plain = true })
}

// shrink makes cells smaller for as long as the canvas keeps the given width.
func (s *Draft) shrink(l *direct.Ladder, o *option.Clip, width int) {
	view, gap := s.Camera(0), float64(option.Or(o.Gap, 0))
	// Cells are whole pixels while they can be, so the canvas shrinks in jumps.
	cell := func(shrink float64) float64 {
		exact := view.Pixels * (1 - shrink)
		if exact < 1 || view.Bin > 1 || s.Look.Zooms {
			return exact
		}
		return float64(camera.Framing{Even: o.Makes(format.Chroma)}.WholePixels(exact))
	}
	for next := l.Last().Shrink; ; {
		next = 1 - (1-next)*direct.Less
		if float64(s.Look.Stage.X)*cell(next)/view.Pixels < float64(width) || gap > 0 && cell(next) < gap+2 {
			return
		}
		l.Add(cell(next) < cell(l.Last().Shrink), func(e *direct.Economy) { e.Shrink = next })
	}
}
