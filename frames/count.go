package frames

import "math"

const (
	// A loop in a video plays for at least this long, as players do not loop.
	watchableSeconds = 6
	// Some sites refuse video with fewer frames a second than this.
	leastVideoFPS = 24
)

// FrameCount returns how many frames c has when encoded as f. GIF, APNG and WebP
// store a held picture once, and may merge equal ones too. Text has each
// generation once. The other formats repeat frames for holds and plays.
func (c *Clip) FrameCount(f Format) int {
	switch {
	case f.check() != nil:
		return 0
	case f.is(timed):
		return c.shots
	case f == Text:
		return c.shots - c.blends()
	case f.is(moving):
		return c.ticks * c.repeats(f) * c.echo(f)
	}
	return 1
}

func (c *Clip) blends() int {
	n := 0
	for shot := range c.line.Shots() {
		if shot.Mix > 0 {
			n++
		}
	}
	return n
}

// repeats returns how often the frames are written out in f.
func (c *Clip) repeats(f Format) int {
	switch {
	case f.is(timed) || !f.is(moving):
		return 1
	case c.o.Plays > 0:
		return c.o.Plays
	case f.is(lossy) && !c.o.hasLength() && (c.line.Loop || c.o.Bounce):
		return int(math.Ceil(watchableSeconds * fps(c.rate) / float64(c.ticks)))
	}
	return 1
}

// echo returns how many frames of f stand for one tick.
func (c *Clip) echo(f Format) int {
	if f.is(lossy) && c.o.FPS == 0 {
		return int(math.Ceil(leastVideoFPS / fps(c.rate)))
	}
	return 1
}

func (c *Clip) checkLength(all ...Format) error {
	for _, f := range all {
		if n := max(c.FrameCount(f), c.ticks); n > maxFrames {
			return tooLong(n)
		}
	}
	return nil
}
