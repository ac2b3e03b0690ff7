package direct

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/clock"
	"github.com/liferender/liferender/internal/survey/fate"
)

// fitted returns the pacing of a run that has both a last generation and a length.
func (r *run) fitted() pacing {
	o := &r.o
	strides := r.length
	if o.Step > 0 {
		strides = (r.length-1)/int64(o.Step) + 1
	}
	p := r.lay(cmp.Or(o.Step, 1), o.Frames, 0, pauses{})
	r.fill(&p)
	// Another rate is better than steps, or stays, of uneven length.
	if share := float64(strides+1) / float64(p.line.Takes); o.Duration > 0 && o.FPS == 0 && o.Target.FPS == 0 && o.Target.Frames == 0 &&
		(share < 1 && o.makes(format.Timed) || share > 1 && share*p.rate.PerSecond() <= min(r.fastest(), 50)) {
		o.FPS = max(share*p.rate.PerSecond()*1.01, 10)
		p = r.lay(p.step, 0, 0, pauses{})
		r.fill(&p)
		o.FPS = 0
	}
	room := p.line.Takes
	if room > script.MaxFrames {
		return p // refused by the caller
	}
	if strides < int64(room) {
		// Each take stays for its share of the ticks.
		takes, shots := int(strides)+1, 1+p.line.Tween
		p.line.Takes, p.line.Stays = takes, make([]int, takes)
		for i := range takes {
			p.line.Stays[i] = (room*(i+1)/takes - room*i/takes) * shots
		}
		p.line.Stays[takes-1] -= shots - 1
		p.line.Hold, p.line.HoldEnd = max(p.line.Hold-1, 0)+p.line.Stays[0]-shots+1, max(p.line.HoldEnd-1, 0)+p.line.Stays[takes-1]
		// A ramp lengthens the takes that it slows, and here they are all slow already.
		p.line.Ramp = 0
		return p
	}
	marks := []clock.Mark{{}, {Tick: max(room-1, 1), Generation: r.length}}
	p.step, p.listed = 1, clock.Generations(clock.Clock{Marks: marks}.Times(), marks, nil)
	for i := 0; i < len(p.listed) && o.Strip != NoStrip; i++ { // where nothing can strobe
		p.listed[i] = int64(math.Round(float64(r.length) * float64(i) / float64(marks[1].Tick)))
	}
	if room == 1 {
		p.listed = p.listed[1:]
	}
	return p
}

// emptyNote returns a note if a run of a given duration is over for most of it.
func (r *run) emptyNote(ctx context.Context, s *script.Script) (string, error) {
	half := (s.Generation(s.Timeline.Takes-1) - r.o.Start) / 2
	if r.o.Duration == 0 || r.o.Until > 0 || half < 2 {
		return "", nil
	}
	// A little work will do: what is large is seldom over so soon.
	const work = 200_000
	f, err := r.survey.Fate(ctx, fate.Budget{Generations: min(half*3/2+8, casualBudget.Generations), Work: work, StopAtGrowth: true})
	over := f.Kind == fate.Dies || f.Kind != fate.Undecided && f.Kind != fate.Spaceship && f.Period <= 2
	if err != nil || !over || f.At == 0 || f.At > half {
		return "", err
	}
	return fmt.Sprintf("it %s, which leaves most of the clip empty or still; --until %d fits the run to the duration", r.describe(f), r.o.Start+f.At), nil
}
