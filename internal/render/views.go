package render

import (
	"image"
	"iter"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// A View tells what one frame shows of the lead.
type View struct {
	Tick       int
	Generation int64
	camera.View
	Stage image.Rectangle
}

// viewOf returns that of a scene whose lead has a cue. A film has no one lead.
func viewOf(sc *script.Scene, tick int, cue script.Cue) View {
	i, life := sc.Lead()
	if life == nil {
		return View{Tick: tick, View: camera.View{Pixels: 1, Bin: 1}}
	}
	return View{tick, life.Generation(cue.Entry.Stronger()), life.ViewOf(cue.Entry), sc.Layers[i].Box.Add(cue.Shift)}
}

// Views describes the frames of one play, without running or painting anything.
func (r *Renderer) Views() iter.Seq[View] {
	return func(yield func(View) bool) {
		for f := range r.script.Frames() {
			scene := &r.script.Scenes[f.Scene]
			if lead, _ := scene.Lead(); !r.config.Formats.Any(format.Pictorial) || !yield(viewOf(scene, f.Tick, f.Cues[max(lead, 0)])) {
				return
			}
		}
	}
}
