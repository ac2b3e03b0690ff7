package seeds

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"iter"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/survey"
)

// FromCells returns a seed of the given live cells, under Conway's rule on the
// plane. They may come in any order, and lie up to 2^60 from 0,0.
func FromCells(live iter.Seq[image.Point]) (*Seed, error) {
	if live == nil {
		return nil, fault.Input.Errorf("", "the sequence of cells is nil")
	}
	set := new(cells.Set)
	for p := range live {
		if !cells.InRange(p) {
			return nil, errTooFar
		}
		set.Add(p)
	}
	return wrap(&pattern.Pattern{Cells: cells.FieldOf(set), Box: set.Bounds(), Source: "cells"}), nil
}

var errTooFar = fault.TooLarge.Errorf("", "a cell would lie more than 2^60 from the origin, which is the limit")

// Moved returns s with every cell moved by d. On a board they must stay on it.
func (s *Seed) Moved(d image.Point) (*Seed, error) {
	p := *s.pattern()
	if !cells.InRange(d) {
		return nil, errTooFar
	}
	p.Move(d)
	return placed(&p)
}

// placed returns p as a seed, if its cells are in range and on its board.
func placed(p *pattern.Pattern) (*Seed, error) {
	bounds := p.Bounds()
	if !bounds.Empty() && (!cells.InRange(bounds.Min) || !cells.InRange(bounds.Max.Sub(image.Pt(1, 1)))) {
		return nil, errTooFar
	}
	if !bounds.In(p.Board.Rect()) {
		return nil, fault.Errorf("board", "has no room for cells in %v", bounds)
	}
	p.Box = p.Box.Intersect(p.Board.Rect())
	return wrap(p), nil
}

// An Axis is a direction in which to flip a seed.
type Axis int

// The axes.
const (
	AxisX Axis = iota // left and right change places
	AxisY             // top and bottom do
)

var axisNames = words.List[Axis]{"x", "y"}

// String returns "x" or "y".
func (a Axis) String() string { return axisNames.String(a) }

// Flipped returns the mirror image of s. The top left of its cells stays.
func (s *Seed) Flipped(a Axis) (*Seed, error) {
	if err := fault.Range("flip", a, AxisX, AxisY); err != nil {
		return nil, err
	}
	if s.pattern().Rule.IsHexagonal() {
		return s.posed(cells.HexagonPose{Flip: true, Sixths: 3 * int(a)})
	}
	return s.oriented(cells.Orientation{FlipX: a == AxisX, FlipY: a == AxisY})
}

// Turned returns s turned clockwise by a multiple of 90 degrees, which may be
// negative; or of 60 under a hexagonal rule. The top left of its cells stays, and on a
// board they must stay on it.
func (s *Seed) Turned(degrees int) (*Seed, error) {
	switch hexagons := s.pattern().Rule.IsHexagonal(); {
	case hexagons && degrees%60 == 0:
		return s.posed(cells.HexagonPose{Sixths: degrees / 60})
	case hexagons:
		return nil, fault.Errorf("turn", "must be a multiple of 60 degrees under a hexagonal rule, not %d", degrees)
	case degrees%90 != 0:
		return nil, fault.Errorf("turn", "must be a multiple of 90 degrees unless the rule is hexagonal, not %d", degrees)
	}
	return s.oriented(cells.Turn(degrees / 90))
}

// posed is oriented for hexagons.
func (s *Seed) posed(h cells.HexagonPose) (*Seed, error) {
	flat, err := s.pattern().Flat(engine.DefaultMemory)
	if err != nil {
		return nil, err
	}
	p := *flat
	p.Cells, p.Colors = p.Cells.Oriented(h), p.Colors.Oriented(h)
	p.Box = p.Bounds()
	p.Move(flat.Bounds().Min.Sub(p.Box.Min))
	return placed(&p)
}

func (s *Seed) oriented(o cells.Orientation) (*Seed, error) {
	p := *s.pattern()
	before := p.Bounds()
	back := before.Min.Sub(o.Rect(before).Min)
	p.Orient(o)
	p.Move(back)
	return placed(&p)
}

// Advanced returns what s has become after so many generations, up to 10^15.
// On a board that is 10^9, unless it soon repeats. Its world may take up to 2 GiB.
func (s *Seed) Advanced(ctx context.Context, generations int64) (*Seed, error) {
	if err := fault.Range("start", generations, 0, survey.MaxSkip); err != nil {
		return nil, err
	}
	p := *s.pattern()
	w, err := survey.Skip(ctx, &p, generations, engine.Limits{})
	if err != nil {
		return nil, err
	}
	if generations > 0 {
		p = *engine.Pattern(w, &p)
		p.Drawn, p.Reading = false, 0
	}
	return placed(&p)
}

// Colored returns s with every cell in one colour, which its descendants inherit in
// a clip. Its bounds may hold up to 2^26 cells.
func (s *Seed) Colored(c color.Color) (*Seed, error) {
	const most = 1 << 26
	size := s.pattern().Bounds().Size()
	if size.X > most/max(size.Y, 1) {
		return nil, fault.TooLarge.Errorf("", "a seed of %dx%d cells is too large to be given a colour", size.X, size.Y)
	}
	if c == nil {
		return nil, fault.Input.Errorf("", "the colour is nil")
	}
	own := color.NRGBAModel.Convert(c).(color.NRGBA)
	if own.A != math.MaxUint8 {
		return nil, fault.Input.Errorf("", "the colour of a seed must be opaque")
	}
	flat, err := s.pattern().Flat(engine.DefaultMemory)
	if err != nil {
		return nil, err
	}
	p, layer := *flat, image.NewNRGBA(flat.Bounds())
	for cell := range p.Cells.Live.All() {
		layer.SetNRGBA(cell.X, cell.Y, own)
	}
	p.Colors, p.Tinted = cells.Colors{layer}, true
	return wrap(&p), nil
}

// Joined returns s with the cells of others added where they lie. The rule, the
// board and the description are those of s. A live cell wins over a dying one.
// Each must fit in 2 GiB cell by cell, which a vast macrocell file may not.
func (s *Seed) Joined(others ...*Seed) (*Seed, error) {
	flat, err := s.pattern().Flat(engine.DefaultMemory)
	if err != nil {
		return nil, err
	}
	p := *flat
	p.Cells = p.Cells.Counting(cells.StateOne).Moved(image.Point{})
	for _, other := range others {
		if other == nil {
			return nil, fault.Input.Errorf("", "a seed to join is nil")
		}
		part, err := other.pattern().Flat(engine.DefaultMemory)
		if err != nil {
			return nil, err
		}
		if part = new(*part); part.Rule != p.Rule {
			if err := part.SetRule(p.Rule); err != nil {
				return nil, fault.Errorf("rule", "%v", err)
			}
		}
		p.Cells.Merge(part.Cells.Counting(cells.StateOne))
		p.Box, p.Source, p.Tinted = p.Box.Union(part.Box), cmp.Or(p.Source, part.Source), p.Tinted || part.Tinted
		p.Colors, p.Warnings = slices.Concat(p.Colors, part.Colors), slices.Concat(p.Warnings, part.Warnings)
	}
	p.Cells = p.Cells.Counting(p.Rule.Living())
	return placed(&p)
}
