// Package sound gives a Script its samples: music that its cells play, or a track cut to its length.
//
// Compose goes through the frames once and writes a score, of 16 bytes a note. Music then
// plays that a block at a time: bells (bell.go) in a room (room.go), over a low note.
package sound

import (
	"cmp"
	"context"
	"slices"

	"github.com/liferender/liferender/internal/codec/wav"
	"github.com/liferender/liferender/internal/script"
)

// Pitches are steps of the scale from middle C. Heights stand for those from 0 up to bands,
// and a bloom or a chord reaches an octave lower.
const bands, octave = 13, 5

// A note is one stroke of a bell.
type note struct {
	at       int // in samples
	strength float32
	pan      int16 // from -fullPan at the left
	pitch    int8
	// held is true if it rings on, as in a chord.
	held bool
}

const fullPan = 1000

// A Score is the notes of one play of a Script, in order.
type Score struct {
	script *script.Script
	scale  script.Scale
	notes  []note
	// chords has when each sounds.
	chords []int
}

// Compose writes the score of s. watch is asked once for each run of each scene.
func Compose(ctx context.Context, s *script.Script, watch func(*script.Run) Births) (*Score, error) {
	score := &Score{script: s}
	var p *player
	for f := range s.Frames() {
		if p == nil || p.number != f.Scene {
			p = newPlayer(score, f, sceneOf(s, f), watch)
			score.scale = cmp.Or(score.scale, p.scene.Tune.Scale)
		}
		if err := cmp.Or(ctx.Err(), p.play(ctx, f)); err != nil {
			return nil, err
		}
	}
	score.addChords()
	// A flourish may run on past the end, which in a loop is the start.
	for i := 0; i < len(score.notes) && loops(s); i++ {
		score.notes[i].at %= score.length()
	}
	slices.SortStableFunc(score.notes, func(a, b note) int { return cmp.Compare(a.at, b.at) })
	return score, nil
}

// sceneOf returns that of a frame. Scenes are reached here alone, one at a time and in order.
func sceneOf(s *script.Script, f script.Frame) *script.Scene { return &s.Scenes[f.Scene] }

// loops reports whether the end of s leads back to its start, for ever.
func loops(s *script.Script) bool { return s.Loops && s.Playback.Plays == 0 }

// Length returns the samples in so many plays of s.
func Length(s *script.Script, plays int) int { return s.Rate.Elapsed(s.Ticks()*plays, wav.Rate) }

func (sc *Score) length() int { return Length(sc.script, 1) }

// strike adds a note. across runs from 0 at the left of the canvas to 1.
func (sc *Score) strike(at, pitch int, across, strength float64) {
	if strength > 0 {
		sc.notes = append(sc.notes, note{at, float32(strength), int16(fullPan * min(max(2*across-1, -1), 1)), int8(pitch), false})
	}
}
