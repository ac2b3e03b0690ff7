package life

import (
	"cmp"
	"image"
	"math"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// A run that would leave one fixed view nearly empty for long has several. The camera
// rests on each, and moves quickly to the next: a GIF pays for every
// frame that moves.
const (
	moveTime, leastRest = 600 * time.Millisecond, 1800 * time.Millisecond
	// Cells of so many pixels are large enough, and larger ones are not worth a move.
	ampleCell = 14
	closeCell = 32
	// A move must make cells this much larger, as a logarithm, over the whole clip.
	moveCost = 0.07
)

// A rest is the last of the best series of them up to some sighting.
type rest struct {
	from  int // a sighting
	view  camera.View
	merit float64
}

// rests returns a camera that shows a run better than the fixed view of s, and the
// views on which it rests; or nil.
func (r *run) rests(s *Draft, f camera.Framing, moments []script.Moment) (camera.Camera, []camera.View) {
	if len(r.sightings) < 3 || r.o.Reverse || r.o.Bounce || s.Camera(0).Scale() > ampleCell*2/3 {
		return nil, nil
	}
	move, least := pace.Ticks(moveTime, s.Rate), pace.Ticks(leastRest, s.Rate)
	at := make([]int, len(r.sightings)) // their ticks
	for i, seen := range r.sightings {
		at[i], _ = slices.BinarySearchFunc(moments, r.o.Start+seen.Generation, func(m script.Moment, g int64) int { return cmp.Compare(m.Generation, g) })
	}
	last := len(at) - 1
	at[last], f.Stage = len(moments), s.Look.Stage
	merit := func(v camera.View, ticks int) float64 {
		return math.Log(min(v.Scale(), ampleCell))*float64(ticks)/float64(len(moments)) - moveCost
	}
	best := make([]*rest, len(at))
	best[0], best[last] = new(rest), &rest{0, r.pageView, merit(r.pageView, len(moments))}
	for to := 1; to <= last; to++ {
		var subject image.Rectangle
		for from := to; from >= 0; from-- {
			if subject = subject.Union(r.sightings[from].Living); best[from] == nil || at[to]-at[from] < least {
				continue
			}
			r.frameFound(&f, subject)
			_, view := f.Frame()
			if m := best[from].merit + merit(view, at[to]-at[from]); best[to] == nil || m > best[to].merit+1e-9 {
				best[to] = &rest{from, view, m}
			}
		}
	}
	views, arrivals := []camera.View{best[last].view}, []int(nil)
	for i := best[last].from; i > 0; i = best[i].from {
		views, arrivals = slices.Insert(views, 0, best[i].view), slices.Insert(arrivals, 0, at[i]+move/2)
	}
	// The first frame is the thumbnail, so a small seed has a close-up while it is held.
	r.frameFound(&f, r.survey.Page.Inset(-2))
	if _, near := f.Frame(); s.Timeline.Hold > move/2 && near.Scale() >= 2*views[0].Scale() {
		if near.Pixels > closeCell {
			f.Cell = closeCell
			_, near = f.Frame()
		}
		views, arrivals = slices.Insert(views, 0, near), slices.Insert(arrivals, 0, s.Timeline.Hold+move*2/3)
	}
	if arrivals == nil {
		return nil, nil
	}
	return camera.Staged(views, arrivals, move, s.Look.Stage), views
}
