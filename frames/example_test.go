package frames_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"log"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

// With no options, a periodic seed becomes a perfect loop.
func Example() {
	ctx := context.Background()
	seed, err := seeds.Named("gosper-gun")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(ctx, seed, frames.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := clip.Encode(ctx, &file, frames.GIF); err != nil {
		log.Fatal(err)
	}

	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(decoded.Image), "frames:", clip.Info().Summary)
	// Output: 30 frames: a perfect loop of period 30
}

func ExampleClip_Images() {
	ctx := context.Background()
	seed, err := seeds.Named("glider")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(ctx, seed, frames.Options{Frames: 2, View: image.Rect(0, 0, 8, 6), Cell: 10, Trail: new(0)})
	if err != nil {
		log.Fatal(err)
	}
	for frame, err := range clip.Images(ctx) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(frame.Bounds())
	}
	// Output:
	// (0,0)-(80,60)
	// (0,0)-(80,60)
}

func ExamplePlanCard() {
	message, err := seeds.Text("HI", seeds.TextOptions{})
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.PlanCard(context.Background(), message, frames.Write, frames.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(message.Info().Population, "dots from", clip.Seed().Info().Population/5, "gliders")
	// Output: 20 dots from 40 gliders
}
