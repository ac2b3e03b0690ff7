// Package option has the groups of settings from which each kind of clip takes what it
// uses. Package frames documents and checks them.
package option

import (
	"cmp"
	"image"
	"image/color"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/palette"
)

// A Clip has all the groups.
type Clip struct {
	Time
	Framing
	Look
	Marks
	Tiles
	Output
	Decor Decor
}

// Time is which generations show, and for how long.
type Time struct {
	Start, Until          int64
	Keys                  []Key
	Step, Frames, Plays   int
	Duration              time.Duration
	FPS                   float64
	Hold, HoldEnd, Ramp   *time.Duration
	Tween                 *int
	Loop, Reverse, Bounce bool
	Endless               bool
	// InFilm is true for a shot. Shot is then for how long it shows, at a pace that is still to be chosen.
	InFilm bool
	Shot   time.Duration
	// Entry is for how long the transition into it hides its start.
	Entry time.Duration
}

// A Key is the generation or the view of one frame.
type Key struct {
	Time       time.Duration
	Generation *int64
	View       image.Rectangle
	All, Fit   bool
}

// HasLength reports whether that is given.
func (t *Time) HasLength() bool { return t.Frames > 0 || t.Duration > 0 || len(t.Keys) > 0 }

// Length returns the time that is asked for, or 0.
func (t *Time) Length() time.Duration {
	length := t.Duration
	for _, key := range t.Keys {
		length = max(length, key.Time)
	}
	return length
}

// Framing is which cells show, and how large.
type Framing struct {
	Cell   int
	View   image.Rectangle
	Margin *int
	Camera Camera
}

// HasView reports whether that is given.
func (f *Framing) HasView() bool { return f.View != image.Rectangle{} }

// FitsAction reports whether the camera is to frame the action, or a board.
func (f *Framing) FitsAction() bool { return f.Camera == CameraFit || f.Camera == CameraAuto }

// Look is how cells are drawn.
type Look struct {
	Palette    palette.Palette
	ColorBy    ColorBy
	MaxAge     int
	AgeScale   *palette.Scale
	Trail, Gap *int
	Shape      script.Shape // 0 to choose
	Grid       *bool
	Glow       float64
	// Clear is true if other layers take the place of the palette's background.
	Clear bool
}

// HasPalette reports whether one was chosen, apart from its background.
func (l *Look) HasPalette() bool { return l.Palette.WithBackground(nil) != palette.Palette{} }

// CheckGap refuses one that is too wide for cells of so many pixels.
func (l *Look) CheckGap(cell int) error {
	if gap := Or(l.Gap, 0); gap > 0 && gap >= cell {
		return fault.Errorf("gap", "%d leaves nothing of cells that are %d px here; lower it, or set --cell", gap, cell)
	}
	return nil
}

// NoteSmallCells adds what those of a look have no room for.
func (l *Look) NoteSmallCells(got *script.Look, notes *script.Notes) {
	notes.AddIf(Or(l.Grid, false) && !got.Grid, "the cells are too small for --grid, so there is none")
	notes.AddIf(l.Shape > script.Square && got.Lattice == cells.Squares && !got.Zooms && got.Cell-got.Gap < script.ShapeFrom, "the cells are too small for --shape, so they are square")
}

// Marks are what tells of the cells.
type Marks struct {
	Caption        string
	Counter, Graph bool
	Labels         []marks.Label
	Counts, Rulers bool
	Font           *font.Font
}

// NumbersCells reports whether readers are meant to tell one cell from the next.
func (m *Marks) NumbersCells() bool { return m.Counts || m.Rulers }

// Tiles is how panels, or the frames of a strip, lie on the canvas.
type Tiles struct {
	Strip   Strip
	Columns int
}

// Decor is what lies behind and over the cells.
type Decor struct {
	Gradient         []color.NRGBA
	Background, Logo image.Image
	Titles           []Title
	Ink              color.NRGBA // clear to choose
	Font             *font.Font
	// Corner is the size of a film's logo, which lies over the shot.
	Corner image.Point
}

// A Title is words over the picture, from one time to another. A To of 0 is the end.
type Title struct {
	Text     string
	At       Place
	From, To time.Duration
}

// Output is what the clip is for, and what it may use.
type Output struct {
	Size    image.Point
	Formats format.Set // never empty
	Target  target.Target
	MaxSize int64
	Quality int
	Limits  engine.Limits
	// Aside is the room that titles and a logo take from the cells.
	Aside Margins
	// Still is true if formats that can move are to have one picture.
	Still bool
}

// Makes reports whether any of the formats has one of the traits.
func (o *Output) Makes(t format.Trait) bool {
	if o.Still {
		t &^= format.Moving
	}
	return o.Formats.Any(t)
}

// WholeCanvas returns the size that is asked for. A zero side is free.
func (o *Output) WholeCanvas() image.Point { return cmp.Or(o.Size, o.Target.Canvas) }

// Canvas returns the part of that which titles leave.
func (o *Output) Canvas() image.Point { return o.narrowed(o.WholeCanvas()) }

// Most returns the largest such part that we choose.
func (o *Output) Most() image.Point { return o.narrowed(o.Target.Largest()) }

func (o *Output) narrowed(size image.Point) image.Point {
	return size.Sub(image.Pt(int((o.Aside.Left+o.Aside.Right)*float64(size.X))&^1, int((o.Aside.Top+o.Aside.Bottom)*float64(size.Y))&^1))
}

// Or returns *p, or fallback if p is nil.
func Or[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

// Margins are shares of the width or the height of a canvas.
type Margins struct{ Left, Right, Top, Bottom float64 }
