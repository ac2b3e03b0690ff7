package pattern

import (
	"fmt"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// SetRule puts p, which is still being built, under another rule. Its cells keep their
// states, but lose the marks of History or Super if r has no use for them. It is an
// error if r lacks one of the states.
func (p *Pattern) SetRule(r rule.Rule) error {
	if p.Rule.Family() == rule.Annotated && !r.Stateful() {
		*p = *p.Bare()
	}
	if state := int(p.HighestState()); state >= r.States() {
		return fmt.Errorf("%v has %d states, but the seed has a cell in state %d", r, r.States(), state)
	}
	if r.Stateful() || p.Rule.Stateful() {
		if p.Cells = p.Cells.Counting(r.Living()); p.Tree != nil {
			p.Tree = &Tree{p.Tree.Cells.Counting(r.States(), r.Living()), p.Tree.Offset}
		}
	}
	p.Rule = r
	return nil
}

// Bare returns p without the marks of History or Super, under the rule that they annotate.
func (p *Pattern) Bare() *Pattern {
	if p.Rule.Family() != rule.Annotated {
		return p
	}
	bare := *p
	if bare.Rule, bare.Cells = p.Rule.Bare(), cells.FieldOf(&p.Cells.Live); p.Tree != nil {
		bare.Tree = &Tree{p.Tree.Cells.Counting(2, cells.StateOne), p.Tree.Offset}
	}
	return &bare
}

// Essence returns p without the marks that cannot affect its live cells. Its fate is
// that of p, but can be found: an envelope never repeats behind a spaceship.
func (p *Pattern) Essence() *Pattern {
	if p.Rule.Family() != rule.Annotated || p.HasState(rule.Wall) {
		return p
	}
	return p.Bare()
}

// HasState reports whether any cell is in a state above 1.
func (p *Pattern) HasState(state uint8) bool {
	if p.Tree != nil {
		return p.Tree.Cells.HasState(state)
	}
	for cell := range p.Cells.AllDying().All() {
		if p.Cells.State(cell) == state {
			return true
		}
	}
	return false
}
