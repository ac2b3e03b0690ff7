package script

import (
	"math"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
)

// MaxFrames is the most frames in a file, holds and repeats included.
const MaxFrames = 1_000_000

// Playback is what a file says besides its pictures.
type Playback struct {
	// Plays is how often the clip plays; 0 is for ever.
	Plays int
	// Quality is that of video and JPEG, from 1 to 100; 0 is the usual.
	Quality int
	// VideoSeconds and VideoFPS are the least that video has, by repeating the
	// clip and its frames.
	VideoSeconds, VideoFPS float64
	Decoder                codec.Decoder
	// Paletted gives a PNG one palette, as an animation has.
	Paletted bool
}

// Paletted reports whether a file of format f has one palette, however many colours are painted.
func (s *Script) Paletted(f format.Format) bool {
	return f.Is(format.Timed) || f == format.PNG && s.Playback.Paletted
}

// Repeats returns how often the clip is written out in f.
func (s *Script) Repeats(f format.Format) int {
	switch {
	case f.Is(format.Timed) || !f.Is(format.Moving):
		return 1
	case s.Playback.Plays > 0:
		return s.Playback.Plays
	case f.Is(format.ByFFmpeg):
		return max(int(math.Ceil(s.Playback.VideoSeconds*s.Rate.PerSecond()/float64(s.Ticks()))), 1)
	}
	return 1
}

// FramesPerTick returns how many frames of f stand for one tick.
func (s *Script) FramesPerTick(f format.Format) int {
	if f.Is(format.ByFFmpeg) {
		return max(int(math.Ceil(s.Playback.VideoFPS/s.Rate.PerSecond())), 1)
	}
	return 1
}

// RateIn returns the rate at which f plays.
func (s *Script) RateIn(f format.Format) codec.Rate {
	rate := s.Rate
	if fastest := f.Fastest(); fastest > 0 && rate.PerSecond() > float64(fastest) {
		rate = codec.Rate{Ticks: fastest, Seconds: 1}
	}
	rate.Ticks *= s.FramesPerTick(f)
	return rate
}

// TicksIn returns the length of a file of format f, at its own rate.
func (s *Script) TicksIn(f format.Format) int { return s.Ticks() * s.Repeats(f) * s.FramesPerTick(f) }

// CheckLength refuses a number of frames that is over MaxFrames.
func CheckLength(frames int) error {
	if frames <= MaxFrames {
		return nil
	}
	return (fault.Usage | fault.TooLarge).Errorf("", "the clip would have %d frames; the most is %d, so make it shorter or lower --fps", frames, MaxFrames)
}
