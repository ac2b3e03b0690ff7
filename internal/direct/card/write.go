package card

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/card/build"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
)

const (
	// sparkTail is in generations, of which a glider takes four for a cell.
	sparkTail = 32
	// gliderPace is the takes a second of a flight, and gliderStep the most generations in one, at which a glider can still be followed.
	gliderPace, gliderStep = pace.Brisk, 8
)

// A writing is a card whose messages gliders write and erase.
type writing struct {
	*greeting
	// tail is for how many generations a message may still change its look.
	tail int
	// dark is true if it opens before the first message is written, and ends true if it stops on the last.
	dark, ends bool
}

func planWrite(ctx context.Context, s *sheet) (writer, error) {
	o := &s.o
	video := !slices.ContainsFunc(o.Formats, func(f format.Format) bool { return f.Is(format.Pictorial) && !f.Is(format.Chroma) }) && o.Makes(format.Chroma)
	reveals := o.Camera == option.CameraReveal
	w := writing{tail: min(max(option.Or(o.Trail, sparkTail), cmp.Or(o.MaxAge, sparkTail)), 100)}
	w.dark = o.Makes(format.Moving) && (reveals || o.Hold != nil && *o.Hold == 0 || o.Hold == nil && (video || o.InFilm))
	w.ends = w.dark && (video || reveals || o.Plays == 1)
	// Blocks that lie on no lattice may leave a glider no way in, and then stand further apart.
	for pitch := build.WritePitch; ; pitch++ {
		var err error
		if w.greeting, err = s.newGreeting(grain{pitch, image.Pt(2, 2)}); err != nil {
			return nil, err
		}
		if s.isStill() {
			return w.standing()
		}
		order := build.Writing{View: w.seen(), Rest: w.tail, Lead: 2 * sparkTail, Solo: reveals, Clears: w.dark && !w.ends}
		for _, m := range w.messages {
			order.Messages = append(order.Messages, m.dots)
		}
		built, err := build.Write(ctx, order)
		if errors.Is(err, build.ErrBlocked) && pitch < 4*build.WritePitch {
			continue
		}
		if err != nil {
			return nil, err
		}
		return w.write, w.adopt(built, rule.Board{})
	}
}

// stops returns the generations at which the flights of the clip begin and end, and the ticks of rest at each.
func (w *writing) stops(rate codec.Rate) (generations, rests []int) {
	stands, count := w.built.Stands, len(w.messages)
	rest := func(i int) int { return pace.Ticks(w.pauses(pace.Pauses{Hold: w.reading(i)}).Hold, rate) }
	if w.dark {
		generations, rests = []int{sparkTail / 2}, []int{pace.Ticks(option.Or(w.o.Hold, 0), rate)}
	}
	for i := range count {
		generations, rests = append(generations, stands[i]+w.tail), append(rests, rest(i))
		if w.o.Hold != nil && !w.dark {
			rests[i] = pace.Ticks(*w.o.Hold, rate)
		}
	}
	switch last := len(rests) - 1; {
	case w.dark && w.o.HoldEnd != nil:
		rests[last] = pace.Ticks(*w.o.HoldEnd, rate)
	case w.ends && w.o.Frames == 0:
		rests[last] += rests[last] / 2
	}
	if w.dark && !w.ends {
		return append(generations, generations[0]+stands[count]-stands[0]), append(rests, 0)
	}
	if w.dark {
		return generations, rests
	}
	// It ends as it began, on the greeting, for players that stop.
	return append(generations, stands[count]+w.tail), append(rests, pace.Ticks(option.Or(w.o.HoldEnd, 0), rate))
}

