package sound

import (
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/codec/wav"
	"github.com/liferender/liferender/internal/script"
)

// A greeting is what a card's scene has lit so far.
type greeting struct {
	signs []sign
	// finished is true if it stood whole in the last frame.
	finished bool
	// due is the first sample at which a lamp may chime again, and last the pitch of the last.
	due, last int
}

// A sign is a layer of lamps.
type sign struct {
	*script.Lamps
	layer int
	// places are on the canvas. box is as wide as that, and as high as the lamps stand.
	places []image.Point
	box    image.Rectangle
	// lit is nil before the first frame.
	lit []bool
}

func newGreeting(scene *script.Scene) (g greeting) {
	for i, l := range scene.Layers {
		lamps, ok := l.Content.(*script.Lamps)
		if !ok {
			continue
		}
		s := sign{Lamps: lamps, layer: i}
		for _, lamp := range lamps.Lamps {
			x, y := lamps.View.Position(image.Pt(int(lamp.At.X), int(lamp.At.Y)))
			at := l.Box.Min.Add(image.Pt(int(x), int(y)))
			s.places, s.box = append(s.places, at), s.box.Union(image.Rect(l.Box.Min.X, at.Y, l.Box.Max.X, at.Y+1))
		}
		g.signs = append(g.signs, s)
	}
	return g
}

// update counts the lamps that have come on, and reports whether all are.
func (s *sign) update(cue script.Cue, on *tally) (all bool) {
	generation, first := s.Of.GenerationOf(cue.Entry), s.lit == nil
	if all = cue.Opacity > 0; first {
		s.lit = make([]bool, len(s.places))
	}
	for i, lamp := range s.Lamps.Lamps {
		lit := slices.ContainsFunc(lamp.Lit, func(span script.Span) bool { return generation > float64(span.On-1) && generation < float64(span.Off) })
		if lit && !s.lit[i] && !first {
			on.add(s.places[i], s.box, cue.Opacity)
		}
		s.lit[i], all = lit, all && lit
	}
	return all
}

// chime plays a lamp of those that come on, and notes when the greeting is finished.
func (p *player) chime(m moment) {
	const leastGap = wav.Rate / 14
	var on tally
	g := &p.greeting
	finished := p.scene.Tune.Greets && len(g.signs) == 0
	for i := range g.signs {
		finished = g.signs[i].update(m.Cues[g.signs[i].layer], &on) || finished
	}
	finished = finished && m.level >= 0.5
	// One that repeats the last would not be heard as new.
	band, some := on.best(func(band int) float64 { return on.bands[band].count * float64(min(max(band-g.last, g.last-band), 1)) })
	switch {
	case finished && !g.finished:
		p.chords = append(p.chords, m.at)
	case some && m.at >= g.due:
		p.strike(m.at, band, on.across(band), 0.45*m.level*math.Pow(min(on.total, 8), 0.15))
		g.due, g.last = m.at+leastGap, band
	}
	g.finished = finished
}

// bloom plays a firework as it opens: a low stroke, and a quick run up to its height.
func (p *player) bloom(m moment, w *world) {
	const run, gap = 4, wav.Rate / 25
	cue, canvas := m.Cues[w.layer], image.Rectangle{Max: p.script.Size}
	x, y := w.ViewOf(cue.Entry).Position(image.Point{})
	at := p.scene.Layers[w.layer].Box.Min.Add(image.Pt(int(x), int(y)))
	top, across := max(bandOf(at.Y, canvas), run), acrossOf(at.X, canvas)
	p.strike(m.at, -octave+3*(top%2), across, 0.6*m.level)
	for i := range run {
		p.strike(m.at+i*gap, top-run+1+i, across, (0.75-0.1*float64(i))*m.level)
	}
}

// addChords rolls the home chord upwards wherever a greeting is finished, unless that has only just been heard.
func (sc *Score) addChords() {
	const leastGap, roll = 3 * wav.Rate / 2, wav.Rate / 40
	for i, at := range sc.chords {
		if i > 0 && at-sc.chords[i-1] < leastGap || i == 0 && len(sc.chords) > 1 && loops(sc.script) && at+sc.length()-sc.chords[len(sc.chords)-1] < leastGap {
			continue
		}
		chord := [...]int{-octave, 0, 3, octave, octave + 2, octave + 3, 2 * octave}
		for k, pitch := range chord {
			sc.strike(at+k*roll, pitch, 0.5+0.05*float64(k*(k%2*2-1)), 0.4)
			sc.notes[len(sc.notes)-1].held = true
		}
	}
}
