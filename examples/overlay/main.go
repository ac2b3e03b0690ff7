// Overlay draws a ring that counts off the period over each frame of a gun, and
// writes the frames to a folder as PNGs:
//
//	go run ./examples/overlay frames
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"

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

func run(ctx context.Context, folder string) error {
	seed, err := seeds.Named("gosper-gun")
	if err != nil {
		return err
	}
	clip, err := frames.Plan(ctx, seed, frames.Options{Loop: true, Cell: 10})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	info, n := clip.Info(), 0
	for frame, err := range clip.Images(ctx) {
		if err != nil {
			return err
		}
		dc := gg.NewContextForImage(frame)
		turn := 2 * math.Pi * float64(n+1) / float64(info.Frames)
		dc.DrawArc(50, float64(info.Size.Y)-50, 28, -math.Pi/2, turn-math.Pi/2)
		dc.SetRGB(1, 1, 1)
		dc.SetLineWidth(6)
		dc.Stroke()
		if err := dc.SavePNG(filepath.Join(folder, fmt.Sprintf("%05d.png", n))); err != nil {
			return err
		}
		n++
	}
	return nil
}
