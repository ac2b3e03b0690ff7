package frames

import (
	"cmp"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/render"
)

// A Sound is what MP4, WebM, MOV and WAV play. The zero value is silence.
type Sound struct{ source render.Sound }

// LifeSound returns music that the cells in view play as they are born. It loops
// if the clip does and Options.Plays is 0, and otherwise ends on a fade.
func LifeSound() Sound { return Sound{render.Sound{Life: true}} }

// SoundFile returns the track in a local file, which ffmpeg reads in Plan and for each encoding.
// It is cut or repeated to the length of the clip, keeps its level, and ends on a fade.
func SoundFile(path string) Sound { return Sound{render.Sound{Track: &path}} }

func (o Options) checkSound() error {
	given, alone := o.Sound != Sound{}, slices.Contains(o.Formats, WAV)
	return cmp.Or(
		fault.If(alone && !given, "sound", render.NoSound),
		fault.If(given && o.Strip != 0, "sound", "cannot go with --strip, which is a still"),
		fault.If(given && o.Target.limits().Silent, "sound", "is not allowed by --for "+o.Target.String()),
		fault.If(given && !alone && !o.formats().Any(format.ByFFmpeg), "sound", "needs an output of mp4, webm, mov or wav"),
	)
}

// pictured returns formats without WAV. That is the sound of the frames beside it, or if
// there are none, of the raw video with the same options.
func (o Options) pictured(all format.Set) format.Set {
	rest := slices.DeleteFunc(slices.Clone(all), func(f format.Format) bool { return f == format.WAV })
	switch {
	case len(rest) == len(all) || slices.ContainsFunc(rest, func(f format.Format) bool { return f.Is(format.Pictorial) && f.Is(format.Moving) }):
		return rest
	case o.Palette.Background().A == 0:
		return append(rest, format.RGBA)
	}
	return append(rest, format.Y4M)
}
