// Package codectest gives the tests of every codec the same seeded scenes,
// and the means to encode them and to compare what a decoder returns.
package codectest

import (
	"image/color"
	"math/rand/v2"
	"strconv"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// A Scene is a whole animation. Tests may change any part of it.
type Scene struct {
	Name   string
	Stream codec.Stream
	Frames []*raster.Image
	Ticks  []int // how long each frame lasts
}

// New returns a scene of the given Indexed frames at 25 a second, with a
// palette of distinct opaque colours.
func New(name string, colors int, frames ...*raster.Image) Scene {
	s := Scene{Name: name, Frames: frames, Stream: codec.Stream{
		Width: frames[0].Width, Height: frames[0].Height, Depth: raster.Indexed,
		Frames: len(frames), Rate: codec.Rate{Ticks: 25, Seconds: 1},
	}}
	for i := range colors {
		s.Stream.Palette = append(s.Stream.Palette, color.NRGBA{uint8(16 + 37*i), uint8(16 + 101*i), uint8(24 + 3*i), 255})
	}
	for range frames {
		s.Ticks = append(s.Ticks, 1)
	}
	return s
}

// Draw returns an Indexed image with the given pixels and no repeated rows.
func Draw(width, height int, at func(x, y int) int) *raster.Image {
	m := new(raster.Image)
	m.Reset(width, height, raster.Indexed)
	for y := range height {
		row := m.AddRow()
		for x := range row {
			row[x] = byte(at(x, y))
		}
	}
	return m
}

// Noise returns a scene in which every pixel is random.
func Noise(name string, width, height, colors, frames int) Scene {
	rng := rand.New(rand.NewPCG(uint64(width*height), uint64(colors)))
	images := make([]*raster.Image, frames)
	for i := range images {
		images[i] = Draw(width, height, func(_, _ int) int { return rng.IntN(colors) })
	}
	return New(name, colors, images...)
}

// Transparent returns s with a see-through background.
func (s Scene) Transparent() Scene {
	s.Name += "-transparent"
	s.Stream.Transparent = true
	s.Stream.Palette = append([]color.NRGBA{{}}, s.Stream.Palette[1:]...)
	return s
}

// WithSoft returns the Indexed scenes, and one whose palette has varied alpha.
func WithSoft() []Scene {
	s := Noise("soft", 33, 17, 255, 3).Transparent()
	for i := 1; i < len(s.Stream.Palette); i++ {
		s.Stream.Palette[i].A -= uint8(i - 1)
	}
	return append(Indexed(), s)
}

// TrueColor returns s in true colour. If s is transparent, its colours get
// varied alpha.
func (s Scene) TrueColor() Scene {
	frames := make([]*raster.Image, len(s.Frames))
	for i, m := range s.Frames {
		pix := make([]byte, 0, 4*len(m.Pix))
		for _, index := range m.Pix {
			c := s.Stream.Palette[index]
			if s.Stream.Transparent && index > 0 {
				c.A -= index - 1
			}
			pix = append(pix, c.R, c.G, c.B, c.A)
		}
		frames[i] = &raster.Image{Width: m.Width, Height: m.Height, Depth: raster.TrueColor, Pix: pix, IDs: m.IDs}
	}
	s.Name += "-truecolor"
	s.Frames, s.Stream.Depth, s.Stream.Palette = frames, raster.TrueColor, nil
	return s
}

// Indexed returns small scenes that between them meet the edge cases of a
// paletted format, each on an opaque and on a transparent background.
func Indexed() []Scene {
	still := Noise("", 9, 7, 5, 2).Frames
	scenes := []Scene{
		Soup{Columns: 40, Rows: 30, Cell: 4, Colors: 40, Frames: 6}.Scene("soup"),
		Soup{Columns: 21, Rows: 13, Cell: 7, Gap: 1, Colors: 12, Frames: 6}.Scene("soup-gap"),
		Soup{Columns: 18, Rows: 12, Cell: 10, Gap: 2, Round: true, Colors: 121, Frames: 5}.Scene("soup-round"),
		Soup{Columns: 61, Rows: 47, Cell: 1, Colors: 4, Frames: 5}.Scene("soup-1px"),
		Soup{Columns: 64, Rows: 48, Cell: 3, Colors: 9, Start: 400, Frames: 6}.Scene("soup-settled"),
		Noise("1x1", 1, 1, 3, 6),
		Noise("column", 1, 37, 4, 3),
		Noise("row", 301, 1, 4, 3),
		Noise("colors-1", 13, 5, 1, 2),
		Noise("colors-2", 33, 17, 2, 3),
		Noise("colors-16", 33, 17, 16, 3),
		Noise("colors-17", 33, 17, 17, 3),
		Noise("colors-255", 131, 97, 255, 3),
		New("equal-frames", 5, still[0], still[0], still[1], still[1], still[1]),
		wanderer(),
	}
	for _, s := range scenes {
		scenes = append(scenes, s.Transparent())
	}
	return scenes
}

// TrueColor returns small true-colour scenes, opaque and transparent.
func TrueColor() []Scene {
	var scenes []Scene
	for _, s := range []Scene{
		Soup{Columns: 21, Rows: 13, Cell: 7, Gap: 1, Colors: 12, Frames: 3}.Scene("soup"),
		Noise("1x1", 1, 1, 3, 2),
		Noise("noise", 33, 17, 255, 2),
	} {
		scenes = append(scenes, s.TrueColor(), s.Transparent().TrueColor())
	}
	return scenes
}

// wanderer is a dot that visits odd and even places and the corners, with
// blank frames first and in between, and frames of several lengths.
func wanderer() Scene {
	var frames []*raster.Image
	for _, p := range [][2]int{{-1, -1}, {0, 0}, {5, 3}, {6, 3}, {7, 4}, {-1, -1}, {-1, -1}, {14, 10}, {14, 0}, {1, 9}} {
		frames = append(frames, Draw(15, 11, func(x, y int) int {
			if x == p[0] && y == p[1] {
				return 1 + x%2
			}
			return 0
		}))
	}
	s := New("wanderer", 3, frames...)
	s.Ticks[0], s.Ticks[3], s.Ticks[9] = 10, 2, 50
	return s
}

// Patchwork returns a random scene of runs, echoes of earlier pixels and
// repeated rows, which reaches the corners of a search for matches.
func Patchwork(seed int) Scene {
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	upTo := func(bits int) int { return 1 + rng.IntN(1<<rng.IntN(bits+1)) }
	width, height, colors := upTo(10), upTo(6), min(upTo(9), 255)
	frames := make([]*raster.Image, 3)
	for i := range frames {
		var pix []byte
		for len(pix) < width*height {
			index, back := byte(rng.IntN(colors)), upTo(14)
			for range upTo(seed % 14) {
				if back <= len(pix) {
					index = pix[len(pix)-back]
				}
				pix = append(pix, index)
			}
		}
		m := new(raster.Image)
		m.Reset(width, height, raster.Indexed)
		for y := range height {
			if above := upTo(6); above <= y && rng.IntN(2) == 0 {
				m.RepeatRow(y - above)
			} else {
				copy(m.AddRow(), pix[y*width:])
			}
		}
		frames[i] = m
	}
	return New("patchwork-"+strconv.Itoa(seed), colors, frames...)
}
