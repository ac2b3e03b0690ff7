// Package target has the destinations, and what each asks of a file.
package target

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
)

// A Target is a destination. The zero value is none.
type Target struct {
	Name, Description string
	// What is made for it, unless the options say otherwise. A zero is free.
	Format format.Format
	Canvas image.Point
	FPS    int
	// Silent is true if it takes video only with no sound.
	Silent bool

	// Limits are what open choices must meet. For sets them.
	Limits
	// accepts begins with its own Format.
	accepts []acceptance
	// apngAsPNG is true if it knows an APNG only by the ending of a PNG.
	apngAsPNG bool
}

// Limits are what a destination asks of a file. A zero is no limit.
type Limits struct {
	// StillBytes takes the place of Bytes in a file of one picture.
	Bytes, StillBytes int64
	codec.Decoder

	Exact, Least, Most image.Point // the canvas
	Upright            image.Point // a canvas that is taken too, though it is beyond Most
	LongSide           int         // exact
	Area               int         // the most pixels in a picture
	Tallest, Widest    float64     // its width over its height

	Frames, Pixels    int // the most pictures, and pixels in all of them together
	LeastFPS, MostFPS int
	Shortest, Longest time.Duration
}

// An acceptance is the limits on some formats.
type acceptance struct {
	formats format.Set
	Limits
}

// What GitHub, Discord, X and Mastodon all accept.
const (
	UsualBytes  = 10_000_000
	UsualFrames = 350
)

var (
	// UsualCanvas is the largest that we choose.
	UsualCanvas = image.Pt(1280, 720)
	// largestCanvas is that for a destination that has room for more.
	largestCanvas = image.Pt(1280, 1080)
)

// limitsOf returns the limits on a format, and whether the destination takes it.
// One that it does not take gets those of its own, which it may yet become.
func (t *Target) limitsOf(f format.Format) (l Limits, taken bool) {
	for _, a := range slices.Backward(t.accepts) {
		if l = a.Limits; slices.Contains(a.formats, f) {
			return l, true
		}
	}
	return l, false
}

// For returns t with the Limits of a clip that must suit it in all the formats.
func (t Target) For(formats format.Set) Target {
	t.Limits = Limits{}
	uploads := formats.Any(format.Sized)
	for _, f := range formats {
		// Beside a file to upload, raw frames and patterns are for something else.
		if f.Is(format.Sized) || !uploads {
			l, _ := t.limitsOf(f)
			if l.Frames == 1 { // see Stills; it must not stop the others
				l.Frames = 0
			}
			t.Limits = t.and(l)
		}
	}
	return t
}

// Stills reports whether some of the formats can move, but the destination takes those only as stills.
func (t *Target) Stills(formats format.Set) bool {
	return formats.Any(format.Moving) && !slices.ContainsFunc(formats, func(f format.Format) bool {
		l, _ := t.limitsOf(f)
		return f.Is(format.Moving) && l.Frames != 1
	})
}

// and returns the stricter of each limit that a choice can meet.
func (l Limits) and(m Limits) Limits {
	return Limits{
		Bytes: stricter(l.Bytes, m.Bytes), Most: image.Pt(stricter(l.Most.X, m.Most.X), stricter(l.Most.Y, m.Most.Y)),
		Frames: stricter(l.Frames, m.Frames), Pixels: stricter(l.Pixels, m.Pixels), MostFPS: stricter(l.MostFPS, m.MostFPS),
		Shortest: max(l.Shortest, m.Shortest), Longest: stricter(l.Longest, m.Longest), LeastFPS: max(l.LeastFPS, m.LeastFPS),
		Least: image.Pt(max(l.Least.X, m.Least.X), max(l.Least.Y, m.Least.Y)), Tallest: max(l.Tallest, m.Tallest), Widest: stricter(l.Widest, m.Widest),
		Decoder: codec.Decoder{BitRate: stricter(l.BitRate, m.BitRate), Simple: l.Simple || m.Simple},
	}
}

func stricter[T ~int | ~int64 | ~float64](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// Largest returns the largest canvas that we choose.
func (t *Target) Largest() image.Point {
	width := min(cmp.Or(t.Most.X, UsualCanvas.X), largestCanvas.X)
	return image.Pt(width, min(cmp.Or(t.Most.Y, min(width, UsualCanvas.Y)), largestCanvas.Y))
}

// Extension returns the ending by which the destination knows a file of format f.
func (t *Target) Extension(f format.Format) string {
	if f == format.APNG && t.apngAsPNG {
		f = format.PNG
	}
	return f.Extension()
}

const (
	// A loop in a video plays for at least this long, as players do not loop.
	watchableSeconds = 6
	// Some sites refuse video with fewer frames a second than this.
	leastVideoFPS = 24
)

// Brief reports whether the destination has no time for flourishes.
func (t *Target) Brief() bool { return t.Longest > 0 && t.Longest.Seconds() < 2*watchableSeconds }

// VideoFloors returns the least seconds and frames a second that video is brought
// to by repeating. That can nearly double either, so a tight limit rules it out.
func (t *Target) VideoFloors() (seconds, fps float64) {
	if !t.Brief() {
		seconds = watchableSeconds
	}
	if t.MostFPS == 0 || t.MostFPS >= 2*leastVideoFPS {
		fps = leastVideoFPS
	}
	return seconds, fps
}
