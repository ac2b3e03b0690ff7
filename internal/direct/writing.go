package direct

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
)

// A writing is a card whose messages gliders write. Its takes are of two kinds:
// a flight in long steps, and then a rest on the message, in which any twinklers
// go on a generation at a time.
type writing struct {
	*greeting
	// tail is for how many generations a message may still change its look.
	tail int
}

const (
	// sparkTail is in generations, of which a glider takes four for a cell.
	sparkTail = 24
	// twinkleTime is how long a phase of a twinkler lasts.
	twinkleTime = 200 * time.Millisecond
	// mostTwinkles is the most takes in a rest.
	mostTwinkles = 60
)

func newWriting(ctx context.Context, g *greeting) (story, error) {
	w := &writing{g, min(max(or(g.o.Trail, sparkTail), g.o.MaxAge), 100)}
	for apart := 1.0; ; apart *= 1.25 {
		g.lay(card.Grain{Pitch: card.WritePitch, Size: 2, Twinkles: true}, apart)
		rest := w.tail
		if g.Occasion != nil {
			rest += mostTwinkles
		}
		built, err := card.Write(ctx, g.page, g.seen(), rest)
		if errors.Is(err, card.ErrBlocked) && apart < 100 {
			continue
		}
		if err != nil {
			return nil, err
		}
		return w, g.adopt(ctx, built, rule.Board{})
	}
}

// A flight is the generations that lead to a message at rest.
type flight struct {
	from, to int
	rest     int // ticks
	twinkles int // takes of the rest, at least 1
}

func (w *writing) write(ctx context.Context, e Economy) (*script.Script, error) {
	p := w.setup.lay(1, 0, briskPace, w.pauses(pauses{}))
	if len(w.built.Stands) == 1 {
		w.closeWithWipe(&p)
	}
	generations, err := w.pace(&p, e)
	if err != nil {
		return nil, err
	}
	s, err := w.begin(p, e)
	if err != nil {
		return nil, err
	}
	s.Generation = func(take int) int64 { return int64(generations[min(take, len(generations)-1)]) }
	gliders := 2 * w.page.Dots()
	if len(w.built.Stands) > 1 {
		gliders = 3*w.page.Dots() + 2*w.page.Messages[0].Dots()
	}
	if len(w.built.Stands) > 1 && !w.o.makes(format.Moving) {
		w.notes = []string{"a still shows only the first message, not those of --then"}
	}
	s.Summary = summary(s, "") + fmt.Sprintf("; written by %d gliders", gliders)
	return s, w.finish(s, e, cardLook{trail: sparkTail, sparks: true})
}

// flights returns one for each message. With several, the clip starts at the rest
// of the first, so that one's flight comes last.
func (w *writing) flights(p *pacing) (all []flight) {
	stands, period := w.built.Stands, w.page.Period()
	for i := range max(len(stands)-1, 1) {
		f := flight{rest: ticks(or(w.o.Hold, w.pauses(pauses{hold: w.reading(i)}).hold), p.rate), twinkles: 1}
		if period > 1 && f.rest > 0 {
			// A small file has few frames to spare.
			most := min(mostTwinkles, cmp.Or(w.o.Target.Frames, usualFrames)/4/len(stands))
			f.twinkles = max(min(f.rest/max(ticks(twinkleTime, p.rate), 1+p.line.Tween), most), 1)
		}
		all = append(all, f)
	}
	for i := range all {
		all[i].to = stands[i] + w.tail
	}
	if len(stands) == 1 {
		all[0].from = min(sparkTail, w.built.Contact) // the first gliders have tails by then
		return all
	}
	all[0].to = stands[len(stands)-1] + w.tail
	for i := range all {
		before := (i + len(all) - 1) % len(all)
		all[i].from = stands[before] + w.tail + all[before].twinkles - 1
	}
	return all
}

