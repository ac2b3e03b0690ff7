package direct

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// idleNotes names the options that were given, but can do nothing in these formats or
// in this clip.
func (o *Options) idleNotes(s *script.Script) (notes []string) {
	var (
		drawn  = o.makes(format.Pictorial)
		moving = o.makes(format.Moving) && o.Strip == NoStrip
		framed = drawn || moving
		timed  = moving && drawn
		// A still of several takes is of the first, and a pattern of the last.
		several = s.Timeline.Takes > 1
		ordered = moving || several && (o.Strip != NoStrip || o.Reverse)
	)
	var idle []string
	for _, flag := range []struct {
		name        string
		given, used bool
	}{
		{"step", o.Step > 0, ordered || several && !drawn}, {"reverse", o.Reverse, ordered}, {"bounce", o.Bounce, moving || several && !drawn},
		{"fps", o.FPS > 0, timed || o.Duration > 0 && (ordered || !drawn)}, {"plays", o.Plays > 0, timed}, {"tween", or(o.Tween, 0) > 0, timed},
		{"hold", o.Hold != nil, timed}, {"hold-end", o.HoldEnd != nil, timed}, {"ramp", o.Ramp != nil, timed},
		{"view", o.hasView(), framed}, {"margin", o.Margin != nil, framed},
		{"camera", !o.frames(), o.Camera == CameraAll && framed || timed || drawn && several},
		{"for", o.Target.Name != "", framed}, {"size", o.Size != image.Point{}, drawn}, {"cell", o.Cell > 0, drawn},
		{"palette", o.Palette.WithBackground(nil) != palette.Palette{}, drawn}, {"background", o.Palette.WithBackground(nil) != o.Palette, drawn},
		{"color-by", o.ColorBy != ByDefault && !s.Seed.Tinted, drawn}, {"max-age", o.MaxAge > 0, drawn}, {"age-scale", o.AgeScale != nil, drawn},
		{"trail", o.Trail != nil, drawn}, {"shape", o.Shape != nil, drawn}, {"gap", o.Gap != nil, drawn}, {"grid", o.Grid != nil, drawn},
		{"glow", o.Glow > 0, drawn}, {"caption", o.Caption != "", drawn}, {"counter", o.Counter, drawn},
		{"counts", o.Counts, drawn}, {"rulers", o.Rulers, drawn}, {"label", len(o.Labels) > 0, drawn},
	} {
		if flag.given && !flag.used {
			idle = append(idle, "--"+flag.name)
		}
	}
	if idle != nil {
		notes = append(notes, fmt.Sprintf("the %v has no use for %s", o.Formats[0], strings.Join(idle, ", ")))
	}
	length := s.Rate.Duration(s.Ticks)
	switch {
	case drawn && !moving && o.Strip == NoStrip && (o.Frames > 1 || o.Duration > 0 || len(o.Keys) > 1):
		notes = append(notes, "a still shows only the first frame of --frames, --duration or --key; --strip lays them all side by side")
	case timed && o.Duration > 0 && (length-o.Duration).Abs() > max(o.Duration/20, s.Rate.Duration(1)):
		notes = append(notes, fmt.Sprintf("it lasts %v, not the --duration of %v, as a loop is whole periods at this rate and within its limits",
			length.Round(10*time.Millisecond), o.Duration))
	}
	if timed && o.Camera == CameraFollow && s.Fixed {
		notes = append(notes, "the seed stays where it is, so --camera follow does not move")
	}
	if moving && !drawn && (o.Camera == CameraReveal || len(o.Keys) > 0) && !s.Fixed {
		notes = append(notes, "text has one view throughout, whatever --camera or --key says")
	}
	return notes
}
