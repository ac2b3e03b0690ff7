package direct

import (
	"cmp"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/script"
)

// An Economy is what a clip gives up to be smaller. The zero value is nothing.
type Economy struct {
	Quality  int     // of video and JPEG, if not 0
	Trail    int     // generations taken off DefaultTrail
	Bands    int     // the most age colours, if not 0
	Plain    bool    // square cells
	Halo     float64 // the share taken off the reach of light
	Shrink   float64 // the share taken off the cell size
	Takes    int     // the most takes, if not 0
	Paletted bool    // a PNG has no more colours than a GIF
	Pace     float64 // the most takes a second, if not 0; it is for calm rather than size
}

// DefaultTrail is in generations.
const DefaultTrail = 6

// Cap returns takes, or fewer if the economy demands it.
func (e Economy) Cap(takes int) int { return min(takes, cmp.Or(e.Takes, takes)) }

// A Ladder is ever greater economies, from those that are least missed. Each
// rung keeps those above it.
type Ladder []Economy

// Less is how much of the cell size or the takes one rung leaves.
const Less = 0.88

// NewLadder starts one with no economy, and then those of quality.
func NewLadder(o *option.Output) Ladder {
	l := Ladder{{}}
	for _, quality := range []int{85, 75, 65, 55, 45, 35} {
		// The first are more than video has by default.
		l.Add(o.Quality == 0 && o.Makes(format.Lossy) && (quality < 70 || !o.Makes(format.ByFFmpeg)), func(e *Economy) { e.Quality = quality })
	}
	return l
}

// LastResorts adds the rungs that spoil the picture, for a file that has to fit.
func (l *Ladder) LastResorts(o *option.Output) {
	l.Add(slices.Contains(o.Formats, format.PNG), func(e *Economy) { e.Paletted = true })
	for _, quality := range []int{25, 15, 5} {
		l.Add(o.Quality == 0 && o.Makes(format.Lossy), func(e *Economy) { e.Quality = quality })
	}
}

// Last returns the lowest rung.
func (l *Ladder) Last() Economy { return (*l)[len(*l)-1] }

// Add makes a rung of a change, if that is open to us.
func (l *Ladder) Add(open bool, change func(*Economy)) {
	if e := l.Last(); open {
		change(&e)
		*l = append(*l, e)
	}
}

// Thin adds rungs with ever fewer of so many takes, down to a floor.
func (l *Ladder) Thin(takes, floor int) {
	for float64(l.Last().Cap(takes))*Less >= float64(floor) {
		l.Add(true, func(e *Economy) { e.Takes = int(float64(e.Cap(takes)) * Less) })
	}
}

// GivenUp lists what a Script that was written with e lacks of the full one.
func GivenUp(full, small *script.Script, e Economy) string {
	if small == full {
		return ""
	}
	var lost script.Notes
	a, b, from, to := full.Lead().Look, small.Lead().Look, full.Size, small.Size
	lost.AddIf(small.Playback.Quality != full.Playback.Quality, "quality %d", small.Playback.Quality)
	lost.AddIf(b.Trail != a.Trail, "trail %d instead of %d", b.Trail, a.Trail)
	lost.AddIf(b.Bands != a.Bands, "%d age colours instead of %d", b.Bands, cmp.Or(a.Bands, a.MaxAge))
	lost.AddIf(e.Paletted, "at most 255 colours")
	lost.AddIf(e.Halo > 0 && small.Film() == nil, "less glow")
	lost.AddIf(e.Halo > 0 && small.Film() != nil, "plainer cells") // each shot gives up what it has
	lost.AddIf(b.Shape != a.Shape, "square cells")
	lost.AddIf(to != from, "%dx%d instead of %dx%d", to.X, to.Y, from.X, from.Y)
	kept, all := small.CountFrames(), full.CountFrames()
	lost.AddIf(kept != all, "%d frames instead of %d", kept, all)
	return strings.Join(lost, ", ")
}
