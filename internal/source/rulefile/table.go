package rulefile

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/rule/lookup"
)

// mostTransitions counts each value of a bound variable, and each image under the symmetries.
const mostTransitions = 500_000

// A neighbourhood is its cells, and the symmetries that it has besides none and permute.
type neighbourhood struct {
	cells      []image.Point
	symmetries map[string]symmetry
}

// A symmetry turns the ring of neighbours in so many equal steps, and may mirror it.
// With no turns at all, the neighbours may be in any order.
type symmetry struct {
	turns   int
	mirrors bool
}

var neighbourhoods = map[string]neighbourhood{
	"vonneumann": {lookup.VonNeumann, map[string]symmetry{"rotate4": {4, false}, "rotate4reflect": {4, true}, "reflect_horizontal": {1, true}}},
	"moore": {lookup.Moore, map[string]symmetry{
		"rotate4": {4, false}, "rotate4reflect": {4, true}, "reflect_horizontal": {1, true}, "rotate8": {8, false}, "rotate8reflect": {8, true},
	}},
	"hexagonal":      {lookup.Hexagonal, map[string]symmetry{"rotate2": {2, false}, "rotate3": {3, false}, "rotate6": {6, false}, "rotate6reflect": {6, true}}},
	"onedimensional": {lookup.Line, map[string]symmetry{"reflect": {2, false}}},
}

type tableReader struct {
	lookup.List
	around    neighbourhood
	symmetry  *symmetry
	variables map[string]variable
	places    map[lookup.Set]uint32 // in Sets, of which the first have one state each
}

type variable struct {
	states []uint8 // in the order given
	set    uint32
}

func readTable(s section) (*lookup.Table, error) {
	t := tableReader{variables: map[string]variable{}, places: map[lookup.Set]uint32{}}
	for state := range 256 {
		t.variable([]uint8{uint8(state)})
	}
	for number, line := range s.lines() {
		if err := t.read(line); err != nil {
			return nil, atLine(number, err)
		}
	}
	if !t.ready() {
		return nil, errSettings
	}
	return t.Compile(), nil
}

var errSettings = errors.New("a table starts with n_states, neighborhood and symmetries, as in n_states:4")

func (t *tableReader) ready() bool { return t.States > 0 && t.symmetry != nil }

func (t *tableReader) read(line string) error {
	if setting, value, ok := strings.Cut(line, ":"); ok {
		return t.set(strings.ToLower(strings.TrimSpace(setting)), strings.ToLower(strings.TrimSpace(value)))
	}
	words := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(",={}", c) || unicode.IsSpace(c) })
	switch {
	case !t.ready():
		return errSettings
	case len(words) > 0 && strings.EqualFold(words[0], "var"):
		return t.define(words[1:])
	case strings.Contains(line, "{"):
		return errors.New("a transition cannot hold a set; give it a name first, as in var a={1,2}")
	case len(words) > 0 && len(words) <= len(t.Cells) && t.States <= 10 && strings.Trim(words[0], "0123456789") == "" && len(words[0]) > len(t.Cells):
		words = strings.Split(words[0], "")
	}
	return t.addLine(words)
}

