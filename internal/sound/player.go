package sound

import (
	"context"
	"image"
	"math"

	"github.com/liferender/liferender/internal/script"
)

// Births calls born for each bin of a take in which cells have just been born, with about their number.
type Births func(ctx context.Context, take int, born func(bin image.Rectangle, count float64)) error

// A player turns the frames of one scene into notes.
type player struct {
	*Score
	scene    *script.Scene
	start    int // its first tick
	worlds   []world
	greeting greeting

	// beat is in ticks, and due is the first tick at which cells may play again.
	beat, due int
	// before is what was born on the last beat.
	before tally
}

// A world is a layer of Life that moves.
type world struct {
	*script.Life
	layer  int
	births Births
	shown  int64 // the generation in the last frame
}

func newPlayer(score *Score, scene *script.Scene, start int) *player {
	p := &player{Score: score, scene: scene, start: start, greeting: newGreeting(scene)}
	for i, l := range scene.Layers {
		if life, ok := l.Content.(*script.Life); ok && life.Only == nil && life.Timeline.Takes > 1 {
			p.worlds = append(p.worlds, world{life, i, score.watch(life.Run), -1})
		}
	}
	p.beat = p.chooseBeat()
	return p
}

// chooseBeat returns a whole number of takes, of about a fifth of a second. An odd
// number hears both phases of a blinker, and one that divides a loop keeps step at its seam.
func (p *player) chooseBeat() (ticks int) {
	const usual = 0.2
	each, lap := 1, 0
	if len(p.worlds) > 0 {
		line := &p.worlds[0].Timeline
		if line.Listed == nil {
			each = (1 + line.Tween) * max(line.Stay, 1)
		}
		if line.Loop {
			lap = line.Takes
		}
	}
	ideal, least := usual*p.script.Rate.PerSecond()/float64(each), math.Inf(1)
	for takes := 1; takes <= int(2*ideal)+1; takes++ {
		flaw := math.Abs(math.Log(float64(takes)/ideal)) + 0.3*float64(1-takes%2) + 0.5*float64(min(lap%takes, 1))
		if flaw < least {
			ticks, least = takes*each, flaw
		}
	}
	return ticks
}

// A moment is a frame as it is heard.
type moment struct {
	script.Frame
	at int // in samples
	// level is how much of its scene shows, during a transition.
	level float64
}

func (p *player) play(ctx context.Context, m moment) error {
	p.chime(m)

	// The first new generation of each beat is the one that is heard.
	var now tally
	tick, heard := m.Tick-p.start, false
	for i := range p.worlds {
		w := &p.worlds[i]
		take := m.Cues[w.layer].Entry.From
		generation := w.Generation(take)
		if generation == w.shown {
			continue
		}
		if w.shown = generation; w.Blooms != nil && w.Blooms(take) {
			p.bloom(m, w)
		}
		if tick >= p.due && generation > 0 { // a seed was never born
			if err := p.count(ctx, m, w, &now); err != nil {
				return err
			}
			heard = true
		}
	}
	if heard {
		p.pulse(m, &now)
		p.before, p.due = now, max((tick/p.beat+1)*p.beat, tick+p.beat*2/3)
	}
	return nil
}

// count adds the births that show in a layer.
func (p *player) count(ctx context.Context, m moment, w *world, t *tally) error {
	cue := m.Cues[w.layer]
	if cue.Opacity == 0 {
		return nil
	}
	layer, view, canvas := &p.scene.Layers[w.layer], w.ViewOf(cue.Entry), image.Rectangle{Max: p.script.Size}
	box := layer.Box.Add(cue.Shift)
	seen, slack := box.Intersect(canvas), int(view.Pixels/2)
	return w.births(ctx, cue.Entry.From, func(bin image.Rectangle, count float64) {
		x, y := view.Centre(bin)
		at := box.Min.Add(image.Pt(int(x), int(y)))
		if layer.Mask != nil {
			count *= float64(layer.Mask.AlphaAt(at.X, at.Y).A) / math.MaxUint8
		}
		if at.In(seen.Inset(-slack)) {
			t.add(at, canvas, count*cue.Opacity)
		}
	})
}

// pulse plays the heights at which births have risen most since the last beat. So a
// soup, which is busy everywhere, has a melody, and a gun has the same one in each period.
func (p *player) pulse(m moment, now *tally) {
	const busiest = 2000
	strength := m.level * math.Pow(min(now.total, busiest)/busiest, 0.18) * min(now.total, 1)
	rise := func(band int) float64 {
		n, before := now.bands[band].count, p.before.bands[band].count
		return (n - 0.9*before) / math.Sqrt(n+before)
	}
	for voice := 0; voice < 2 && now.total > 0; voice++ {
		band, ok := now.best(rise)
		// Only a surge, such as a collision, earns a second note.
		if !ok || voice > 0 && rise(band) < 1.5+0.04*math.Sqrt(now.total) {
			return
		}
		accent := 0.7 + 0.3*math.Tanh(rise(band)/2)
		p.strike(m.at, band, now.across(band), strength*accent/float64(1+voice))
		now.take(band)
	}
}
