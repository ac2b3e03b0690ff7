package card

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A loop is the time that all the small worlds of a card share: a generation a take, and
// period of them until each is as it was.
type loop struct {
	*sheet
	pace.Timing
	e      direct.Economy
	line   timeline.Timeline
	period int
}

// looping returns the writer of a loop of about so many seconds, at so many generations in each.
func (s *sheet) looping(seconds, speed float64, write func(*loop) *script.Script) writer {
	return func(e direct.Economy) (*script.Script, error) {
		l, err := s.newLoop(seconds, speed, e)
		if err != nil {
			return nil, err
		}
		return write(l), nil
	}
}

func (s *sheet) newLoop(seconds, speed float64, e direct.Economy) (*loop, error) {
	// A shorter period has no room for a life, and a longer one only costs time.
	const leastPeriod, mostPeriod, slowest = 24, 600, 6.25
	o, pacer := &s.o, s.pacer()
	usual := int(seconds * speed)
	takes := min(e.Cap(usual), pacer.MostTakes(e, 0))
	if takes < usual { // fewer are shown more slowly, so that the card still lasts
		speed = max(min(pace.Even(float64(takes)/4.2), speed), slowest)
	}
	p := pacer.Lay(1, cmp.Or(o.Frames, takes), speed, pace.Pauses{})
	if p.Line.Loop = true; o.FPS > 0 && !o.HasLength() {
		p.Line.Takes = min(max(takes, int(4*p.Rate.PerSecond())/(1+p.Line.Tween)), pacer.MostTakes(e, 0))
	}
	pacer.Fill(&p)
	l := &loop{sheet: s, e: e, period: p.Line.Takes}
	if l.period < leastPeriod && o.HasLength() || l.period > mostPeriod {
		l.period = usual
		for n := mostPeriod; n >= 2*leastPeriod && p.Line.Takes > mostPeriod; n-- {
			if p.Line.Takes%n == 0 {
				l.period = n
			}
		}
	}
	if !o.Makes(format.Moving) && !o.HasLength() {
		p.Line = timeline.Timeline{Takes: 1}
	}
	var err error
	l.line = p.Line
	l.Timing, err = pacer.Timing(p, e)
	return l, err
}

// position returns how many generations into the period an entry is, after an offset.
func (l *loop) position(at timeline.Entry, offset int) float64 {
	return float64(whole.Mod(at.From-offset, l.period)) + at.Mix
}

// A cellStyle is how the cells of a small world look, where the options are silent.
type cellStyle struct {
	cell, gap int
	shape     script.Shape
	// live has one for each age, and dead those through which a trail goes.
	live, dead []script.CellInk
	trail      int
	matt       bool // it never glows
}

// stretched returns inks spread over n generations.
func stretched(inks []script.CellInk, n int) (all []script.CellInk) {
	for i := 0; i < n && len(inks) > 0; i++ {
		all = append(all, inks[i*len(inks)/n])
	}
	return all
}

// fading returns the inks of a trail in one colour, from one size and opacity down to another.
func fading(c color.NRGBA, steps int, size, opacity [2]float64) (all []script.CellInk) {
	for i := range steps {
		t := float64(i) / float64(max(steps-1, 1))
		c.A = uint8(0xff * (opacity[0] + t*(opacity[1]-opacity[0])))
		all = append(all, script.CellInk{Color: c, Size: size[0] + t*(size[1]-size[0])})
	}
	return all
}

