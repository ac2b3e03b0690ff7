package direct

import (
	"cmp"
	"image"
	"time"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/figure"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// Options are those of package frames, which documents and checks them.
type Options struct {
	Start, Until          int64
	Keys                  []Key
	Step, Frames, Plays   int
	Duration              time.Duration
	FPS                   float64
	Hold, HoldEnd, Ramp   *time.Duration
	Tween                 *int
	Loop, Reverse, Bounce bool

	Size   image.Point
	Cell   int
	View   image.Rectangle
	Margin *int
	Camera Camera

	Palette        palette.Palette
	ColorBy        ColorBy
	MaxAge         int
	AgeScale       *palette.Scale
	Trail, Gap     *int
	Shape          *script.Shape
	Grid           *bool
	Glow           float64
	Caption        string
	Counter        bool
	Labels         []figure.Label
	Counts, Rulers bool
	Strip          Strip
	Columns        int

	Formats format.Set // never empty
	Target  Target
	MaxSize int64
	Quality int
	Limits  engine.Limits
}

// A Camera is a way to choose the view. The numbers are those of frames.Camera.
type Camera int

// The cameras.
const (
	CameraFit Camera = iota
	CameraAll
	CameraFollow
	CameraReveal
	CameraAuto
)

// A ColorBy is what decides a cell's colour. The numbers are those of frames.ColorBy.
type ColorBy int

// What can decide it.
const (
	ByDefault ColorBy = iota
	ByAge
	ByLineage
	ByFate
	ByHeat
	ByState
)

func (o *Options) hasView() bool   { return o.View != image.Rectangle{} }
func (o *Options) hasLength() bool { return o.Frames > 0 || o.Duration > 0 || len(o.Keys) > 0 }

// length returns the time that is asked for, or 0.
func (o *Options) length() time.Duration {
	length := o.Duration
	for _, key := range o.Keys {
		length = max(length, key.Time)
	}
	return length
}

// annotated reports whether the clip is a diagram, whose view should stay put.
func (o *Options) annotated() bool {
	return len(o.Labels) > 0 || o.Rulers || o.Counts || o.ColorBy == ByFate || o.ColorBy == ByHeat
}

// frames reports whether the camera is to frame the action, or a board.
func (o *Options) frames() bool { return o.Camera == CameraFit || o.Camera == CameraAuto }

// makes reports whether any of the formats has one of the traits.
func (o *Options) makes(t format.Trait) bool { return o.Formats.Any(t) }

// canvas returns the size that is asked for. A zero side is free.
func (o *Options) canvas() image.Point { return cmp.Or(o.Size, o.Target.Canvas) }

// or returns *p, or fallback if p is nil.
func or[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}
