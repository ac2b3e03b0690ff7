package rule

import (
	"errors"
	"math/bits"
	"strings"

	"github.com/liferender/liferender/internal/rule/lookup"
)

// The numbers of states of the two annotations.
const historyStates, superStates = 7, 26

// The states that have a part of their own. History has those up to Wall.
const (
	on, envelope        = 1, 2
	markedOn, markedOff = 3, 4
	start               = 5
	// Wall is the state that never changes, and kills the live cells beside it.
	Wall = 6
	// These marks end trails.
	stopOn, stopOff = 7, 8
	// Children take after parents from ownTrail up. From noTrail up those leave none.
	ownTrail, noTrail = 9, 13
	// Labels are never live. A fading one goes at once, and a touchy one starts to fade
	// beside any life. A trigger starts the three that chase each other.
	fading, touchy         = 14, 16
	chase1, chase2, chase3 = 18, 20, 22
	trigger                = 24
)

var (
	// The hues are those that readers know from Golly.
	annotationColors = rgb(0x5df08a, 0x27408f, 0xffffff, 0xe8463f, 0xffd83d, 0x8a8d99,
		0xff7ab8, 0x8a2f8f, 0x39c2ff, 0x1c5a86, 0x55e6d4, 0x1c7350, 0xe9e4ff, 0xff6f52, 0xf79a8c, 0xd4729a,
		0xffa630, 0xefd9ae, 0x4df3ff, 0xb9bcc6, 0xc6f78a, 0xffbcc8, 0x1fd18a, 0x4a4d59, 0xff2e88)
	annotationNames = []string{"off", "on", "once on", "marked on", "marked off", "start", "wall"}
)

// AnnotatedStates returns the number of states of a History rule (7) or a Super rule
// (26), and 0 for any other text.
func AnnotatedStates(text string) int {
	body, _, _ := strings.Cut(withoutSpaces(text), ":")
	_, states := cutAnnotation(body)
	return states
}

var annotationSuffixes = map[int]string{historyStates: "History", superStates: "Super"}

func cutAnnotation(text string) (base string, states int) {
	for states, suffix := range annotationSuffixes {
		if at := len(text) - len(suffix); at > 0 && strings.EqualFold(text[at:], suffix) {
			return text[:at], states
		}
	}
	return text, 0
}

// annotated returns the History or Super form of r.
func (r Rule) annotated(states int) (Rule, error) {
	switch {
	case r.family != Plain:
		return Rule{}, errors.New("only a rule of two states and the eight nearest cells has a History or Super form")
	case r.States() > 2:
		return Rule{}, errors.New("a Generations rule has no History or Super form")
	case r.Next(0):
		return Rule{}, errors.New("a rule with B0 has no History or Super form")
	}
	name := r.spell()
	if r == Life {
		name = "Life"
	}
	return Rule{name: name + annotationSuffixes[states], table: tabulate(r.Next), states: states, family: Annotated}, nil
}

// Bare returns the rule that an Annotated one annotates, and any other as it is.
func (r Rule) Bare() Rule {
	if r.family != Annotated {
		return r
	}
	return build(2, r.Next)
}

// A company is what an annotated cell goes by.
type company struct {
	centre uint8
	live   Arrangement
	around uint32 // a bit for the state of each neighbour
}

func (r Rule) annotationLookup() *lookup.Table {
	cells := lookup.Moore
	if counted := r.Neighbourhood(); counted == VonNeumann {
		cells = lookup.VonNeumann
	} else if counted == Hexagonal {
		cells = lookup.Hexagonal
	}
	matters := ^uint32(0)
	read := func(c company, input int, state uint8) company {
		if c.live |= bitOf(cells[input]) * Arrangement(state%2); input == 0 {
			c.centre = state
		} else {
			c.around |= 1 << state & matters
		}
		return c
	}
	if r.states == historyStates {
		matters = 1 << Wall
		return lookup.Reader[company]{Read: read, Result: r.nextAnnotated}.Build(r.states, cells)
	}
	return &lookup.Table{States: r.states, Cells: cells, Func: func(in *lookup.Inputs) uint8 {
		var c company
		for input := range cells {
			c = read(c, input, in[input])
		}
		return r.nextAnnotated(c)
	}}
}

func (r Rule) nextAnnotated(c company) uint8 {
	state, lives, walled := c.centre, r.Next(c.live), c.around>>Wall&1 != 0
	switch {
	case state == Wall:
		return state
	case walled && (state == stopOn || state == stopOff || state >= noTrail):
		return 0
	case state%2 == 1 && lives && !walled:
		return state
	case state == start:
		return markedOff
	case state%2 == 1 && state < noTrail:
		return state + 1
	case state%2 == 1:
		return 0
	case lives && (state == markedOff || state == stopOff):
		return state - 1
	case lives:
		return child(c.around & liveStates)
	}
	return nextLabel(state, c.around)
}

// liveStates has a bit for each.
const liveStates = 0xaaaaaaaa

// child returns the state of a newborn, given a bit for that of each parent.
func child(parents uint32) uint8 {
	highest := uint8(bits.Len32(parents >> 1))
	switch others := parents &^ (1 << highest); {
	case highest >= ownTrail && others == 0,
		highest >= noTrail && others == 1<<markedOn,
		highest >= ownTrail && highest < noTrail && others == 1<<stopOn:
		return highest
	case parents != 0 && parents&(1<<noTrail-1)&^(1<<stopOn) == 0:
		return noTrail
	}
	return on
}

// nextLabel returns what becomes of a cell that stays dead.
func nextLabel(state uint8, around uint32) uint8 {
	const touch = liveStates | 1<<fading
	var cause uint32
	var effect uint8
	switch state {
	case fading:
		return 0
	case touchy:
		cause, effect = touch, fading
	case trigger:
		cause, effect = touch|1<<chase1, chase1
	case chase1:
		cause, effect = 1<<chase3, chase3
	case chase2:
		cause, effect = 1<<chase1, chase1
	case chase3:
		cause, effect = 1<<chase2, chase2
	}
	if around&cause == 0 {
		return state
	}
	return effect
}