// pace returns the plan, with the generation of each take listed.
func (w *writing) pace(e direct.Economy) (pace.Plan, error) {
	const longest = 170 // takes for each message
	o, pacer := &w.o, w.pacer()
	p := pacer.Lay(1, 0, gliderPace, pace.Pauses{})
	if o.Tween == nil { // shorter steps are smoother than blends
		p.Line.Tween = 0
	}
	stops, rests := w.stops(p.Rate)
	length, resting, each := stops[len(stops)-1]-stops[0], 0, 1+p.Line.Tween
	for _, r := range rests {
		resting += max(r, each)
	}
	// In steps of whole periods a glider looks the same in every frame.
	step := gliderStep
	if p.Rate.PerSecond() > 2*gliderPace*float64(each) {
		step /= 2
	}
	takes := min(length/step, e.Cap(longest*len(w.messages)*gliderStep/step))
	if o.Makes(format.Timed) {
		takes = min(takes, pacer.MostTakes(direct.Economy{}, 0)-len(stops))
	}
	if total := cmp.Or(o.Duration, w.longest()); total > 0 {
		room := max((pace.Ticks(total, p.Rate)-resting-p.Line.Ramp/2)/each, 0)
		if takes = min(takes, room); o.Duration > 0 {
			takes, p.Line.Exactly = room, max(pace.Ticks(total, p.Rate), 1)
		}
	}
	if o.Frames > 0 {
		takes = max(o.Frames-len(stops), 0)
	}
	if err := script.CheckLength(takes); err != nil {
		return p, err
	}
	if len(w.Then) > 0 && o.HasLength() && (o.Step > 0 && length > (takes+len(stops))*o.Step || o.Frames > 0 && o.Frames < len(stops)-1) {
		return p, fault.Errorf("then", "needs a longer clip to show every message; raise the length, or leave out --step")
	}
	p.Step = cmp.Or(o.Step, whole.CeilDiv(length/max(takes, 1), 4)*4, 1)
	if o.HasLength() && o.Step == 0 {
		p.Step = max(length/max(takes, 1), 1)
	}
	for i, stop := range stops {
		if i > 0 {
			from := stops[i-1]
			count := whole.CeilDiv(stop-from, p.Step) - 1
			if o.HasLength() && (o.Step == 0 || o.Frames > 0 || count > takes) {
				count = takes * (stop - from) / (stops[len(stops)-1] - from)
			}
			takes -= count
			for k := 1; k <= count; k++ {
				g := from + (stop-from)*k/(count+1)
				if o.Step > 0 || !o.HasLength() {
					g = min(from+k*p.Step, stop)
				}
				if o.Step > 0 && (count+1)*o.Step < stop-from { // there is only time for its end
					g = stop - (count+1-k)*o.Step
				}
				p.Listed, p.Line.Stays = append(p.Listed, int64(g)), append(p.Line.Stays, 0)
			}
		}
		p.Listed, p.Line.Stays = append(p.Listed, int64(stop)), append(p.Line.Stays, rests[i])
	}
	if p.Line.Takes, p.Line.Hold, p.Line.HoldEnd = len(p.Listed), 0, 0; o.Frames > 0 && o.Frames < p.Line.Takes {
		p.Line.Takes = o.Frames
	}
	return p, nil
}

func (w writing) write(e direct.Economy) (*script.Script, error) {
	p, err := w.pace(e)
	if err != nil {
		return nil, err
	}
	t, err := w.pacer().Timing(p, e)
	if err != nil {
		return nil, err
	}
	style := sparkStyle{trail: gliderStep, sparks: true, unlit: 0.27, fade: 2 * gliderStep}
	if w.o.Camera == option.CameraReveal { // up close, a trail would hide the shape of a glider
		style.trail = 0
	}
	run := w.run(p.Line, func(take int) int64 { return p.Listed[min(take, len(p.Listed)-1)] }, style, e)
	var arrival func(int, timeline.Entry) script.Pose
	if w.o.Camera == option.CameraReveal {
		t.Ticks, arrival = w.reveal(run, t.Rate)
	}
	scene := w.scene(&script.Life{Run: run}, t.Ticks, style, e, w.turns(run))
	for i := len(scene.Layers) - len(w.rest); i < len(scene.Layers); i++ {
		scene.Layers[i].Pose = arrival
	}
	did, gliders := "written", 2*len(w.messages[0].dots)
	if !w.ends || len(w.messages) > 1 {
		did = "erased and written"
		for _, m := range w.messages {
			gliders += 3 * len(m.dots)
		}
	}
	summary := fmt.Sprintf("generations %d to %d in steps of %d; %s by %d gliders", run.Generation(0), run.End(), p.Step, did, gliders)
	return w.script(t, summary, !w.ends, scene), nil
}

// turns returns poses in which each of several messages shows, unlit, only while it is the one to be written or erased.
func (w *writing) turns(run *script.Run) (poses []func(int, timeline.Entry) script.Pose) {
	const fade = 48 // generations
	for i := 0; i < len(w.messages) && len(w.messages) > 1; i++ {
		poses = append(poses, func(_ int, at timeline.Entry) script.Pose {
			g, opacity := run.GenerationOf(at), 0.0
			for turn := i; turn <= len(w.messages); turn += len(w.messages) {
				rise, fall := 1.0, 1.0
				if turn > 0 {
					rise = (g-float64(w.built.Gone[turn-1]))/fade + 1
				}
				if turn < len(w.messages) {
					fall = (float64(w.built.Gone[turn]) - g) / fade
				}
				opacity = max(opacity, min(rise, fall, 1))
			}
			return script.Pose{Opacity: math.Round(4*opacity) / 4}
		})
	}
	return poses
}
