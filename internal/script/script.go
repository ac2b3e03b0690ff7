// Package script describes a clip completely: scenes in order, each a stack of
// layers. Package direct writes a Script, and package render plays it.
package script

import (
	"image"

	"github.com/liferender/liferender/internal/codec"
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
	Notes   []string
}

// A Scene is layers, from the bottom up, for some ticks. Where none covers a pixel, it is clear.
type Scene struct {
	Ticks  int
	Layers []Layer
	// Wipe is for how many of its first ticks it sweeps across the last frame of the scene before.
	Wipe int
}

// Ticks returns the length of one play.
func (s *Script) Ticks() (n int) {
	for _, scene := range s.Scenes {
		n += scene.Ticks
	}
	return n
}

// Lead returns the layer whose cells the clip is said to show: the first of Life in a scene.
// Only a still may have none.
func (sc *Scene) Lead() (index int, life *Life) {
	for i, l := range sc.Layers {
		if life, ok := l.Content.(*Life); ok {
			return i, life
		}
	}
	return -1, nil
}

// Lead returns the run of that of the first scene.
func (s *Script) Lead() *Run {
	_, life := s.Scenes[0].Lead()
	return life.Run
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