// pace lays the flights out in time, and returns the generation of each take.
func (w *writing) pace(p *pacing, e Economy) (generations []int, err error) {
	o, flights := &w.o, w.flights(p)
	length, still, resting := 0, 0, 0
	for _, f := range flights {
		length, still, resting = length+f.to-f.from, still+f.twinkles, resting+max(f.rest, f.twinkles*(1+p.line.Tween))
	}
	several := len(flights) > 1
	hold, ramp := p.line.HoldEnd, p.line.Ramp
	// takes is how many the flights may have, besides those of the rests.
	takes := max(o.Frames-still, 0)
	switch total := cmp.Or(o.Duration, w.longest()); {
	case o.Frames > 0:
	case total > 0:
		takes = max((ticks(total, p.rate)-resting-p.line.Fade-1-hold-ramp/2)/(1+p.line.Tween), 0)
		if o.Duration > 0 {
			p.line.Exactly = max(ticks(o.Duration, p.rate), 1)
			break
		}
		takes = min(takes, w.usualTakes(length, e, still+p.line.Fade+1))
	default:
		takes = w.usualTakes(length, e, still+p.line.Fade+1)
	}
	if err := script.CheckLength(takes); err != nil {
		return nil, err
	}
	step := float64(length) / float64(max(takes, 1))
	if !o.hasLength() {
		// A glider then looks the same in every frame, and a twinkler can be in any phase.
		unit := float64(max(w.page.Period(), 4))
		if step > unit/2 {
			step = math.Ceil(step/unit) * unit
		}
	}
	if o.Step > 0 {
		step = float64(o.Step)
	}
	if several && o.hasLength() && (o.Step > 0 && length > (takes+len(flights))*o.Step || o.Frames > 0 && o.Frames < len(flights)) {
		return nil, fault.Errorf("then", "needs a longer clip to show every message; raise the length, or leave out --step")
	}
	p.step = max(int(math.Round(step)), 1)

	counts, left := make([]int, len(flights)), length
	for i, f := range flights {
		counts[i] = max(int(math.Ceil(float64(f.to-f.from)/step))-1, 0)
		if o.hasLength() && (o.Step == 0 || o.Frames > 0 || counts[i] > takes) {
			counts[i] = takes * (f.to - f.from) / left
			takes, left = takes-counts[i], left-(f.to-f.from)
		}
	}
	add := func(generation, stay int) {
		generations, p.line.Stays = append(generations, generation), append(p.line.Stays, stay)
	}
	fly := func(f flight, count int) {
		for k := count; k > 0; k-- {
			g := f.to - (f.to-f.from)*k/(count+1)
			if o.Step > 0 || !o.hasLength() {
				g = f.to - int(float64(k)*step)
			}
			add(max(w.inPhase(g, f.to, k, p), f.from), 0)
		}
	}
	rest := func(f flight, first int) {
		for k := range f.twinkles {
			add(first+k, f.rest*(k+1)/f.twinkles-f.rest*k/f.twinkles)
		}
	}
	p.line.Hold, p.line.HoldEnd = 0, 0
	if !several {
		fly(flights[0], counts[0])
		p.line.OpenAt, p.line.Hold = len(generations), hold
		rest(flights[0], flights[0].to)
		p.line.Takes = len(generations)
		return generations, nil
	}
	rest(flights[0], w.built.Stands[0]+w.tail)
	for i := 1; i < len(flights); i++ {
		fly(flights[i], counts[i])
		rest(flights[i], flights[i].to)
	}
	p.line.Stays[len(generations)-1] += hold
	fly(flights[0], counts[0])
	p.line.Takes, p.line.Loop, p.line.EndOnOpening = len(generations), true, o.Frames == 0
	add(flights[0].to, 0) // the first again, for blends
	return generations, nil
}

// usualTakes returns how many takes suit flights of so many generations.
func (w *writing) usualTakes(length int, e Economy, beside int) int {
	// Sparks look well when they cross the view in two or three seconds.
	const crossing, longest = 50, 160 // takes
	step := max((w.view.Dx()+w.view.Dy())/crossing, 4)
	// Many must go faster, to keep the file small. A GIF spends about so many bytes
	// on each row of pixels that a spark, its tail and its last move cover.
	const rowBytes, sparkCells = 2.9, 3 + sparkTail/4
	size := w.view.Size()
	pixels := min(float64(usualCanvas.X)/float64(size.X), float64(usualCanvas.Y)/float64(size.Y))
	allowed := 0.68 * float64(min(w.terms().bytes, 4_000_000*int64(len(w.page.Messages))))
	for flying := float64(w.built.Flying(w.view)); step < 4*sparkCells && flying/float64(step)*(sparkCells+float64(step)/4)*pixels*rowBytes > allowed; {
		step++
	}
	takes := min(length/step, longest*len(w.page.Messages))
	return max(min(e.cap(takes+beside), w.mostTakes(Economy{}, 0))-beside, 1)
}

// inPhase moves generation g, which is k takes before the generation end, to the
// nearest in which the twinklers keep the pace that they have at rest.
func (w *writing) inPhase(g, end, k int, p *pacing) int {
	period := w.page.Period()
	if w.o.Step > 0 || p.step < period {
		return g
	}
	phase := end - whole.CeilDiv(k*(1+p.line.Tween), max(ticks(twinkleTime, p.rate), 1+p.line.Tween))
	return g + whole.Mod(phase-g+period/2, period) - period/2
}
