package seeds_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gobold"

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

// Two gliders on a collision course, each in a colour that its descendants inherit.
func ExampleSeed_Colored() {
	check := func(s *seeds.Seed, err error) *seeds.Seed {
		if err != nil {
			log.Fatal(err)
		}
		return s
	}
	glider := check(seeds.Named("glider"))
	red := check(glider.Colored(color.NRGBA{R: 255, A: 255}))
	blue := check(check(check(glider.Turned(180)).Moved(image.Pt(10, 10))).Colored(color.NRGBA{B: 255, A: 255}))
	fmt.Println(check(red.Joined(blue)).Info().Bounds)
	// Output: (0,0)-(13,13)
}

// A pattern names a rule, whose file is in a file system of the program's own.
func ExampleRuleFiles() {
	files := fstest.MapFS{"Drift.rule": {Data: []byte(`@RULE Drift
@TABLE
n_states:2
neighborhood:vonNeumann
symmetries:none
0,0,0,0,1,1
1,0,0,0,0,0
`)}}
	seed, err := seeds.Read(strings.NewReader("x = 1, y = 1, rule = Drift\no!"), seeds.ReadOptions{RuleFiles: &seeds.RuleFiles{
		Folders: []string{"."},
		Open:    func(path string) (io.ReadCloser, error) { return files.Open(path) },
	}})
	if err != nil {
		log.Fatal(err)
	}
	later, err := seed.Advanced(context.Background(), 5)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(later.Info().Bounds.Min.Sub(seed.Info().Bounds.Min))
	// Output: (5,0)
}

// An installed font differs between machines, so a program may bring its own as a fallback.
func ExampleInstalledFont() {
	font, err := seeds.InstalledFont("A font that is not there")
	if err != nil {
		font, err = seeds.ParseFontFace(gobold.TTF, "0")
	}
	if err != nil {
		log.Fatal(err)
	}
	seed, err := seeds.Text("HI", seeds.TextOptions{Font: font, Size: 16})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(seed.Info().Bounds.Dy(), "cells high")
	// Output: 16 cells high
}