func (t *tableReader) set(setting, value string) (err error) {
	switch started := len(t.Transitions)+len(t.variables) > 0; {
	case setting == "symmetries" && t.Cells != nil:
		known := map[string]symmetry{"none": {turns: 1}, "permute": {}}
		maps.Copy(known, t.around.symmetries)
		s, ok := known[value]
		if t.symmetry = &s; !ok {
			return fmt.Errorf("%.30q is no symmetry of this neighbourhood; use %s", value, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		}
	case setting == "n_states" && !started:
		t.States, err = number(setting, value, 2, 256)
	case (setting == "neighborhood" || setting == "neighbourhood") && !started:
		t.around, t.symmetry = neighbourhoods[value], nil
		if t.Cells = t.around.cells; t.Cells == nil {
			return fmt.Errorf("%.30q is no neighborhood; use vonNeumann, Moore, hexagonal or oneDimensional", value)
		}
	default:
		return fmt.Errorf("unexpected %.30q; %w", setting, errSettings)
	}
	return err
}

func (t *tableReader) variable(states []uint8) variable {
	var set lookup.Set
	var distinct []uint8
	for _, state := range states {
		if !set.Has(state) {
			set.Add(state)
			distinct = append(distinct, state)
		}
	}
	if _, known := t.places[set]; !known {
		t.places[set], t.Sets = uint32(len(t.Sets)), append(t.Sets, set)
	}
	return variable{distinct, t.places[set]}
}

// meaning returns what a word stands for: a variable, or else a state.
func (t *tableReader) meaning(word string) (variable, error) {
	if v, ok := t.variables[word]; ok {
		return v, nil
	}
	if state, ok := stateOf(word, t.States); ok {
		return variable{[]uint8{state}, uint32(state)}, nil
	}
	return variable{}, fmt.Errorf("%.30q is neither a variable nor a state from 0 to %d", word, t.States-1)
}

// define takes a name and its values.
func (t *tableReader) define(words []string) error {
	const mostValues, mostVariables = 1024, 1 << 16
	switch {
	case len(words) < 2:
		return errors.New("write a variable as in var a={0,1,2}")
	case len(words) > mostValues || len(t.variables) > mostVariables || len(t.Sets) > mostVariables:
		return fault.TooLarge.Errorf("", "a table may have %d variables, of %d values each", mostVariables, mostValues)
	}
	var states []uint8
	for _, word := range words[1:] {
		v, err := t.meaning(word)
		if err != nil {
			return err
		}
		states = append(states, v.states...)
	}
	t.variables[words[0]] = t.variable(states)
	return nil
}

// addLine adds the transitions for each value of the variables that come more than once.
func (t *tableReader) addLine(words []string) (err error) {
	inputs := len(t.Cells)
	if len(words) <= inputs {
		return fmt.Errorf("a transition takes %d states here, not %d", inputs+1, len(words))
	}
	words = words[:inputs+1]
	var meanings [lookup.MostInputs + 1]variable
	var bound []string
	for i, word := range words {
		if meanings[i], err = t.meaning(word); err != nil {
			return err
		}
		if len(meanings[i].states) > 1 && slices.Contains(words[:i], word) && !slices.Contains(bound, word) {
			bound = append(bound, word)
		}
	}
	if output := words[inputs]; len(meanings[inputs].states) > 1 && !slices.Contains(bound, output) {
		return fmt.Errorf("the new state %.30q has several values, so it must also be one of the inputs", output)
	}
	// Where two values match, Golly's order decides: the first name changes fastest.
	slices.Sort(bound)
	for round := 0; ; round++ {
		var sets [lookup.MostInputs + 1]uint32
		for i := range words {
			sets[i] = meanings[i].set
		}
		left := round
		for _, name := range bound {
			states := t.variables[name].states
			for i, word := range words {
				if word == name {
					sets[i] = uint32(states[left%len(states)])
				}
			}
			left /= len(states)
		}
		if left > 0 {
			return nil
		}
		t.addImages(lookup.Transition{Inputs: [lookup.MostInputs]uint32(sets[:]), Output: uint8(sets[inputs])})
		if len(t.Transitions) > mostTransitions {
			return fault.TooLarge.Errorf("", "with its symmetries and bound variables written out, the table has more than %d transitions, which is the limit; use it as a @TREE", mostTransitions)
		}
	}
}

// addImages adds each different image of a transition under the symmetry.
func (t *tableReader) addImages(original lookup.Transition) {
	twin, first := original, len(t.Transitions)
	ring := twin.Inputs[1:len(t.Cells)]
	if t.symmetry.turns == 0 {
		slices.Sort(ring)
		for more := true; more; more = permute(ring) {
			t.Transitions = append(t.Transitions, twin)
		}
		return
	}
	for turn := range t.symmetry.turns {
		for _, direction := range []int{1, len(ring) - 1} {
			for i := range ring {
				ring[i] = original.Inputs[1+(i*direction+turn*len(ring)/t.symmetry.turns)%len(ring)]
			}
			if (direction == 1 || t.symmetry.mirrors) && !slices.Contains(t.Transitions[first:], twin) {
				t.Transitions = append(t.Transitions, twin)
			}
		}
	}
}

// permute puts s in the next order that a dictionary would have, if there is one.
func permute(s []uint32) bool {
	i := len(s) - 2
	for i >= 0 && s[i] >= s[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	slices.Reverse(s[i+1:])
	j := i + 1 + slices.IndexFunc(s[i+1:], func(v uint32) bool { return v > s[i] })
	s[i], s[j] = s[j], s[i]
	return true
}
