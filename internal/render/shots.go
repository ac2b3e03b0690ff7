package render

import (
	"image"
	"iter"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Shot tells what one picture shows of the first panel.
type Shot struct {
	Tick       int
	Generation int64
	View       camera.View
	Stage      image.Rectangle
}

// Shots describes the pictures of one play, without running or painting anything.
func (r *Renderer) Shots() iter.Seq[Shot] {
	return func(yield func(Shot) bool) {
		if !r.config.Formats.Any(format.Pictorial) {
			return
		}
		tile := r.script.Tiles()[0]
		s := tile.Script
		stage := image.Rectangle{Max: s.Look.Stage}.Add(r.canvas.Stages()[0].At)
		for _, whole := range r.script.ListShots() {
			shot := tile.ShotFor(whole)
			take, position := shot.From, s.Timeline.Position(shot)
			if shot.Mix > 0.5 {
				take = shot.To
			}
			if shot.Cut {
				position = float64(take)
			}
			if !yield(Shot{whole.Tick, s.Generation(take), s.Camera(position), stage}) {
				return
			}
		}
	}
}
