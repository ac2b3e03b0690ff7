package main

import (
	"cmp"
	"context"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/cmd/liferender/internal/terminal"
	"github.com/liferender/liferender/cmd/liferender/internal/terminal/player"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/seeds"
)

func play(ctx context.Context, j *job) error {
	if !terminal.Available() {
		return fault.Errorf("", "play needs a terminal to draw on; for a pipe or a file, use liferender SEED --format text -o -")
	}
	subject, err := j.readSubject(ctx)
	if err != nil {
		return err
	}
	return player.Play(ctx, j.show(subject))
}

func (j *job) show(subject *settings.Subject) player.Show {
	about, o := subject.Seed.Info(), j.Options
	// The status line stands in for the bar, and a recipe's files do not apply.
	title := oneLine(cmp.Or(o.Caption, about.Name, j.Text()))
	o.Caption, o.Counter, o.Target, o.MaxSize, o.Quality = "", false, 0, 0, 0
	if (o.Frames > 0 || o.Duration > 0) && !j.Values.Has("plays") {
		o.Plays = 1
	}
	hold := 500 * time.Millisecond
	if j.Values.Has("text") || about.Source == "image" {
		hold = 2 * time.Second
	}
	return player.Show{
		Options: o, Seed: subject.Seed, Card: j.IsCard(), Counter: j.Options.Counter, Hold: hold, Title: title,
		Plan: func(ctx context.Context, seed *seeds.Seed, o frames.Options) (*frames.Clip, error) {
			later := *subject
			later.Seed = seed
			return later.Plan(ctx, o, frames.RGBA)
		},
	}
}
