package player

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

// A Show is what to play.
type Show struct {
	// Plan directs a clip of the seed or, unless it is a card, of a later generation.
	Plan func(context.Context, *seeds.Seed, frames.Options) (*frames.Clip, error)
	// Options are the user's. With none of Frames, Duration and Plays, the show
	// goes on for ever.
	Options frames.Options
	Seed    *seeds.Seed
	Card    bool
	// Counter puts the generation and the population in the status line.
	Counter bool
	// Hold is how long an endless run stays on its seed, unless Options say.
	Hold time.Duration
	// Title is for the status line, and has no control characters.
	Title string

	bounds image.Rectangle // of Seed
	memory *memory
}

// begun returns s ready to be filmed.
func (s Show) begun() Show {
	s.bounds, s.memory = s.Seed.Info().Bounds, new(memory)
	s.memory.mark.Store(&mark{world: s.Seed})
	return s
}

// A position says which frame of a show is meant, at any size of window.
type position int64

// A frame is one picture of a show.
type frame struct {
	image    image.Image
	position position
	stay     time.Duration
	label    string
	// held is true if it only prolongs the one before.
	held bool
}

// endless reports whether the world is to evolve for ever, as opposed to a
// clip being played.
func (s Show) endless(trial frames.Info) bool {
	o := s.Options
	return !trial.Loop && !s.Card && !o.Reverse && !o.Bounce &&
		o.Frames == 0 && o.Duration == 0 && o.Plays == 0 && o.HoldEnd == nil
}

// film gives emit the frames from a position on, until the show or ctx ends.
func (s Show) film(ctx context.Context, canvas image.Point, from position, emit func(frame)) error {
	o, trial, err := s.fit(ctx, canvas)
	if err != nil {
		return err
	}
	if s.endless(trial) {
		return s.evolve(ctx, o, from, emit)
	}
	clip, err := s.Plan(ctx, s.Seed, o)
	if err != nil {
		return err
	}
	return s.repeat(ctx, clip, position(o.Plays), from, emit)
}

// repeat plays a clip so many times, or with 0 for ever.
func (s Show) repeat(ctx context.Context, clip *frames.Clip, plays, from position, emit func(frame)) error {
	info := clip.Info()
	length := position(info.Frames)
	for play := from / length; plays == 0 || play < plays; play++ {
		f := frame{position: play * length, stay: interval(info)}
		for next, err := range clip.Frames(ctx) {
			if err != nil {
				return err
			}
			f.image, f.held = next.Image, f.image != nil && bytes.Equal(pixels(next.Image), pixels(f.image))
			f.label = fmt.Sprintf("frame %*d of %d", len(fmt.Sprint(length)), f.position%length+1, length)
			if s.Counter {
				f.label = s.count(next.Generation, next)
			}
			if f.position >= from {
				emit(f)
			}
			f.position++
		}
	}
	return nil
}

// evolve runs the world for ever, as one long clip after another. Each starts
// from a mark far enough back for ages to be exact across the joins.
func (s Show) evolve(ctx context.Context, o frames.Options, from position, emit func(frame)) error {
	hold, ramp, blends := *cmp.Or(o.Hold, &s.Hold), *cmp.Or(o.Ramp, new(time.Duration)), *cmp.Or(o.Tween, new(0))
	start, step, shots := o.Start, int64(cmp.Or(o.Step, 1)), position(1+blends)
	generation := func(p position) int64 { return start + int64(p/shots)*step }
	o.Hold, o.Ramp, o.Frames = nil, nil, stretch(o.Camera, step, shots)
	behind := make(chan int64, 1)
	defer close(behind)
	go s.memory.trail(ctx, behind)
	for {
		f, mark := frame{position: from - from%shots}, s.memory.mark.Load()
		o.Start = generation(from) - mark.generation
		clip, err := s.Plan(ctx, mark.world, o)
		if err != nil {
			return err
		}
		tick := interval(clip.Info())
		for next, err := range clip.Frames(ctx) {
			if err != nil {
				return err
			}
			select {
			case behind <- generation(f.position) - step - markLead(o): // the frame before is still shown
			default:
			}
			f.image, f.label = next.Image, s.count(generation(f.position), next)
			if f.stay = slowed(tick, f.position, ramp); f.position == 0 {
				f.stay = max(f.stay, hold)
			}
			if f.position >= from {
				emit(f)
			}
			f.position++
		}
		from = f.position
	}
}

// count labels a frame with its generation, and if asked with its population.
func (s Show) count(generation int64, f frames.Frame) string {
	if s.Counter {
		return fmt.Sprintf("generation %d, population %d", generation, f.Population)
	}
	return fmt.Sprintf("generation %d", generation)
}

// stretch returns how many generations of an endless run are planned at once.
func stretch(camera frames.Camera, step int64, shots position) int {
	if camera != frames.CameraFit {
		return int(max(2000/step, 50)) // a moving camera runs them all first
	}
	return int(min(100_000/int64(shots), 100_000_000/step))
}

// slowed returns how long a frame stays while the speed rises evenly over ramp.
func slowed(tick time.Duration, p position, ramp time.Duration) time.Duration {
	const crawl = 0.15
	// At half the speed on average, a ramp holds half the frames.
	part := 2 * float64(p) * tick.Seconds() / ramp.Seconds()
	if ramp == 0 || part >= 1 {
		return tick
	}
	return time.Duration(float64(tick) / max(math.Sqrt(part), crawl))
}

func interval(info frames.Info) time.Duration { return time.Duration(float64(time.Second) / info.FPS) }

func pixels(m image.Image) []byte {
	if indexed, ok := m.(*image.Paletted); ok {
		return indexed.Pix
	}
	return m.(*image.NRGBA).Pix
}
