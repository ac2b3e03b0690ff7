package card

import (
	"image"
	"math"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// reveal makes a run start close to its first two gliders, and slowly, and then pull back
// and gain speed. It returns its ticks, and the pose of what appears once the camera rests.
func (w *writing) reveal(run *script.Run, rate codec.Rate) (int, func(int, timeline.Entry) script.Pose) {
	const (
		closeTime, pullTime, appearTime = 1800 * time.Millisecond, 3200 * time.Millisecond, 600 * time.Millisecond
		// It opens on so many cells, so many generations before they meet, at so many a second.
		closeCells, before, slowPace = 24, 18, 16
	)
	usual := run.Moments()
	rest := len(usual) - 1
	for rest > 0 && usual[rest-1].Generation >= int64(w.built.Stands[0]) {
		rest--
	}
	closeTicks, pull := pace.Ticks(closeTime, rate), max(pace.Ticks(pullTime, rate), 1)
	flight := closeTicks + pull + rest/3
	if w.o.HasLength() || w.o.Target.Brief() { // the opening has to fit the time that the first flight had
		closeTicks, pull, flight = rest/4, max(rest/2, 1), rest
	}
	out := func(tick int) float64 {
		t := min(max(float64(tick-closeTicks)/float64(pull), 0), 1)
		return t * t * (3 - 2*t)
	}
	// Speed is added as the camera pulls back, just enough to finish the greeting in time.
	first, slow, gained := float64(w.built.Contact-before), slowPace/rate.PerSecond(), make([]float64, flight+1)
	for tick := range flight {
		gained[tick+1] = gained[tick] + out(tick)*out(tick)
	}
	length := float64(usual[rest].Generation) - first
	slow = min(slow, length/float64(max(flight, 1)))
	var moments []script.Moment
	for tick := range flight {
		moments = append(moments, script.Moment{Generation: int64(first + slow*float64(tick) + (length-slow*float64(flight))*gained[tick]/max(gained[flight], 1e-9))})
	}
	moments = append(moments, usual[rest:]...)

	wide, middle := w.view, script.PointAt(w.stage.Size().Div(2))
	x, y := wide.Centre(image.Rectangle{w.built.Spot, w.built.Spot.Add(image.Pt(2, 2))})
	closest := max(float64(w.shorterSide())/closeCells/wide.Scale(), 1)
	run.Fixed, run.Look.Zooms, run.Look.Uneven, run.Look.Dot = false, true, false, 1.5
	run.Record(moments, func(tick float64) camera.View {
		t := out(int(tick))
		if t == 1 || flight == 0 {
			return wide
		}
		// The spot slides from the middle to its own place as the cells around it shrink.
		zoom, v := math.Pow(closest, 1-t), wide
		v.X, v.Y = middle.X+t*(x-middle.X)+(wide.X-x)*zoom, middle.Y+t*(y-middle.Y)+(wide.Y-y)*zoom
		v.Pixels, v.Bin, v.Free = wide.Scale()*zoom, 1, true
		return v.Binned()
	})
	w.mask = nil // it belongs to the last view
	return len(moments), func(tick int, _ timeline.Entry) script.Pose {
		return script.Pose{Opacity: min(max(float64(tick-closeTicks-pull+1)/float64(max(min(pace.Ticks(appearTime, rate), len(moments)-closeTicks-pull), 1)), 0), 1)}
	}
}
