package main

import (
	"cmp"
	"context"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/cmd/liferender/internal/terminal"
	"github.com/liferender/liferender/cmd/liferender/internal/terminal/player"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/seeds"
)

func playCommand() command {
	return command{
		name: "play", arguments: "SEED [flags]", summary: "run a seed in the terminal",
		settings: settings.Play, run: play,
		examples: []string{
			"liferender play gosper-gun",
			"liferender play acorn --camera follow --palette ember",
			"liferender play --soup 80x46 --board 80x46 --wrap --duration 30s",
		},
	}
}

func play(ctx context.Context, j *job) error {
	if !terminal.Available() {
		return usage.Errorf("", "play needs a terminal to draw on; for a pipe or a file, use liferender SEED --format text -o -")
	}
	seed, err := j.seed(ctx)
	if err != nil {
		return err
	}
	return player.Play(ctx, j.show(seed))
}

func (j *job) show(seed *seeds.Seed) player.Show {
	about, o := seed.Info(), j.Options
	// The status line stands in for the bar, and a recipe's files do not apply.
	title := oneLine(cmp.Or(o.Caption, about.Name))
	o.Caption, o.Counter, o.Target, o.MaxSize, o.Quality = "", false, 0, 0, 0
	if (o.Frames > 0 || o.Duration > 0) && !j.Values.Has("plays") {
		o.Plays = 1
	}
	hold := 500 * time.Millisecond
	if j.Values.Has("text") || about.Source == "image" {
		hold = 2 * time.Second
	}
	return player.Show{
		Options: o, Seed: about.Bounds, Card: j.IsCard(), Hold: hold, Title: title,
		Plan: func(ctx context.Context, o frames.Options) (*frames.Clip, error) {
			r := *j.Request
			r.Options = o
			return r.Plan(ctx, seed, frames.RGBA)
		},
	}
}
