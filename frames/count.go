package frames

import (
	"image"
	"math"
	"time"
)

const (
	// A loop in a video plays for at least this long, as players do not loop.
	watchableSeconds = 6
	// Some sites refuse video with fewer frames a second than this.
	leastVideoFPS = 24
)

// An Encoding is what a clip comes to in one format.
type Encoding struct {
	// Frames counts those in the file. GIF, APNG and WebP store a held picture
	// once, and may merge equal ones too. Text has each generation once. The
	// other formats repeat frames for holds and plays.
	Frames int
	// Duration is how long those frames last; 0 if the format has no time.
	Duration time.Duration
	// Size is in pixels; zero if the format has none. MP4, WebM and MOV pad it
	// to even sides.
	Size image.Point
}

// Encoding returns what c comes to in the format f.
func (c *Clip) Encoding(f Format) Encoding {
	if f.check() != nil {
		return Encoding{}
	}
	e := Encoding{Frames: 1}
	if f == Text {
		e.Frames = c.shots - c.blends()
	}
	if !f.is(pictorial) {
		return e
	}
	if e.Size = c.scene.Size(); f.is(lossy) {
		e.Size = e.Size.Add(image.Pt(e.Size.X%2, e.Size.Y%2))
	}
	if f.is(moving) {
		e.Frames = c.writtenTicks(f)
		e.Duration = time.Duration(c.stream(f).Rate.Elapsed(e.Frames, 1000)) * time.Millisecond
	}
	if f.is(timed) {
		e.Frames = c.shots
	}
	return e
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

// writtenTicks returns the length of c in f, at the rate that f plays.
func (c *Clip) writtenTicks(f Format) int { return c.ticks * c.repeats(f) * c.echo(f) }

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
		if n := c.writtenTicks(f); n > maxFrames {
			return tooLong(n)
		}
	}
	return nil
}
