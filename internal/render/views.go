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

func viewOf(s *script.Script, f script.Frame) View {
	i, life := s.Scenes[f.Scene].Lead()
	cue := f.Cues[i]
	return View{f.Tick, life.Generation(cue.Entry.Stronger()), life.ViewOf(cue.Entry), s.Scenes[f.Scene].Layers[i].Box.Add(cue.Shift)}
}

// Views describes the frames of one play, without running or painting anything.
func (r *Renderer) Views() iter.Seq[View] {
	return func(yield func(View) bool) {
		for f := range r.script.Frames() {
			if !r.config.Formats.Any(format.Pictorial) || !yield(viewOf(r.script, f)) {
				return
			}
		}
	}
}
