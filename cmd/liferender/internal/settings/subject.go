package settings

import (
	"context"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

// A Subject is what a request shows, with its files read.
type Subject struct {
	// Bare is the seed as its source gave it, and Seed is that in its world. For
	// a card they are its picture, and empty if it has none.
	Bare, Seed *seeds.Seed
	card       *frames.Card
}

// Subject reads the files that r names.
func (r *Request) Subject(open Opener) (*Subject, error) {
	if r.IsCard() {
		return r.cardSubject(open)
	}
	bare, err := r.bareSeed(open)
	if err != nil {
		return nil, err
	}
	seed, err := bare.In(r.World)
	return &Subject{Bare: bare, Seed: seed}, err
}

func (r *Request) cardSubject(open Opener) (s *Subject, err error) {
	c := r.card
	if c.World = r.World; !r.Values.Has("text") {
		c.Seed, err = r.bareSeed(open)
		return &Subject{c.Seed, c.Seed, &c}, err
	}
	if c.Lettering, err = r.lettering(open); err == nil && r.Values.Has("image") {
		c.ImageOptions = r.image
		c.Image, err = r.picture(open)
	}
	return &Subject{new(seeds.Seed), new(seeds.Seed), &c}, err
}

// Plan directs a clip of s, to be encoded in the given formats.
func (s *Subject) Plan(ctx context.Context, o frames.Options, formats ...frames.Format) (*frames.Clip, error) {
	o.Formats = formats
	if s.card != nil {
		return s.card.Plan(ctx, o)
	}
	return frames.Plan(ctx, s.Seed, o)
}
