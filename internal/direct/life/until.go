package life

import (
	"cmp"
	"math"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/clock"
)

// fitted returns the pacing of a run that has both a last generation and a length.
func (r *run) fitted() pace.Plan {
	o := &r.o
	strides := r.length
	if o.Step > 0 {
		strides = (r.length-1)/int64(o.Step) + 1
	}
	p := r.pacer().Lay(cmp.Or(o.Step, 1), o.Frames, 0, pace.Pauses{})
	r.pacer().Fill(&p)
	// Another rate is better than steps, or stays, of uneven length.
	if share := float64(strides+1) / float64(p.Line.Takes); o.Duration > 0 && o.FPS == 0 && o.Target.FPS == 0 && o.Target.Frames == 0 && r.calm == 0 &&
		(share < 1 && o.Makes(format.Timed) || share > 1 && share*p.Rate.PerSecond() <= min(r.pacer().Fastest(), 50)) {
		o.FPS = max(share*p.Rate.PerSecond()*1.01, 10)
		p = r.pacer().Lay(p.Step, 0, 0, pace.Pauses{})
		r.pacer().Fill(&p)
		o.FPS = 0
	}
	room := p.Line.Takes
	if room > script.MaxFrames {
		return p // refused by the caller
	}
	if strides < int64(room) {
		stretch(&p, int(strides)+1)
		return p
	}
	marks := []clock.Mark{{}, {Tick: max(room-1, 1), Generation: r.length}}
	p.Step, p.Listed = 1, clock.Generations(clock.Clock{Marks: marks}.Times(), marks, nil)
	for i := 0; i < len(p.Listed) && o.Strip != option.NoStrip; i++ { // where nothing can strobe
		p.Listed[i] = int64(math.Round(float64(r.length) * float64(i) / float64(marks[1].Tick)))
	}
	if room == 1 {
		p.Listed = p.Listed[1:]
	}
	return p
}

// stretch gives p fewer takes, each of which stays for its share of the ticks.
func stretch(p *pace.Plan, takes int) {
	room, entries := p.Line.Takes, max(1+p.Line.Tween, p.Line.Stay)
	p.Line.Takes, p.Line.Stays = takes, make([]int, takes)
	for i := range takes {
		p.Line.Stays[i] = (room*(i+1)/takes - room*i/takes) * entries
	}
	p.Line.Stays[takes-1] -= p.Line.Tween
	p.Line.Hold, p.Line.HoldEnd = max(p.Line.Hold-1, 0)+p.Line.Stays[0]-p.Line.Tween, max(p.Line.HoldEnd-1, 0)+p.Line.Stays[takes-1]
	// A ramp lengthens the takes that it slows, and here they are all slow already.
	p.Line.Ramp = 0
}
