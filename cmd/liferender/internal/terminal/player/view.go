package player

import (
	"context"
	"image"

	"github.com/liferender/liferender/frames"
)

// largestCell is in pixels. Beyond it a cell no longer reads as part of a shape.
const largestCell = 4

// fit returns the options that suit a canvas, and a description of the clip that
// they would give if it ended.
func (s Show) fit(ctx context.Context, canvas image.Point) (frames.Options, frames.Info, error) {
	o := s.Options
	if o.Size == (image.Point{}) {
		o.Size = canvas
	}
	o.Size = image.Pt(min(o.Size.X, canvas.X), min(o.Size.Y, canvas.Y))

	info, err := s.trial(ctx, o)
	if err != nil {
		return o, info, err
	}
	if o.Cell == 0 {
		o.Cell = s.cell(o.Size, info)
		if o.Gap != nil && *o.Gap >= o.Cell {
			o.Gap = nil
		}
	}
	if !info.Loop && !s.Card && o.Camera == frames.CameraFit && o.View.Empty() {
		o.View, o.Margin = s.steadyView(o, info.View), nil
	}
	return o, info, nil
}

// trial describes the clip that a render would make. An endless show keeps the
// first, since it only tells where the action is.
func (s Show) trial(ctx context.Context, o frames.Options) (frames.Info, error) {
	if known := s.memory.trial.Load(); known != nil {
		return *known, nil
	}
	if o.Cell == 0 {
		o.Gap = nil // it may not fit
	}
	if o.Camera == frames.CameraFollow && !s.Card {
		o.Camera = frames.CameraFit // which says how large the action is
	}
	clip, err := s.Plan(ctx, s.Seed, o)
	info := clip.Info()
	if err == nil && s.endless(info) {
		s.memory.trial.Store(&info)
	}
	return info, err
}

// cell returns the pixels along the side of a cell, or 0 to let the picture
// shrink. A terminal has so few pixels that it is better to lose the edges of
// the action than to merge cells, as long as the seed itself fits.
func (s Show) cell(size image.Point, trial frames.Info) int {
	view := trial.View.Size()
	switch {
	case s.Options.Camera == frames.CameraAll && s.endless(trial):
		return 0 // there is no telling how far it spreads
	case view.X <= size.X && view.Y <= size.Y:
		// Rounding allows for cells that the edges cut.
		return min((size.X+view.X/2)/view.X, (size.Y+view.Y/2)/view.Y, largestCell)
	case s.Card || !s.Options.View.Empty() || s.Options.Camera == frames.CameraAll || s.shrinkage(size) > 1:
		return 0
	}
	return 1
}

// shrinkage returns how many cells must share the side of a pixel for the seed
// to fit.
func (s Show) shrinkage(size image.Point) int {
	return max((s.bounds.Dx()+size.X-1)/size.X, (s.bounds.Dy()+size.Y-1)/size.Y, 1)
}

// steadyView returns the cells that fill the canvas, as near to the middle of
// the action as leaves the seed in view.
func (s Show) steadyView(o frames.Options, action image.Rectangle) image.Rectangle {
	size := o.Size.Mul(s.shrinkage(o.Size))
	if o.Cell > 0 {
		size = image.Pt(max(o.Size.X/o.Cell, 1), max(o.Size.Y/o.Cell, 1))
	}
	corner := action.Min.Add(action.Size().Sub(size).Div(2))
	if o.Start == 0 && !s.bounds.Empty() && !action.Inset(1).In(image.Rectangle{corner, corner.Add(size)}) {
		corner.X = keep(corner.X, size.X, s.bounds.Min.X, s.bounds.Max.X)
		corner.Y = keep(corner.Y, size.Y, s.bounds.Min.Y, s.bounds.Max.Y)
	}
	return image.Rectangle{corner, corner.Add(size)}
}

// keep moves a stretch of the given length from start just far enough to hold
// low to high, with a quarter of the spare room on either side.
func keep(start, length, low, high int) int {
	spare := length - (high - low)
	if spare <= 0 {
		return low - spare/2
	}
	return min(max(start, low-spare+spare/4), low-spare/4)
}
