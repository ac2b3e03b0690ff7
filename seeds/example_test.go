package seeds_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"
	"strings"

	"github.com/liferender/liferender/seeds"
)

func ExampleText() {
	seed, err := seeds.Text("2021", seeds.TextOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(seed.Info().Bounds.Size(), seed.Info().Population)
	// Output: (15,5) 42
}

func ExampleRead() {
	seed, err := seeds.Read(strings.NewReader(".O.\n..O\nOOO\n"), seeds.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if err := seed.WriteRLE(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}

func ExampleSeed_In() {
	soup, err := seeds.Soup(image.Pt(80, 45), seeds.SoupOptions{Symmetry: seeds.SymmetryMirror})
	if err != nil {
		log.Fatal(err)
	}
	seed, err := soup.In(seeds.World{Rule: "HighLife", Board: image.Pt(160, 90), Wrap: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(seed.Info().Rule, seed.Info().Bounds)
	// Output: B36/S23:T160,90 (40,22)-(120,67)
}

func ExampleSeed_Fate() {
	seed, err := seeds.Named("r-pentomino")
	if err != nil {
		log.Fatal(err)
	}
	fate, err := seed.Fate(context.Background(), seeds.FateOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fate.Outcome, "at", fate.SettlesAt, "and loses", fate.Escapes, "gliders")
	// Output: settles at 1103 and loses 6 gliders
}

// Two gliders meet at a right angle, and leave a block.
func ExampleSeed_Joined() {
	check := func(s *seeds.Seed, err error) *seeds.Seed {
		if err != nil {
			log.Fatal(err)
		}
		return s
	}
	glider := check(seeds.Named("glider"))
	mirrored := check(check(glider.Flipped(seeds.AxisX)).Moved(image.Pt(11, 3)))
	end := check(check(glider.Joined(mirrored)).Advanced(context.Background(), 100))
	fmt.Println(end.Info().Population, "cells in", end.Info().Bounds.Size())
	// Output: 4 cells in (2,2)
}
