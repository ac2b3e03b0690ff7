package frames_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math"
	"slices"
	"testing"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

func ExampleClip_Views() {
	seed, err := seeds.Named("glider")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(context.Background(), seed, frames.Options{Frames: 2, View: image.Rect(-2, -2, 8, 8), Cell: 10})
	if err != nil {
		log.Fatal(err)
	}
	for view := range clip.Views() {
		column := view.Left + float64(50-view.Stage.Min.X)/view.CellSize
		fmt.Printf("at %v, generation %d has column %g at pixel 50\n", view.Time, view.Generation, column)
	}
	// Output:
	// at 0s, generation 0 has column 3 at pixel 50
	// at 40ms, generation 1 has column 3 at pixel 50
}

func TestViewsAgreeWithFrames(t *testing.T) {
	seed, err := seeds.Named("r-pentomino")
	if err != nil {
		t.Fatal(err)
	}
	size := image.Pt(240, 160)
	for name, o := range map[string]frames.Options{
		"rulers": {Frames: 6, Rulers: true, Size: size},
		"follow": {Frames: 20, Step: 8, Tween: new(2), Camera: frames.CameraFollow, Size: size},
	} {
		clip, err := frames.Plan(t.Context(), seed, o)
		if err != nil {
			t.Fatal(err)
		}
		views := slices.Collect(clip.Views())
		for frame, err := range clip.Frames(t.Context()) {
			if err != nil {
				t.Fatal(err)
			}
			if len(views) == 0 || views[0].Time != frame.Time {
				continue
			}
			s, want := views[0], frame.CellBounds(image.Point{}).Min.Sub(views[0].Stage.Min)
			if off := math.Hypot(-s.Left*s.CellSize-float64(want.X), -s.Top*s.CellSize-float64(want.Y)); off > 1 || s.Generation != frame.Generation {
				t.Errorf("%s: %+v, where the frame has generation %d and 0,0 at %v", name, s, frame.Generation, want)
			}
			views = views[1:]
		}
		if len(views) > 0 {
			t.Errorf("%s: %d views have no frame", name, len(views))
		}
	}
}
