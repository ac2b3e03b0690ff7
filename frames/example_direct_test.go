package frames_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"time"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

func ExampleCard() {
	ctx := context.Background()
	card := frames.Card{Text: "Bye 2026", Then: []string{"Happy 2027"}, From: "Ada", Occasion: frames.OccasionNewYear, Light: frames.LightLamp}
	clip, err := card.Plan(ctx, frames.Options{Size: image.Pt(480, 270), Duration: 4 * time.Second})
	if err != nil {
		log.Fatal(err)
	}
	if err := clip.Encode(ctx, io.Discard, frames.GIF); err != nil {
		log.Fatal(err)
	}
	fmt.Println(clip.Info().Size, clip.Info().Duration)
	// Output: (480,270) 4s
}

// A film starts close on an acorn, and ends on all that it has become.
func ExampleKey() {
	ctx := context.Background()
	acorn, err := seeds.Named("acorn")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(ctx, acorn, frames.Options{Size: image.Pt(320, 180), FPS: 10, Keys: []frames.Key{
		{Generation: new(int64(0)), View: image.Rect(-5, -3, 11, 6)},
		{Time: 2 * time.Second, Generation: new(int64(1000)), All: true},
	}})
	if err != nil {
		log.Fatal(err)
	}
	for frame, err := range clip.Frames(ctx) {
		if err != nil {
			log.Fatal(err)
		}
		if frame.Time == 2*time.Second {
			fmt.Println("generation", frame.Generation)
		}
	}
	// Output: generation 1000
}

// The phases of a glider, labelled and side by side, as vectors.
func ExampleLabel() {
	ctx := context.Background()
	glider, err := seeds.Named("glider")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(ctx, glider, frames.Options{
		Frames: 5, Strip: frames.StripNumbered, Columns: 5, ColorBy: frames.ColorByFate, Counts: true, Rulers: true,
		Labels:  []frames.Label{{Text: "glider", Size: image.Pt(3, 3), Shift: image.Pt(1, 1), Period: 4}},
		Formats: []frames.Format{frames.SVG},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(clip.Info().Frames, "picture;", clip.Encode(ctx, io.Discard, frames.SVG))
	// Output: 1 picture; <nil>
}

func ExamplePlanPanels() {
	var panels []frames.Panel
	for _, name := range []string{"blinker", "pulsar"} {
		seed, err := seeds.Named(name)
		if err != nil {
			log.Fatal(err)
		}
		panels = append(panels, frames.Panel{Seed: seed, Options: frames.Options{Caption: name}})
	}
	clip, err := frames.PlanPanels(context.Background(), panels, frames.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(clip.Info().Summary)
	// Output: a perfect loop of period 6
}

// A form can show an error beside the field that caused it.
func ExampleOptionAtFault() {
	_, err := frames.Plan(context.Background(), new(seeds.Seed), frames.Options{Glow: 2})
	fmt.Println(errors.Is(err, frames.ErrOptions), frames.OptionAtFault(err))
	// Output: true glow
}

// Each occasion has a name, for a menu or a file of settings.
func ExampleParseOccasion() {
	for _, occasion := range frames.Occasions()[:2] {
		fmt.Println(occasion, "-", occasion.Description())
	}
	_, err := frames.ParseOccasion("birthdy")
	fmt.Println(errors.Is(err, frames.ErrInput))
	// Output:
	// new-year - gold numerals under fireworks, on midnight blue
	// christmas - a wreath of fir and berries, on cream
	// true
}

// HashLife runs a breeder for a billion generations, and the end is saved for Golly.
func ExampleEngine() {
	ctx := context.Background()
	breeder, err := seeds.Named("breeder")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(ctx, breeder, frames.Options{
		Engine: frames.EngineHash, Until: 1e9, Frames: 2, Formats: []frames.Format{frames.Macrocell},
	})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := clip.Encode(ctx, &file, frames.Macrocell); err != nil {
		log.Fatal(err)
	}
	fmt.Println(clip.Info().End, string(file.Bytes()[:4]))
	// Output: 1000000000 [M2]
}
