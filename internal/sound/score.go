// Package sound gives a Script its samples: music that its cells play, or a track cut to its length.
//
// Compose goes through the frames of each shot once and writes a score, of 16 bytes a note. Music then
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
	watch  func(*script.Run) Births
	scale  script.Scale
	notes  []note
	// chords has when each sounds.
	chords []int
}

// Compose writes the score of s. watch is asked once for each run of each scene.
func Compose(ctx context.Context, s *script.Script, watch func(*script.Run) Births) (_ *Score, err error) {
	score := &Score{script: s, watch: watch}
	if film := s.Film(); film != nil {
		err = score.addFilm(ctx, film)
	} else {
		err = score.add(ctx, s, 0, s.Ticks(), func(int) float64 { return 1 })
	}
	if err != nil {
		return nil, err
	}
	score.addChords()
	// A flourish may run on past the end, which in a loop is the start.
	for i := 0; i < len(score.notes) && loops(s); i++ {
		score.notes[i].at %= score.length()
	}
	slices.SortStableFunc(score.notes, func(a, b note) int { return cmp.Compare(a.at, b.at) })
	return score, nil
}

// add plays a shot from one tick until another, at the level that each has.
func (sc *Score) add(ctx context.Context, shot *script.Script, start, end int, level func(tick int) float64) error {
	var p *player
	for lap := start; lap < end && (lap == start || shot.Loops); lap += shot.Ticks() {
		for f := range shot.Frames() {
			if f.Tick += lap; f.Tick >= end {
				return nil
			}
			if p == nil || p.scene != &shot.Scenes[f.Scene] {
				p = newPlayer(sc, &shot.Scenes[f.Scene], f.Tick)
				sc.scale = cmp.Or(sc.scale, p.scene.Tune.Scale)
			}
			m := moment{f, sc.script.Rate.Elapsed(f.Tick, wav.Rate), level(f.Tick)}
			if f.Before != nil {
				m.level *= f.Swept
			}
			if err := cmp.Or(ctx.Err(), p.play(ctx, m)); err != nil {
				return err
			}
		}
	}
	return nil
}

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