// layer returns one that shows some generations in a box, with the cell 0,0 at a point of that.
func (l *loop) layer(generations []*cells.Set, box image.Rectangle, origin image.Point, style cellStyle) script.Layer {
	o := &l.o
	trail := option.Or(o.Trail, style.trail*(direct.DefaultTrail-l.e.Trail)/direct.DefaultTrail)
	if len(style.dead) == 0 {
		style.dead = fading(style.live[0].Color, 3, [2]float64{0.7, 0.3}, [2]float64{0.5, 0.2})
	}
	glow := o.Glow
	if style.matt {
		glow = 0
	} else if glow > 0 { // or the light would end at a line
		reach := 5 * max(style.cell, 8)
		box, origin = box.Inset(-reach), origin.Add(image.Pt(reach, reach))
	}
	look := script.Look{
		Coloring: script.Coloring{Palette: l.theme.palette, Live: stretched(style.live, cmp.Or(o.MaxAge, len(style.live))), Dead: stretched(style.dead, trail)},
		Stage:    box.Size(), Clear: true, Cell: style.cell, Gap: min(option.Or(o.Gap, style.gap), style.cell-1), Shape: cmp.Or(o.Shape, style.shape),
		Glow: glow, Blends: l.line.Tween > 0,
	}
	look.MaxAge, look.Trail = len(look.Live), len(look.Dead)
	if style.shape == script.Hexagon {
		look.Lattice = cells.Hexagons
	}
	view := camera.View{X: float64(origin.X), Y: float64(origin.Y), Pixels: float64(style.cell), Bin: 1, Lattice: look.Lattice}
	// It starts some laps in, when ages repeat too.
	start := int64((look.History()/len(generations) + 1) * len(generations))
	return script.Layer{Box: box, Content: &script.Life{Run: &script.Run{
		Seed: &pattern.Pattern{Cells: cells.FieldOf(generations[0]), Source: "card"}, World: engine.Looping(generations),
		Timeline: l.line, Generation: func(take int) int64 { return start + int64(take) },
		Camera: camera.Fixed(view), Fixed: true, Subject: func(int) image.Rectangle { return view.Cells(box.Size()) }, Look: look,
	}}}
}

// grid returns a box of whole cells that covers r, with its middle where r has its own, and their number.
func (s *sheet) grid(r image.Rectangle, cell int) (image.Rectangle, image.Point, error) {
	const mostCells = 1 << 18
	count := image.Pt((r.Dx()/cell+1)|1, (r.Dy()/cell+1)|1)
	if count.X*count.Y > mostCells {
		return r, count, (fault.Usage | fault.TooLarge).Errorf("cell", "%d is too small for this %s card, which holds %d cells", cell, s.style.name, mostCells)
	}
	return layout.Centred(count.Mul(cell), r), count, nil
}

// clearOf returns a mask of the stage that keeps cells away from some boxes, and from their halos.
func (s *sheet) clearOf(boxes []image.Rectangle, margin, fade float64) *image.Alpha {
	boxes = slices.Clone(boxes)
	for i := range boxes {
		boxes[i] = boxes[i].Inset(-s.pixels(margin))
	}
	return layout.Near(boxes, s.pixels(fade), s.stage, true)
}

// scriptOf returns that of a card whose words lie over some worlds. common is true if
// those are the same whatever the words of a set.
func (l *loop) scriptOf(worlds, words []script.Layer, what string, common bool) *script.Script {
	scene := script.Scene{Ticks: l.Ticks, Layers: slices.Concat(worlds, words)}
	whole := l.script(l.Timing, fmt.Sprintf("%s, in a loop of %d generations", what, l.period), l.line.Takes%l.period == 0, scene)
	whole.Notes.AddIf(!whole.Loops && l.line.Takes > 1 && !l.o.InFilm, "that length is no whole number of loops of %d generations, so the card jumps as it starts again", l.period)
	whole.Notes.AddIf(l.o.AgeScale != nil, "this %s card has no use for --age-scale", l.style.name)
	whole.Notes.AddIf(l.o.Glow > 0 && l.Style == Photo, "this %s card has no use for --glow", l.style.name)
	// Emoji would need colours that the others of a set have not.
	whole.Common = common && !slices.ContainsFunc(words, func(layer script.Layer) bool {
		t, ok := layer.Content.(*script.Type)
		return ok && slices.ContainsFunc(t.Lines, func(line script.Line) bool { return line.HasEmoji() })
	})
	return whole
}

func distance(p image.Point, r image.Rectangle) float64 {
	return math.Hypot(float64(max(r.Min.X-p.X, p.X-r.Max.X, 0)), float64(max(r.Min.Y-p.Y, p.Y-r.Max.Y, 0)))
}
