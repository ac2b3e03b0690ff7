// Gallery renders each recipe in examples/gallery, and the manual's pictures.
// It runs in the examples folder, as go generate ./examples.
package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

func main() {
	log.SetFlags(0)
	if err := renderRecipes(); err != nil {
		log.Fatal(err)
	}
	if err := renderFigures(filepath.Join("..", "docs")); err != nil {
		log.Fatal(err)
	}
	if err := drawPalettes(filepath.Join("..", "docs", "img", "palettes.png")); err != nil {
		log.Fatal(err)
	}
	if err := drawCards(filepath.Join("..", "docs", "img", "occasions.png"), 5, 1, occasions()); err != nil {
		log.Fatal(err)
	}
	if err := drawCards(filepath.Join("..", "docs", "img", "lights.png"), 4, 0.5, lights()); err != nil {
		log.Fatal(err)
	}
	if err := drawCards(filepath.Join("..", "docs", "img", "scripts.png"), 4, 1, scripts()); err != nil {
		log.Fatal(err)
	}
}

func renderRecipes() error {
	recipes, err := filepath.Glob(filepath.Join("gallery", "*.toml"))
	if err != nil || len(recipes) == 0 {
		return errors.New("there are no recipes here; run go generate ./examples")
	}
	for _, recipe := range recipes {
		cmd := exec.Command("go", "run", "../cmd/liferender", "--recipe", recipe, "-o", outputOf(recipe))
		cmd.Stderr = os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", recipe, err)
		}
	}
	return nil
}

const (
	columns, gutter = 3, 8
	stripHeight     = 36
)

var board = image.Pt(38, 20) // of cells of 8 pixels

func drawPalettes(path string) error {
	soup, err := seeds.Soup(board, seeds.SoupOptions{RandomSeed: 11})
	if err != nil {
		return err
	}
	seed, err := soup.In(seeds.World{Board: board, Wrap: true})
	if err != nil {
		return err
	}
	names, tile := palette.Names(), board.Mul(8).Add(image.Pt(0, stripHeight))
	pitch := tile.Add(image.Pt(gutter, gutter))
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*pitch.X-gutter, (len(names)+columns-1)/columns*pitch.Y-gutter))
	for i, name := range names {
		at := image.Pt(i%columns*pitch.X, i/columns*pitch.Y)
		if err := drawPalette(sheet, image.Rectangle{Max: tile}.Add(at), seed, name); err != nil {
			return err
		}
	}
	return gg.SavePNG(path, sheet)
}

// drawPalette fills r with a frame in the palette, its name and its gradient.
func drawPalette(sheet draw.Image, r image.Rectangle, seed *seeds.Seed, name string) error {
	p, err := palette.Parse(name)
	if err != nil {
		return err
	}
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(sheet, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(r, p.Background())
	clip, err := frames.Plan(context.Background(), seed, frames.Options{Palette: p, Start: 90, Frames: 1, Cell: 8})
	if err != nil {
		return err
	}
	for frame, err := range clip.Images(context.Background()) {
		if err != nil {
			return err
		}
		draw.Draw(sheet, r, frame, image.Point{}, draw.Src)
	}
	label, _, err := font.ColorLabel(name, nil, 16)
	if err != nil {
		return err
	}
	strip := image.Rect(r.Min.X+10, r.Max.Y-stripHeight+8, r.Max.X-10, r.Max.Y-8)
	draw.DrawMask(sheet, strip.Inset(-1), image.NewUniform(p.At(0)), image.Point{}, label, image.Point{}, draw.Over)
	for x, left := strip.Min.X+120, strip.Min.X+120; x < strip.Max.X; x++ {
		fill(image.Rect(x, strip.Min.Y+5, x+1, strip.Max.Y-3), p.At(float64(x-left)/float64(strip.Max.X-1-left)))
	}
	return nil
}

// outputOf returns the picture beside a recipe. Only a flag lets a run replace that.
func outputOf(recipe string) string {
	text, _ := os.ReadFile(recipe) // the run reports one that cannot be read
	if name := regexp.MustCompile(`(?m)^output = "(.*)"`).FindSubmatch(text); name != nil {
		return filepath.Join(filepath.Dir(recipe), string(name[1]))
	}
	return strings.TrimSuffix(recipe, "toml") + "gif"
}
