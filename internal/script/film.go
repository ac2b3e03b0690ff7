package script

import (
	"context"
	"image/color"
	"math"
	"sort"
)

// A Film is shots in order. It is the lowest layer of its Script's one scene, and covers the canvas.
type Film struct {
	Shots []Shot
	// Closes is true if the last shot ends in the transition into the first.
	Closes bool
	// Ground is that of the first shot, or clear if any is.
	Ground color.NRGBA
	// Sparks are the colours of the cells in a transition, from newborn to old.
	Sparks []color.NRGBA
}

func (*Film) Follows() *Life { return nil }

// A Shot is one stretch of a film.
type Shot struct {
	// Start is its first tick in the film.
	Start, Ticks int
	// Transition leads into it, within its first ticks.
	Transition Transition
	// Write returns its own Script, which has the film's size and rate. That is made anew
	// for each pass, so that only the shots on screen are in memory. Where it is shorter than
	// the shot, it plays again if it loops, and else stays on its last frame.
	Write func(context.Context) (*Script, error)
}

// A Transition is how one picture gives way to another, in so many ticks.
type Transition struct {
	Kind  TransitionKind
	Ticks int
}

// A TransitionKind is how that looks.
type TransitionKind int

// The kinds.
const (
	Fade TransitionKind = iota
	Cut
	Crumble // the picture breaks into living cells
)

// A Showing is a tick of a shot, counted from its start.
type Showing struct{ Shot, Tick int }

// A Passage is what a film shows in one tick: a shot, and while Share is below 1, the one that it takes over from.
type Passage struct {
	From, To Showing
	Kind     TransitionKind
	Share    float64
}

// At returns that of a tick.
func (f *Film) At(tick int) Passage {
	i := sort.Search(len(f.Shots), func(i int) bool { return f.Shots[i].Start > tick }) - 1
	shot, opening := &f.Shots[i], f.Shots[0].Transition
	p, t, done := Passage{To: Showing{i, tick - shot.Start}, Share: 1}, shot.Transition, tick-shot.Start
	switch left := shot.Start + shot.Ticks - tick; {
	case f.Closes && i == len(f.Shots)-1 && left <= opening.Ticks:
		p.From, p.To, t, done = p.To, Showing{}, opening, opening.Ticks-left
	case i > 0 && done < t.Ticks:
		p.From = Showing{i - 1, tick - f.Shots[i-1].Start}
	default:
		return p
	}
	p.Kind, p.Share = t.Kind, float64(done+1)/float64(t.Ticks+1)
	if t.Kind == Crumble { // it is one picture that breaks
		p.From.Tick -= done + 1
	} else {
		p.Share = (1 - math.Cos(math.Pi*p.Share)) / 2
	}
	return p
}

// Film returns that of s, or nil if s is one shot.
func (s *Script) Film() *Film {
	f, _ := s.Scenes[0].Layers[0].Content.(*Film)
	return f
}

// OwnTick returns the tick of s that shows at one of its shot.
func (s *Script) OwnTick(tick int) int {
	if s.Loops {
		return max(tick, 0) % s.Ticks()
	}
	return min(max(tick, 0), s.Ticks()-1)
}
