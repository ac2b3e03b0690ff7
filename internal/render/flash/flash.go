// Package flash measures strobing as WCAG 2.3.1 does. More than three flashes in a second may
// cover at most a quarter of any window of 341x256, when the picture fills a screen of 1024x768.
//
// It paints nothing. It follows which cells live at some points of the screen, and takes each to
// be as bright as a cell can be, so it errs on the safe side.
package flash

import (
	"context"
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/script"
)

// Limit is the share of a window that may flash.
const Limit = 0.25

const (
	apart                  = 8 // pixels of the screen, from one point to the next
	windowCols, windowRows = 43, 32
	// finest is the side of a cell, in those pixels, below which a pattern is exempt.
	finest = 3
	// A change of relative luminance counts from leastChange, and so many of them are more than three flashes.
	leastChange, tooMany = 0.1, 7
	// ring has a place for each of those, and one to spare.
	ring = tooMany + 1
	// mostFrames bounds the work on a long clip.
	mostFrames = 5000
)

// A point is one of the screen, with its latest changes.
type point struct {
	level        float32 // how far its luminance is from the background's
	cover        float32 // the share of the pixels about it that have that level
	extreme, way float32
	changes      [ring]int32 // their ticks
	count        uint32
}

type meter struct {
	points     []point
	places     []script.Point // of those, on the canvas
	cols, rows int
	zoom       float64
	rate       codec.Rate
	sums       []float32
}

// Worst returns the largest share of a window that flashes, or the first that is over enough.
// replays is true if the file plays again even though s is no loop.
func Worst(ctx context.Context, s *script.Script, replays bool, enough float64) (worst float64, err error) {
	second := int(math.Ceil(s.Rate.PerSecond()))
	if second < tooMany || s.Ticks() < 2 || s.Film() != nil { // each of whose shots is measured
		return 0, nil
	}
	m, end := newMeter(s), s.Ticks()
	if (replays || s.Loops) && s.Playback.Plays != 1 {
		end += second
	}
	var probes []*probe
	for start, frames := 0, 0; ; start += s.Ticks() {
		scene := -1
		for f := range s.Frames() {
			if frames++; start+f.Tick >= end || frames > mostFrames || worst > enough {
				return worst, nil
			}
			if f.Scene != scene {
				scene, probes = f.Scene, probesOf(&s.Scenes[f.Scene])
			}
			seen := false
			for _, p := range probes {
				saw, err := p.read(ctx, m, f.Cues[p.index])
				if seen = seen || saw; err != nil {
					return 0, err
				}
			}
			if seen {
				worst = max(worst, m.step(start+f.Tick, worst))
			}
		}
	}
}

func newMeter(s *script.Script) *meter {
	m := &meter{zoom: min(1024/float64(s.Size.X), 768/float64(s.Size.Y)), rate: s.Rate}
	m.cols, m.rows = max(int(float64(s.Size.X)*m.zoom/apart), 1), max(int(float64(s.Size.Y)*m.zoom/apart), 1)
	m.points, m.sums = make([]point, m.cols*m.rows), make([]float32, (m.cols+1)*(m.rows+1))
	for i := range m.points {
		// They are scattered, so as not to fall in step with the cells.
		m.places = append(m.places, script.Point{X: (float64(i%m.cols) + whole.Noise(0, i, 0)) * apart / m.zoom, Y: (float64(i/m.cols) + whole.Noise(0, i, 1)) * apart / m.zoom})
	}
	return m
}

// step notes the changes of a tick. It returns the share of the worst window, unless that cannot beat known.
func (m *meter) step(tick int, known float64) (worst float64) {
	since, w := int32(tick-(m.rate.Ticks-1)/m.rate.Seconds), m.cols+1
	for y := range m.rows {
		points, above, sums, row := m.points[y*m.cols:][:m.cols], m.sums[y*w+1:][:m.cols], m.sums[(y+1)*w+1:][:m.cols], float32(0)
		for x := range points {
			// Whether a point changes is a coin toss, so masks take the place of branches.
			p := &points[x]
			d := p.level - p.extreme
			further := mask(d*p.way > 0)
			turned := (mask(d >= leastChange) | mask(d <= -leastChange)) &^ further
			p.changes[p.count%ring] = int32(tick)
			p.extreme, p.way, p.count = choose(further|turned, p.level, p.extreme), choose(turned, d, p.way), p.count+turned&1
			row += choose(mask(p.count >= tooMany)&mask(p.changes[(p.count-tooMany)%ring] >= since), p.cover, 0)
			sums[x] = above[x] + row
		}
	}
	if float64(m.sums[len(m.sums)-1]) <= known*windowCols*windowRows {
		return 0
	}
	size := image.Pt(min(windowCols, m.cols), min(windowRows, m.rows))
	var most float32
	for y := size.Y; y <= m.rows; y++ {
		for x, top, bottom := size.X, m.sums[(y-size.Y)*w:][:w], m.sums[y*w:][:w]; x < w; x++ {
			if sum := bottom[x] - bottom[x-size.X] - top[x] + top[x-size.X]; sum > most { // max is slow with floats
				most = sum
			}
		}
	}
	return float64(most) / (windowCols * windowRows)
}

func mask(b bool) uint32 {
	var bit uint32
	if b {
		bit = 1
	}
	return -bit
}

func choose(mask uint32, set, clear float32) float32 {
	return math.Float32frombits(math.Float32bits(set)&mask | math.Float32bits(clear)&^mask)
}
