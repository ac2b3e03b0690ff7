package frames

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/liferender/liferender/internal/paint"
)

// An economy is what a clip gives up to be smaller. The zero value is nothing.
type economy struct {
	quality int     // of video, if not 0
	trail   int     // generations taken off the default
	bands   int     // the most age colours, if not 0
	plain   bool    // square cells
	shrink  float64 // the share taken off the cell size
	takes   int     // the most takes, if not 0
}

// cap returns takes, or fewer if the economy demands it.
func (e economy) cap(takes int) int { return min(takes, cmp.Or(e.takes, takes)) }

// A ladder is ever greater economies, from those that are least missed. Each
// rung keeps those above it.
type ladder struct {
	rungs []economy
	full  *Clip // with no economy
}

// less is how much of the cell size or the takes one rung leaves.
const less = 0.88

// ladder returns the economies in what the options leave open.
func (d *director) ladder(full *Clip) []economy {
	o, l := &d.o, ladder{[]economy{{}}, full}
	for _, quality := range []int{65, 55, 45, 35} {
		l.add(o.Quality == 0 && o.makes(lossy), func(e *economy) { e.quality = quality })
	}
	// Under a glow the bytes are in the glow, and plainer cells save next to none.
	if o.Glow == 0 {
		l.simplify()
	}

	resizable := o.Cell == 0 && o.Size == image.Point{} && d.limits.canvas == image.Point{}
	// With a fixed step, a loop or a card has no takes to spare.
	thinnable := !o.hasLength() && (o.Step == 0 || d.story.loop == nil && d.story.card == nil)
	// Neither goes all the way while the other has much left to give.
	floors := []struct{ width, takes int }{{560, 80}, {320, 48}, {96, 3}}
	if cmp.Or(o.MaxSize, d.limits.bytes) > 0 {
		floors = floors[1:] // a small file was asked for, so a small picture is expected
	}
	for _, floor := range floors {
		if resizable && (floor.width >= labelledWidth || full.look.Labels.Height == 0) {
			l.shrink(floor.width)
		}
		for thinnable && float64(l.last().cap(full.line.Takes))*less >= float64(floor.takes) {
			l.add(true, func(e *economy) { e.takes = int(float64(e.cap(full.line.Takes)) * less) })
		}
	}
	return l.rungs
}

func (l *ladder) last() economy { return l.rungs[len(l.rungs)-1] }

// add makes a rung of a change, if that is open to us.
func (l *ladder) add(open bool, change func(*economy)) {
	if e := l.last(); open {
		change(&e)
		l.rungs = append(l.rungs, e)
	}
}

// simplify gives up trails and age colours in turn, and then round corners.
func (l *ladder) simplify() {
	o, look := &l.full.o, &l.full.look
	for _, step := range []struct{ trail, bands int }{{defaultTrail / 2, 12}, {defaultTrail - 1, 6}, {defaultTrail, 3}} {
		l.add(o.Trail == nil && look.Trail > 0, func(e *economy) { e.trail = step.trail })
		l.add(o.MaxAge == 0, func(e *economy) { e.bands = step.bands })
	}
	l.add(o.Shape == 0 && look.Shape != paint.Square, func(e *economy) { e.plain = true })
}

// shrink makes cells smaller for as long as the canvas keeps the given width.
func (l *ladder) shrink(width int) {
	c := l.full
	// Cells are whole pixels while they can be, so the canvas shrinks in jumps.
	dot := func(shrink float64) float64 {
		exact := c.view.Dot * (1 - shrink)
		if exact < 1 || c.view.Span > 1 || c.look.Zooms {
			return exact
		}
		return math.Floor(exact)
	}
	gap := float64(or(c.o.Gap, 0))
	for next := l.last().shrink; ; {
		next = 1 - (1-next)*less
		if float64(c.size.X)*dot(next)/c.view.Dot < float64(width) || gap > 0 && dot(next) < gap+2 {
			return
		}
		l.add(dot(next) < dot(l.last().shrink), func(e *economy) { e.shrink = next })
	}
}

// givenUp lists what small lacks of full.
func givenUp(full, small *Clip) string {
	var lost []string
	note := func(changed bool, format string, args ...any) {
		if changed {
			lost = append(lost, fmt.Sprintf(format, args...))
		}
	}
	a, b, from, to := full.look, small.look, full.scene.Size(), small.scene.Size()
	note(small.o.Quality != full.o.Quality, "quality %d", small.o.Quality)
	note(b.Trail != a.Trail, "trail %d instead of %d", b.Trail, a.Trail)
	note(b.Bands != a.Bands, "%d age colours instead of %d", b.Bands, cmp.Or(a.Bands, a.MaxAge))
	note(b.Shape != a.Shape, "square cells")
	note(to != from, "%dx%d instead of %dx%d", to.X, to.Y, from.X, from.Y)
	note(small.shots != full.shots, "%d frames instead of %d", small.shots, full.shots)
	return strings.Join(lost, ", ")
}
