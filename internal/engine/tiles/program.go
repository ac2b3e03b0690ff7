package tiles

import (
	"sync/atomic"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// A program is a rule made ready for the kernels. It never changes.
type program struct {
	rule rule.Rule
	// conway says that live cells follow B3/S23, which has its own kernel.
	// Otherwise circuits has the step from each phase: B0 makes them differ.
	conway   bool
	circuits [2]circuit
	planes   int   // of dying states
	weight   int64 // the work of stepping one tile
	kernels  kernels
}

// lastProgram saves a search, which makes thousands of worlds with one rule,
// from compiling it each time.
var lastProgram atomic.Pointer[program]

func compiled(r rule.Rule) *program {
	p := lastProgram.Load()
	if p == nil || p.rule != r {
		p = compile(r)
		lastProgram.Store(p)
	}
	return p
}

// Weight returns the work of stepping one tile under r.
func Weight(r rule.Rule) int64 { return compiled(r).weight }

func compile(r rule.Rule) *program {
	p := &program{rule: r, planes: cells.Depth(r.States()) - 1, weight: 1, kernels: bestKernels()}
	even, odd := truthTables(r)
	life := tabulate(rule.Life.Next)
	if p.conway = even == life && odd == life; !p.conway {
		p.circuits = [2]circuit{circuitOf(&even), circuitOf(&odd)}
		p.weight += int64(len(p.circuits[0])) / gatesPerWork
	}
	if p.planes > 0 {
		p.weight += 2 * int64(1+p.planes)
	}
	return p
}

// A truthTable says for each arrangement whether its centre is live next.
type truthTable [rule.Arrangements]bool

func tabulate(next func(rule.Arrangement) bool) (t truthTable) {
	for a := range t {
		t[a] = next(rule.Arrangement(a))
	}
	return t
}

// truthTables returns the steps from even and from odd generations. B0 would
// fill the plane, so, as in Golly, a world holds the cells that differ from the
// background. Either way, empty space stays empty.
func truthTables(r rule.Rule) (even, odd truthTable) {
	const full = rule.Arrangements - 1
	switch {
	case !r.Next(0):
		even = tabulate(r.Next)
		return even, even
	case r.Beat() == 1: // the background is always live
		even = tabulate(func(a rule.Arrangement) bool { return !r.Next(a ^ full) })
		return even, even
	default: // the background is live in odd generations
		return tabulate(func(a rule.Arrangement) bool { return !r.Next(a) }),
			tabulate(func(a rule.Arrangement) bool { return r.Next(a ^ full) })
	}
}

// A wire carries one bit for each of many cells. Wire i below 9 is bit i of the
// cell's arrangement, then come the two constants, and then each gate's output.
type wire uint8

const (
	inputs             = 9
	deadWire, liveWire = wire(inputs), wire(inputs + 1)
	firstGate          = inputs + 2

	// gatesPerWork is about how many gates take as long as the B3/S23 kernel.
	gatesPerWork = 6
)

// A gate passes on ifLive where the input is live, and ifDead elsewhere.
type gate struct{ input, ifDead, ifLive wire }

// A circuit is any rule as a chain of gates, of which the last gives the next
// state: a reduced binary decision diagram, run from its leaves to its root.
//
// Equal gates are shared, so the circuit finds by itself that a rule only
// counts its neighbours, or ignores some. A B/S rule takes about 30 gates, and
// no rule takes more than 141.
type circuit []gate

func circuitOf(table *truthTable) circuit {
	// level[i] is the wire for the arrangements whose undecided bits spell i.
	level := make([]wire, len(table))
	for a, live := range table {
		level[a] = deadWire
		if live {
			level[a] = liveWire
		}
	}
	var c circuit
	made := map[gate]wire{}
	for input := range wire(inputs) {
		for i := range len(level) / 2 {
			g := gate{input, level[2*i], level[2*i+1]}
			out, ok := made[g]
			if g.ifDead == g.ifLive {
				out = g.ifDead
			} else if !ok {
				out = wire(firstGate + len(c))
				made[g], c = out, append(c, g)
			}
			level[i] = out
		}
		level = level[:len(level)/2]
	}
	if len(c) == 0 { // a rule under which nothing lives
		return circuit{{ifDead: deadWire, ifLive: deadWire}}
	}
	return c
}
