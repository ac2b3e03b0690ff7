package frames_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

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

func ExampleClip_Frames() {
	ctx := context.Background()
	blinker, err := seeds.FromCells(slices.Values([]image.Point{{0, 1}, {1, 1}, {2, 1}}))
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(ctx, blinker, frames.Options{Frames: 3, FPS: 2, View: image.Rect(0, 0, 3, 3), Cell: 10})
	if err != nil {
		log.Fatal(err)
	}
	for frame, err := range clip.Frames(ctx) {
		if err != nil {
			log.Fatal(err)
		}
		middle := image.Pt(1, 1)
		fmt.Println(frame.Time, "generation", frame.Generation, "age", frame.Age(middle), "in", frame.CellBounds(middle))
	}
	// Output:
	// 0s generation 0 age 1 in (10,10)-(20,20)
	// 500ms generation 1 age 2 in (10,10)-(20,20)
	// 1s generation 2 age 3 in (10,10)-(20,20)
}

// Cards of a set share one layout, and most of their work.
func ExampleNewCardSet() {
	cards := []frames.Card{
		{Text: "Season's greetings, Jo", Style: frames.StyleWreath},
		{Text: "Season's greetings, Mary\u00a0Ann", Style: frames.StyleWreath},
	}
	set := frames.NewCardSet(cards)
	for _, card := range cards {
		card.Set = set
		clip, err := card.Plan(context.Background(), frames.Options{Target: frames.TargetEmail})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(clip.Info().Size)
	}
	// Output:
	// (600,600)
	// (600,600)
}

func ExampleTitle() {
	seed, err := seeds.Named("gosper-gun")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(context.Background(), seed, frames.Options{
		Size:     image.Pt(1600, 400),
		Gradient: []color.Color{color.NRGBA{0x1c, 0x23, 0x58, 0xff}, color.Black},
		Titles:   []frames.Title{{Text: "Emergence", At: frames.PlaceLeft}},
		Formats:  []frames.Format{frames.WebP},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(clip.Info().Size, clip.Info().Loop)
	// Output: (1600,400) true
}

// Each of several machines could write its own part of a long sequence.
func ExampleClip_EncodeAll() {
	ctx := context.Background()
	seed, err := seeds.Named("acorn")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(ctx, seed, frames.Options{Frames: 12, Formats: []frames.Format{frames.PNGSequence}})
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "frames")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	create := func(frame int) (io.WriteCloser, error) {
		fmt.Println("frame", frame, "of", clip.Encoding(frames.PNGSequence).Frames)
		return os.Create(filepath.Join(folder, fmt.Sprintf("%05d.png", frame)))
	}
	if err := clip.EncodeAll(ctx, frames.Output{Format: frames.PNGSequence, Create: create, Part: 2, Parts: 6}); err != nil {
		log.Print(err)
	}
	// Output:
	// frame 2 of 12
	// frame 3 of 12
}

func ExamplePlanFilm() {
	acorn, err := seeds.Named("acorn")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.PlanFilm(context.Background(), []frames.Shot{
		{Options: frames.Options{Titles: []frames.Title{{Text: "Seven cells"}}, Duration: 3 * time.Second}},
		{Seed: acorn, Options: frames.Options{Graph: true}, Transition: frames.Transition{Kind: frames.TransitionLife}},
	}, frames.Options{Formats: []frames.Format{frames.Y4M}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(clip.Info().Summary, clip.Info().Duration, clip.Info().Size)
	// Output: a film of 2 shots 11.5s (1280,720)
}
