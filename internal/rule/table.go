package rule

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/liferender/liferender/internal/rule/lookup"
)

// A Table is a rule that is known by its name, and not by a notation. It never changes.
type Table struct {
	Name   string
	Lookup *lookup.Table
	Style
	// Text is its rule file, if a pattern that is saved must take that along.
	Text string
}

// A Style says what the states of a rule look like and are called. Either list may be
// short or have gaps, which are zero values.
type Style struct {
	Colors []color.NRGBA
	Names  []string
}

// Rule returns the rule that t describes.
func (t *Table) Rule() (Rule, error) {
	if t.Lookup.Next(new(lookup.Inputs)) != 0 {
		return Rule{}, errors.New("it gives birth in empty space, which would fill the plane at once; state 0 must stay among its like")
	}
	return Rule{name: t.Name, states: t.Lookup.States, family: Tabled, tabled: t}, nil
}

// Table returns that of a Tabled rule, and nil for any other.
func (r Rule) Table() *Table { return r.tabled }

// Style returns the colours and names that r gives its states, if any.
func (r Rule) Style() Style {
	switch r.family {
	case Tabled:
		return r.tabled.Style
	case Annotated:
		return Style{annotationColors[:r.states], annotationNames[:min(r.states, len(annotationNames))]}
	}
	return Style{}
}

// Lookup returns the transitions of a rule that is [Rule.Stateful]. For an Annotated one
// it has to work them out.
func (r Rule) Lookup() *lookup.Table {
	if r.family == Tabled {
		return r.tabled.Lookup
	}
	return r.annotationLookup()
}

// bitOf returns the cell of an arrangement that lies at d from its centre.
func bitOf(d image.Point) Arrangement { return NW >> (3*(d.Y+1) + d.X + 1) }

func rgb(hex ...uint32) (colors []color.NRGBA) {
	for _, c := range hex {
		colors = append(colors, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff})
	}
	return slices.Insert(colors, 0, color.NRGBA{})
}

// builtIn has the tables that need no file. Their states are numbered as in Golly.
var builtIn = map[string]func() *Table{"WireWorld": sync.OnceValue(wireWorld), "Langtons-Ant": sync.OnceValue(langtonsAnt)}

// wireWorld is Brian Silverman's: a head becomes a tail, a tail becomes wire, and wire
// becomes a head beside one or two heads.
func wireWorld() *Table {
	const empty, head, tail, wire = 0, 1, 2, 3
	type memory struct{ centre, heads uint8 }
	return &Table{
		Name:  "WireWorld",
		Style: Style{rgb(0xf2fbff, 0x2f9dff, 0xc9701f), []string{"empty", "electron head", "electron tail", "wire"}},
		Lookup: lookup.Reader[memory]{
			Read: func(m memory, input int, state uint8) memory {
				if input == 0 {
					m.centre = state
				} else if state == head {
					m.heads++
				}
				return m
			},
			Result: func(m memory) uint8 {
				if m.centre == wire && (m.heads == 1 || m.heads == 2) {
					return head
				}
				return [...]uint8{empty: empty, head: tail, tail: wire, wire: wire}[m.centre]
			},
		}.Build(4, lookup.Moore),
	}
}

// langtonsAnt has ants that turn right on a blank cell and left on a painted one, flip
// it, and step on. Those that step on the same cell vanish.
func langtonsAnt() *Table {
	// An ant's state is firstAnt, plus 4 on paint, plus its quarter turns from north.
	const firstAnt, ant = 2, 0xfff3c4
	type memory struct{ paint, arrivals, heading uint8 }
	names := []string{"blank", "painted"}
	for _, ground := range []string{"blank", "paint"} {
		for _, heading := range []string{"north", "east", "south", "west"} {
			names = append(names, "ant on "+ground+" facing "+heading)
		}
	}
	return &Table{
		Name:  "Langtons-Ant",
		Style: Style{rgb(0x2fb7c9, ant, ant, ant, ant, ant, ant, ant, ant), names},
		Lookup: lookup.Reader[memory]{
			Read: func(m memory, input int, state uint8) memory {
				paint := (state - firstAnt) / 4
				heading := (state - firstAnt + 1 + 2*paint) % 4
				switch {
				case input == 0 && state < firstAnt:
					m.paint = state
				case input == 0:
					m.paint = 1 - paint
				case state >= firstAnt && int(heading) == (input+1)%4: // input 1 is to the north
					m.arrivals, m.heading = m.arrivals+1, heading
				}
				return m
			},
			Result: func(m memory) uint8 {
				if m.arrivals != 1 {
					return m.paint
				}
				return firstAnt + 4*m.paint + m.heading
			},
		}.Build(10, lookup.VonNeumann),
	}
}
