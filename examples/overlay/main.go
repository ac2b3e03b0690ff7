// Overlay sends a glider into an eater, draws a ring that follows it, and writes
// the frames to a folder as PNGs:
//
//	go run ./examples/overlay frames
package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: overlay FOLDER")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

var eater = []image.Point{{12, 12}, {13, 12}, {12, 13}, {14, 13}, {14, 14}, {14, 15}, {15, 15}}

func newSeed() (*seeds.Seed, error) {
	glider, err := seeds.Named("glider")
	if err != nil {
		return nil, err
	}
	target, err := seeds.FromCells(slices.Values(eater))
	if err != nil {
		return nil, err
	}
	return glider.Joined(target)
}

func run(ctx context.Context, folder string) error {
	seed, err := newSeed()
	if err != nil {
		return err
	}
	clip, err := frames.Plan(ctx, seed, frames.Options{Frames: 56, FPS: 10, Cell: 20})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for frame, err := range clip.Frames(ctx) {
		if err != nil {
			return err
		}
		if err := withRing(frame).SavePNG(filepath.Join(folder, fmt.Sprintf("%05d.png", frame.Index))); err != nil {
			return err
		}
	}
	return nil
}

// withRing draws a ring round the live cells that are not the eater's, if any.
func withRing(frame frames.Frame) *gg.Context {
	var glider image.Rectangle
	for cell := range frame.Cells() {
		if !slices.Contains(eater, cell) {
			glider = glider.Union(frame.CellBounds(cell))
		}
	}
	dc := gg.NewContextForImage(frame.Image)
	if !glider.Empty() {
		middle := glider.Min.Add(glider.Max).Div(2)
		dc.DrawCircle(float64(middle.X), float64(middle.Y), 2.5*frame.CellSize)
		dc.SetRGB(1, 1, 1)
		dc.SetLineWidth(3)
		dc.Stroke()
	}
	return dc
}
