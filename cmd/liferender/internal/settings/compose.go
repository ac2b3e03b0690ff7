package settings

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"path/filepath"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/source/rulefile"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// A pose is how a seed is flipped, and then turned.
type pose struct {
	flip *seeds.Axis
	turn int
}

// apply poses s, on hexagons if it is to live on those.
func (p pose) apply(s *seeds.Seed, world seeds.World) (_ *seeds.Seed, err error) {
	if p != (pose{}) && world.Rule != "" {
		// Any fault of the rule is told when the seed is put in its world.
		if ruled, err := s.In(seeds.World{Rule: withoutBoard(world.Rule), RuleFiles: world.RuleFiles}); err == nil && ruleOf(ruled).IsHexagonal() {
			s = ruled
		}
	}
	if p.flip != nil {
		if s, err = s.Flipped(*p.flip); err != nil {
			return nil, err
		}
	}
	if p.turn == 0 {
		return s, nil
	}
	return s.Turned(p.turn)
}

func degrees(s string) (int, error) {
	n, err := integer[int](withoutUnit(s, "°"))
	if err != nil || n%90 != 0 && n%60 != 0 {
		return 0, fmt.Errorf("%q is not a turn of 90, 180 or 270 degrees, or on hexagons a multiple of 60", s)
	}
	return (n%360 + 360) % 360, nil
}

// An addition is one value of --add.
type addition struct {
	seed  string
	at    image.Point
	after int64
	pose
	color *color.NRGBA
}

func parseAddition(s string) (a addition, err error) {
	seed, rest, ok := cutAt(s)
	if !ok {
		return a, fmt.Errorf("%q is not a seed and its place, such as 'eater at 40,26'", s)
	}
	place, after, err := clauses(rest, "after", "flip", "turn", "color", "colour")
	if err != nil {
		return a, err
	}
	a.seed = seed
	return a, cmp.Or(
		read(&a.at, place, point),
		clause(&a.after, after, "after", integer[int64]),
		clause(&a.flip, after, "flip", optional(axes.Parse)),
		clause(&a.turn, after, "turn", degrees),
		clause(&a.color, after, "color", optional(palette.ParseColor)),
		clause(&a.color, after, "colour", optional(palette.ParseColor)),
	)
}

// place gives s its Seed: the bare one in its pose and in a world, and all that is added.
func (s *Subject) place(r *Request, world seeds.World) (err error) {
	if s.Seed, err = r.pose.apply(s.Bare, world); err != nil {
		return err
	}
	var parts []*seeds.Seed
	for _, a := range r.additions {
		part, err := r.part(a, s.open)
		if err != nil {
			return err
		}
		if parts = append(parts, part); a.color != nil && cmp.Or(r.Options.ColorBy, frames.ColorByLineage) != frames.ColorByLineage {
			s.Notes = append(s.Notes, fmt.Sprintf("the colour of %s only shows with --color-by lineage", a.seed))
		}
	}
	if r.Values.Source() == "" {
		// The first part has the say on the rule, as a seed would.
		s.Seed = changed(s.Seed, func(p *pattern.Pattern) { p.Rule = ruleOf(parts[0]) })
	}
	if s.Seed, err = s.Seed.In(world); err != nil {
		return err
	}
	if note := symmetryNote(r.Soup.Symmetry, ruleOf(s.Seed)); note != "" && s.card == nil {
		s.Notes = append(s.Notes, note)
	}
	for i, part := range parts {
		before, its := s.Seed.Info(), part.Info()
		if s.Seed, err = s.Seed.Joined(part); err != nil {
			return fault.Wrap("add", fmt.Errorf("%s: %w", r.additions[i].seed, err))
		}
		if shared := before.Population + its.Population - s.Seed.Info().Population; shared > 0 {
			s.Notes = append(s.Notes, fmt.Sprintf("%s overlaps what is there already, in %d of its cells", r.additions[i].seed, shared))
		}
		if own := withoutBoard(its.Rule); own != withoutBoard(before.Rule) {
			s.Notes = append(s.Notes, fmt.Sprintf("%s is made for %s, but runs under %s", r.additions[i].seed, own, withoutBoard(before.Rule)))
		}
	}
	return nil
}

func ruleOf(s *seeds.Seed) rule.Rule { return pattern.Handle(*s).Pattern().Rule }

// symmetryNote says so if the symmetry of a soup is not one that its rule's cells have.
func symmetryNote(s seeds.Symmetry, r rule.Rule) string {
	switch sixfold := s == seeds.SymmetryRotate6 || s == seeds.SymmetryMirror6; {
	case sixfold && !r.IsHexagonal():
		return fmt.Sprintf("--symmetry %v is for hexagons, and %v will not keep it; try --rule hexlife", s, r)
	case !sixfold && r.IsHexagonal() && s != seeds.SymmetryNone && s != seeds.SymmetryRotate2:
		return fmt.Sprintf("--symmetry %v is for squares, and %v will not keep it; try rotate6 or mirror6", s, r)
	}
	return ""
}

// changed returns a seed that differs from s in a way that package seeds does not offer.
func changed(s *seeds.Seed, change func(*pattern.Pattern)) *seeds.Seed {
	p := *pattern.Handle(*s).Pattern()
	change(&p)
	return new(seeds.Seed(p.Handle()))
}

func withoutBoard(text string) string {
	text, _, _ = rulefile.CutPath(text)
	return text
}

// part returns an addition as it is to lie.
func (r *Request) part(a addition, open Opener) (*seeds.Seed, error) {
	alone := Request{source: a.seed, Options: r.Options}
	alone.World.RuleFiles = &seeds.RuleFiles{Folders: append([]string{filepath.Dir(a.seed)}, r.rulePath...), Open: open}
	s, err := alone.namedSeed(open)
	if err != nil {
		return nil, err
	}
	if a.after != 0 {
		// It runs under the rule that it will have among the others.
		if s, err = s.In(seeds.World{Rule: withoutBoard(r.World.Rule), RuleFiles: r.World.RuleFiles}); err == nil {
			s, err = s.Advanced(context.Background(), a.after)
		}
	}
	if err == nil { // its own board stays behind
		s, err = a.apply(changed(s, func(p *pattern.Pattern) { p.Board = rule.Board{} }), r.World)
	}
	if err == nil {
		s, err = s.Moved(a.at.Sub(s.Info().Bounds.Min))
	}
	if err == nil && a.color != nil {
		s, err = s.Colored(*a.color)
	}
	return s, fault.Wrap("add", err)
}
