package settings

import (
	"context"
	"image"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/seeds"
)

// A Subject is what a request shows, with its files read.
type Subject struct {
	// Bare is the seed as its source gave it, and Seed is that in its world. For
	// a card they are its picture, and empty if it has none.
	Bare, Seed *seeds.Seed
	card       *frames.Card
	lettering  seeds.TextOptions
	panels     []frames.Panel
	open       Opener
	// Notes tell what may surprise in how its parts came together.
	Notes []string
}

const idleRulePath = "the rule needs no file, so --rule-path is not used"

// Subject reads the files that r names. Under --each, its texts are left for For.
func (r *Request) Subject(open Opener) (*Subject, error) {
	if r.panels != nil {
		return r.panelSubject(open)
	}
	if err := r.findRules(open); err != nil {
		return nil, err
	}
	s, err := r.singleSubject(open)
	if err == nil && r.rulePath != nil && r.Each == "" && ruleOf(s.Seed).Table() == nil {
		s.Notes = append(s.Notes, idleRulePath)
	}
	return s, err
}

func (r *Request) singleSubject(open Opener) (_ *Subject, err error) {
	s := &Subject{open: open, Bare: new(seeds.Seed), Seed: new(seeds.Seed)}
	if r.IsCard() {
		s.card = new(r.card)
		if s.card.World = r.World; r.World.At != nil && r.World.Board == (image.Point{}) && !strings.Contains(r.World.Rule, ":") {
			s.Notes = []string{"a card lays itself out, so --at only counts on a --board"}
		}
	}
	if !r.Values.Has("text") {
		if r.additions == nil || r.Values.Source() != "" {
			if s.Bare, err = r.bareSeed(open); err != nil {
				return nil, err
			}
		}
		if s.card == nil {
			return s, s.place(r, r.World)
		}
		err = s.place(r, seeds.World{})
		s.card.Seed = s.Seed
		return s, err
	}
	if s.lettering, err = r.lettering(open); err != nil || s.card == nil && r.Each != "" {
		return s, err
	}
	if s.card == nil {
		return s, s.setText(r)
	}
	if s.card.Lettering = s.lettering; r.Values.Has("image") {
		s.card.ImageOptions = r.image
		s.card.Image, err = r.picture(open)
	}
	return s, err
}

// setText makes the text of r the seed.
func (s *Subject) setText(r *Request) (err error) {
	if s.Bare, err = seeds.Text(r.card.Text, s.lettering); err == nil {
		err = s.place(r, r.World)
	} else if !fault.IsUsage(err) {
		err = fault.Wrap("text", err)
	}
	return err
}

// For returns s with the texts of one row, once it has seen that they can be set.
func (s Subject) For(row *Request) (*Subject, error) {
	if caption := row.Options.Caption; caption != "" {
		if _, err := font.Label(caption, 16); err != nil {
			return nil, fault.Wrap("caption", err)
		}
	}
	if s.card == nil {
		if row.Values.Has("text") {
			return &s, s.setText(row)
		}
		return &s, nil
	}
	s.card = new(*s.card)
	s.card.Text, s.card.Then, s.card.From = row.card.Text, row.card.Then, row.card.From
	for i, text := range append([]string{s.card.From, s.card.Text}, s.card.Then...) {
		if text != "" || i == 1 && row.Values.Has("text") {
			if _, err := seeds.Text(text, s.lettering); err != nil {
				return nil, err
			}
		}
	}
	return &s, nil
}

// Plan directs a clip of s, to be encoded in the given formats.
func (s *Subject) Plan(ctx context.Context, o frames.Options, formats ...frames.Format) (*frames.Clip, error) {
	o.Formats = formats
	if s.card != nil {
		return s.card.Plan(ctx, o)
	}
	if s.panels != nil {
		return frames.PlanPanels(ctx, s.panels, o)
	}
	return frames.Plan(ctx, s.Seed, o)
}
