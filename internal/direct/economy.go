package direct

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
)

// An Economy is what a clip gives up to be smaller. The zero value is nothing.
type Economy struct {
	quality int     // of video, if not 0
	trail   int     // generations taken off the default
	bands   int     // the most age colours, if not 0
	plain   bool    // square cells
	halo    float64 // the share taken off the reach of light
	shrink  float64 // the share taken off the cell size
	takes   int     // the most takes, if not 0
}

// cap returns takes, or fewer if the economy demands it.
func (e Economy) cap(takes int) int { return min(takes, cmp.Or(e.takes, takes)) }

// A ladder is ever greater economies, from those that are least missed. Each
// rung keeps those above it.
type ladder struct {
	rungs []Economy
	o     *Options
	full  *script.Script // with no economy
	fine  bool
}

// less is how much of the cell size or the takes one rung leaves.
const less = 0.88

// SizeLimit returns the most bytes in a file of format f, or 0; and whether a
// larger file is an error, rather than just a pity.
func (d *Director) SizeLimit(f format.Format) (limit int64, strict bool) {
	o := &d.o
	if limit = cmp.Or(o.MaxSize, o.Target.bytes(f)); limit > 0 && f.Is(format.Sized) {
		return limit, true
	}
	if f != format.GIF || o.hasLength() || o.Loop || o.Cell > 0 || o.Size != (image.Point{}) {
		return 0, false
	}
	return d.story.terms().bytes, false
}

// Economies returns ever greater savings in what the options leave open. The
// first is none.
func (d *Director) Economies() []Economy {
	o, full := &d.o, d.Full
	l := ladder{[]Economy{{}}, o, full, d.story.terms().fine}
	for _, quality := range []int{65, 55, 45, 35} {
		l.add(o.Quality == 0 && o.makes(format.ByFFmpeg), func(e *Economy) { e.quality = quality })
	}
	// Where there is light the bytes are in the light, and plainer cells save next to none.
	switch light := full.Look.Light; {
	case light != nil && light.Period > 0: // and it costs most when it moves
		l.add(true, func(e *Economy) { e.halo = 0.4 })
		l.add(true, func(e *Economy) { e.halo = 0.7 })
	case light != nil:
		l.add(o.Trail == nil && full.Look.Trail > 0, func(e *Economy) { e.trail = defaultTrail / 2 })
		l.add(true, func(e *Economy) { e.halo = 0.4 })
		l.add(o.Trail == nil && full.Look.Trail > 0 && !full.Look.Sparks, func(e *Economy) { e.trail = defaultTrail })
	case o.Glow == 0:
		l.simplify()
	}

	resizable := o.Cell == 0 && o.canvas() == image.Point{}
	thinnable := !o.hasLength() && (o.Step == 0 || !d.story.terms().mustFinish)
	// Neither goes all the way while the other has much left to give.
	floors := []struct{ width, takes int }{{560, 80}, {320, 48}, {96, 3}}
	if cmp.Or(o.MaxSize, d.o.Target.Bytes) > 0 {
		floors = floors[1:] // a small file was asked for, so a small picture is expected
	}
	for _, floor := range floors {
		if resizable && (floor.width >= labelledWidth || full.Look.Bar.Height == 0) {
			l.shrink(floor.width)
		}
		for thinnable && float64(l.last().cap(full.Timeline.Takes))*less >= float64(floor.takes) {
			l.add(true, func(e *Economy) { e.takes = int(float64(e.cap(full.Timeline.Takes)) * less) })
		}
	}
	return l.rungs
}

func (l *ladder) last() Economy { return l.rungs[len(l.rungs)-1] }

// add makes a rung of a change, if that is open to us.
func (l *ladder) add(open bool, change func(*Economy)) {
	if e := l.last(); open {
		change(&e)
		l.rungs = append(l.rungs, e)
	}
}

// simplify gives up trails and age colours in turn, and then round corners.
func (l *ladder) simplify() {
	o, look := l.o, &l.full.Look
	for _, step := range []struct{ trail, bands int }{{defaultTrail / 2, 12}, {defaultTrail - 1, 6}, {defaultTrail, 3}} {
		l.add(o.Trail == nil && look.Trail > 0, func(e *Economy) { e.trail = step.trail })
		l.add(o.MaxAge == 0, func(e *Economy) { e.bands = step.bands })
	}
	l.add(o.Shape == nil && look.Shape != script.Square, func(e *Economy) { e.plain = true })
}

// shrink makes cells smaller for as long as the canvas keeps the given width.
func (l *ladder) shrink(width int) {
	look, view := &l.full.Look, l.full.Camera(0)
	// Cells are whole pixels while they can be, so the canvas shrinks in jumps.
	cell := func(shrink float64) float64 {
		exact := view.Pixels * (1 - shrink)
		if exact < 1 || view.Bin > 1 || look.Zooms || l.fine {
			return exact
		}
		return math.Floor(exact)
	}
	gap := float64(or(l.o.Gap, 0))
	for next := l.last().shrink; ; {
		next = 1 - (1-next)*less
		if float64(look.Stage.X)*cell(next)/view.Pixels < float64(width) || gap > 0 && cell(next) < gap+2 {
			return
		}
		l.add(cell(next) < cell(l.last().shrink), func(e *Economy) { e.shrink = next })
	}
}

// GivenUp lists what small lacks of full.
func GivenUp(full, small *script.Script) string {
	var lost []string
	note := func(changed bool, format string, args ...any) {
		if changed {
			lost = append(lost, fmt.Sprintf(format, args...))
		}
	}
	a, b, from, to := full.Look, small.Look, full.Size(), small.Size()
	note(small.Playback.Quality != full.Playback.Quality, "quality %d", small.Playback.Quality)
	note(b.Trail != a.Trail, "trail %d instead of %d", b.Trail, a.Trail)
	note(b.Bands != a.Bands, "%d age colours instead of %d", b.Bands, cmp.Or(a.Bands, a.MaxAge))
	note(b.Light != nil && b.Light.Reach != a.Light.Reach, "a narrower halo")
	note(b.Shape != a.Shape, "square cells")
	note(to != from, "%dx%d instead of %dx%d", to.X, to.Y, from.X, from.Y)
	note(small.Shots != full.Shots, "%d frames instead of %d", small.Shots, full.Shots)
	return strings.Join(lost, ", ")
}
