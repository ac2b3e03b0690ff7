package render

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/codec/wav"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/reel"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/sound"
)

// A Sound is the music of Life, or else the path of a track, or neither.
type Sound struct {
	Life  bool
	Track *string
}

// CheckTrack reports whether any track can be read, as far as its first second tells.
func (c Config) CheckTrack(ctx context.Context) error {
	if c.Sound.Track == nil {
		return nil
	}
	return c.writeTrack(ctx, io.Discard, 1)
}

func (c Config) writeTrack(ctx context.Context, w io.Writer, length int) error {
	path := *c.Sound.Track
	bad := func(why error) error { return fault.Input.Errorf("sound", "%s: %v", path, why) }
	err := sound.Track(func(ctx context.Context, w io.Writer, samples int) error {
		// A pipe could not be read twice, and to open one may wait for ever.
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return bad(errors.New("is not a regular file"))
		}
		file, err := os.Open(path)
		if err != nil {
			return bad(errors.Unwrap(err))
		}
		defer file.Close()
		return ffmpeg.ReadTrack(ctx, c.FFmpeg, file, w, samples)
	}).Write(ctx, w, length)
	if errors.Is(err, ffmpeg.ErrTrack) || errors.Is(err, sound.ErrEmpty) {
		return bad(err)
	}
	return err
}

// samples returns what writes the sound of a file of format f, or nil if the clip has none.
func (r *Renderer) samples(ctx context.Context, f format.Format) func(io.Writer) error {
	if r.config.Sound == (Sound{}) {
		return nil
	}
	return func(w io.Writer) error {
		plays := r.script.Repeats(f)
		if !r.config.Sound.Life {
			return r.config.writeTrack(ctx, w, sound.Length(r.script, plays))
		}
		score, err := sound.Compose(ctx, r.script, birthsOf)
		if err != nil {
			return err
		}
		return score.Write(ctx, w, plays)
	}
}

// CheckWAV is Check for that format.
func (r *Renderer) CheckWAV() error {
	return cmp.Or(
		fault.If(r.config.Sound == Sound{}, "sound", NoSound),
		fault.If(sound.Length(r.script, r.script.Repeats(format.WAV)) > wav.MostSamples, "sound", "cannot be so long in a wav, which holds 6 hours"),
	)
}

// NoSound is what is said of the option when a WAV would be silent.
const NoSound = "must say what the wav is to hold: life, or a file"

func (r *Renderer) writeWAV(ctx context.Context, out Output) error {
	if _, err := out.Writer.Write(wav.Header(sound.Length(r.script, r.script.Repeats(out.Format)))); err != nil {
		return err
	}
	err := r.samples(ctx, out.Format)(out.Writer)
	if err == nil {
		out.Progress.Tell(1, 1)
	}
	return err
}

// birthsOf replays a run for the cells in view that are of age 1.
func birthsOf(s *script.Run) sound.Births {
	const newborn, older = 1, 2
	shades := age.Shades{Live: []uint8{newborn, older}, Dead: []uint8{0}}
	if l := s.Look.Lineage; l != nil && l.States != nil { // where a change of state is a birth
		shades.States = slices.Repeat([][]uint8{{older, older}}, len(l.States))
		for state := range shades.States {
			if s.Seed.Rule.Living().Has(uint8(state)) {
				shades.States[state] = shades.Live
			}
		}
	}
	takes := reel.New(reel.RunOf(s, shades, s.Window))
	return func(ctx context.Context, take int, born func(image.Rectangle, float64)) error {
		shot, err := takes.Take(ctx, take)
		if err != nil {
			return err
		}
		for i := 0; ; i++ {
			skip := bytes.IndexByte(shot.Shades[i:], newborn)
			if skip < 0 {
				return nil
			}
			i += skip
			count := 1.0
			if shot.Bin > 1 {
				count = math.Ceil(float64(shot.Crowds[i]) / 3) // about their share in a soup, or in a glider
			}
			born(image.Rect(0, 0, shot.Bin, shot.Bin).Add(shot.Origin).Add(image.Pt(i%shot.Cols, i/shot.Cols).Mul(shot.Bin)), count)
		}
	}
}
