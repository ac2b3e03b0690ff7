// Package script describes a clip completely: scenes in order, each a stack of
// layers. Package direct writes a Script, and package render plays it.
package script

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A Script never changes once it is written, so many goroutines may play it at once.
type Script struct {
	Size   image.Point // of the canvas, in pixels
	Rate   codec.Rate
	Scenes []Scene
	// Loops is true if the frame after the last would equal the first.
	Loops    bool
	Playback Playback

	// Common is true for a card of a set, if all that moves is the same whatever its words.
	Common bool

	// Step is the usual number of generations from one take to the next.
	Step int
	// Summary says in a few words what was chosen, and Notes what may surprise.
	Summary string
	Notes   Notes
}

// Notes are sentences, of which no two are the same.
type Notes []string

// Add appends one, as fmt.Sprintf makes it, unless it is there already.
func (n *Notes) Add(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// AddIf is Add for one that may not be so.
func (n *Notes) AddIf(so bool, format string, args ...any) {
	if so {
		n.Add(format, args...)
	}
}

// A Scene is layers, from the bottom up, for some ticks. Where none covers a pixel, it is clear.
type Scene struct {
	Ticks  int
	Layers []Layer
	// Wipe is for how many of its first ticks it sweeps across the last frame of the scene before.
	Wipe int
	Tune Tune
}

// Ticks returns the length of one play.
func (s *Script) Ticks() (n int) {
	for _, scene := range s.Scenes {
		n += scene.Ticks
	}
	return n
}

// Lead returns the layer whose cells the clip is said to show: the first of Life in a scene.
// Only a still or a film may have none.
func (sc *Scene) Lead() (index int, life *Life) {
	for i, l := range sc.Layers {
		if life, ok := l.Content.(*Life); ok {
			return i, life
		}
	}
	return -1, nil
}

// Lead returns the run of that of the first scene, or one of nothing.
func (s *Script) Lead() *Run {
	if _, life := s.Scenes[0].Lead(); life != nil {
		return life.Run
	}
	return &Run{
		Seed: pattern.Handle{}.Pattern(), Timeline: timeline.Timeline{Takes: 1}, Generation: func(int) int64 { return 0 },
		Camera: camera.Fixed(camera.View{Pixels: 1, Bin: 1}),
	}
}

// Ground returns the colour of the lowest layer, or clear if that leaves some of the canvas bare.
func (s *Script) Ground() color.NRGBA {
	first := s.Scenes[0].Layers[0]
	if first.Box == (image.Rectangle{Max: s.Size}) && first.Mask == nil {
		switch content := first.Content.(type) {
		case *Fill:
			return content.At(0)
		case *Picture:
			if content.Pixels.Opaque() {
				return color.NRGBA(content.Pixels.RGBAAt(0, 0))
			}
		case *Life:
			if !content.Look.Clear {
				return content.Look.Palette.Background()
			}
		case *Film:
			return content.Ground
		}
	}
	return color.NRGBA{}
}

// OneWorld reports whether a scene has no cells but those of its lead.
func (s *Script) OneWorld() bool {
	first, _ := s.Scenes[0].Lead()
	for _, l := range s.Scenes[0].Layers[first+1:] {
		if _, ok := l.Content.(*Life); ok {
			return false
		}
	}
	return true
}
