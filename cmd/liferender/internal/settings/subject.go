package settings

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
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
	shots      []frames.Shot
	decor      decor
	open       Opener
	row        *Request // nil unless it is for one of a list
	// Notes tell what may surprise in how its parts came together.
	Notes []string
}

const idleRulePath = "the rule needs no file, so --rule-path is not used"

// Subject reads the files that r names. Under --each, its texts are left for For.
func (r *Request) Subject(open Opener) (*Subject, error) {
	extra, err := r.readDecor(open)
	if err != nil {
		return nil, err
	}
	if r.panels != nil || r.shots != nil {
		read := r.panelSubject
		if r.shots != nil {
			read = r.filmSubject
		}
		s, err := read(open)
		if err == nil {
			s.decor = extra
		}
		return s, err
	}
	if err := r.findRules(open); err != nil {
		return nil, err
	}
	s, err := r.singleSubject(open, extra)
	if err == nil && r.rulePath != nil && r.Each == "" && ruleOf(s.Seed).Table() == nil {
		s.Notes = append(s.Notes, idleRulePath)
	}
	return s, err
}

func (r *Request) singleSubject(open Opener, extra decor) (_ *Subject, err error) {
	s := &Subject{open: open, Bare: new(seeds.Seed), Seed: new(seeds.Seed), decor: extra, lettering: r.Lettering}
	s.lettering.Font = extra.font
	s.noteIdleAt(r)
	switch {
	case r.IsCard():
		return s, s.readCard(r)
	case r.titleAlone():
		return s, nil
	case !r.Values.Has("text"):
		return s, s.readSeed(r, r.World)
	case r.Each != "":
		return s, nil
	}
	return s, s.setText(r)
}

// noteIdleAt says so if it would make no difference where the seed goes.
func (s *Subject) noteIdleAt(r *Request) {
	if r.World.At == nil || r.World.Board != (image.Point{}) || strings.Contains(r.World.Rule, ":") {
		return
	}
	hasPlaces := slices.ContainsFunc(All(), func(s Setting) bool { return s.places && r.Values.Has(s.Name) })
	switch {
	case r.IsCard():
		s.Notes = append(s.Notes, "a card lays itself out, so --at only counts on a --board")
	case !hasPlaces && len(r.Options.Formats) > 0 && !slices.ContainsFunc(r.Options.Formats, output.IsPattern):
		s.Notes = append(s.Notes, "on the open plane the camera goes where the seed is, so --at only shows with a --board or a --view")
	}
}

func (s *Subject) readSeed(r *Request, world seeds.World) (err error) {
	if r.additions == nil || r.Values.Source() != "" {
		if s.Bare, err = r.bareSeed(s.open); err != nil {
			return err
		}
	}
	return s.place(r, world)
}

func (s *Subject) readCard(r *Request) (err error) {
	s.card = new(r.card)
	s.card.World, s.card.Lettering = r.World, s.lettering
	if !r.perRow(r.photo) {
		if s.card.Photo, err = r.pictureAt(s.open, r.photo); err != nil {
			return err
		}
	}
	posed := r.pose != pose{} || r.additions != nil
	switch source := r.Values.Source(); {
	case r.Values.Has("image") && !posed:
		s.card.ImageOptions = r.image
		s.card.Image, err = r.pictureAt(s.open, r.source)
	case source != "text" && (source != "" || posed || r.photo == "" && r.logo == ""):
		err = s.readSeed(r, seeds.World{})
		s.card.Seed = s.Seed
	}
	return err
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
	texts, _ := row.templates()
	if s.card == nil && row.Values.Has("text") {
		if err := s.setText(row); err != nil {
			return nil, err
		}
	}
	var given *font.Font
	if s.decor.font != nil {
		given = font.Handle(*s.decor.font).Font()
	}
	if s.card != nil && given.IsBitmap() && row.card.Text != "" { // dots have no other font to fall back on
		if _, err := seeds.Text(row.card.Text, s.lettering); err != nil {
			return nil, err
		}
	}
	for _, text := range texts {
		if _, err := font.Shape(*text, given); err != nil {
			return nil, err
		}
	}
	if s.card != nil {
		s.card = new(*s.card)
		s.card.Text, s.card.Then, s.card.Note, s.card.From = row.card.Text, row.card.Then, row.card.Note, row.card.From
	}
	s.row = row
	return &s, row.checkPictures()
}

// Match makes the cards of some rows a set.
func Match(rows []*Subject) {
	var cards []frames.Card
	for _, s := range rows {
		if s.card != nil {
			cards = append(cards, *s.card)
		}
	}
	for i, set := 0, frames.NewCardSet(cards); i < len(cards); i++ {
		rows[i].card.Set = set
	}
}

// Plan directs a clip of s, to be encoded in the given formats.
func (s *Subject) Plan(ctx context.Context, o frames.Options, formats ...frames.Format) (_ *frames.Clip, err error) {
	o = s.decor.on(o)
	o.Formats = formats
	// A row's own pictures are read only now, as those of a long list would not fit in memory.
	if s.row != nil && s.row.ownLogo {
		if o.Logo, err = s.row.pictureAt(s.open, s.row.logo); err != nil {
			return nil, err
		}
	}
	switch {
	case s.shots != nil:
		o.Duration, o.Frames, o.Keys, o.Strip = 0, 0, nil, 0 // which the shots have
		return frames.PlanFilm(ctx, s.shots, o)
	case s.panels != nil:
		return frames.PlanPanels(ctx, s.panels, o)
	case s.card == nil:
		return frames.Plan(ctx, s.Seed, o)
	}
	card := *s.card
	if s.row != nil && s.row.ownPhoto {
		if card.Photo, err = s.row.pictureAt(s.open, s.row.photo); err != nil {
			return nil, err
		}
	}
	return card.Plan(ctx, o)
}

// Sketch plans a still of s without looking ahead, so a pattern is not framed as
// its clip will be.
func (s *Subject) Sketch(ctx context.Context, o frames.Options) (*frames.Clip, error) {
	o.MaxSize, o.Quality = 0, 0
	if s.card == nil {
		o.Until, o.Frames, o.Duration, o.Loop, o.Camera = 0, 0, 0, false, 0
	}
	return s.Plan(ctx, o, frames.PNG)
}
