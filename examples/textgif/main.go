// Textgif writes a GIF of some text to standard output:
//
//	go run ./examples/textgif 2021 > 2021.gif
package main

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

func main() {
	if err := run(context.Background(), strings.Join(os.Args[1:], " ")); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, text string) error {
	seed, err := seeds.Text(text, seeds.TextOptions{})
	if err != nil {
		return err
	}
	colors, err := palette.Parse("ember")
	if err != nil {
		return err
	}
	clip, err := frames.Plan(ctx, seed, frames.Options{Palette: colors})
	if err != nil {
		return err
	}
	return clip.Encode(ctx, os.Stdout, frames.GIF)
}
