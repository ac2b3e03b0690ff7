package script

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/script/timeline"
)

// A Frame is one picture of a clip, which lasts for some ticks.
type Frame struct {
	Tick, Ticks int
	Scene       int
	// Cues has one for each layer of the scene.
	Cues []Cue
	// During a wipe, Before has those of the scene before, and Swept is how far it has come, from 0 to 1.
	Before []Cue
	Swept  float64
}

// A Cue is what a layer shows in a frame: its pose, and the entry of the Life that it follows, or else of the lead.
type Cue struct {
	Entry timeline.Entry
	Pose
}

// Frames yields those of one play. They are worked out as they are needed, and
// each is valid until the next.
func (s *Script) Frames() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		var f Frame
		for i := range s.Scenes {
			scene, start := &s.Scenes[i], f.Tick+f.Ticks
			before := f.Cues
			f = Frame{Tick: start, Scene: i, Cues: make([]Cue, len(scene.Layers))}
			for tick, ticks := range scene.play(f.Cues) {
				if f.Tick, f.Ticks, f.Before = start+tick, ticks, nil; tick < scene.Wipe {
					f.Before, f.Swept = before, (1-math.Cos(math.Pi*float64(tick+1)/float64(scene.Wipe+1)))/2
				}
				if !yield(f) {
					return
				}
			}
		}
	}
}

// CountFrames returns how many one play has.
func (s *Script) CountFrames() (n int) {
	for range s.Frames() {
		n++
	}
	return n
}

// A cursor goes through the timeline of one layer of Life, and stays on its last entry.
type cursor struct {
	next  func() (timeline.Entry, bool)
	entry timeline.Entry
	until int // the tick at which that ends
}

func (c *cursor) seek(tick int) {
	for c.until <= tick {
		entry, ok := c.next()
		if !ok {
			c.until = math.MaxInt
			return
		}
		c.entry, c.until = entry, c.until+entry.Ticks
	}
}

// play sets the cues for each frame of sc, and yields its first tick and its length.
func (sc *Scene) play(cues []Cue) iter.Seq2[int, int] {
	return func(yield func(tick, ticks int) bool) {
		cursors, shared := make([]*cursor, len(cues)), map[*Life]*cursor{nil: {until: math.MaxInt}}
		if _, isFilm := sc.Layers[0].Content.(*Film); isFilm {
			shared[nil] = everyTick()
		}
		_, lead := sc.Lead()
		for i, l := range sc.Layers {
			life := cmp.Or(l.Content.Follows(), lead)
			switch {
			case shared[life] != nil:
			case life.Only != nil:
				shared[life] = &cursor{entry: *life.Only, until: math.MaxInt}
			default:
				next, stop := iter.Pull(life.Timeline.Entries())
				defer stop()
				shared[life] = &cursor{next: next}
			}
			cursors[i] = shared[life]
		}
		posed := slices.ContainsFunc(sc.Layers, func(l Layer) bool { return l.Pose != nil })
		for tick := 0; tick < sc.Ticks; {
			end := sc.Ticks
			if tick < sc.Wipe {
				end = tick + 1
			}
			for i, c := range cursors {
				c.seek(tick)
				cues[i], end = Cue{c.entry, sc.Layers[i].poseAt(tick, c.entry)}, min(end, c.until)
			}
			for later := tick + 1; posed && later < end; later++ {
				for i := range cues {
					if sc.Layers[i].poseAt(later, cues[i].Entry) != cues[i].Pose {
						end = later
					}
				}
			}
			if !yield(tick, end-tick) {
				return
			}
			tick = end
		}
	}
}

// everyTick returns the cursor of a film, of whose shots a scene knows nothing. Each entry has its tick.
func everyTick() *cursor {
	c := new(cursor)
	c.next = func() (timeline.Entry, bool) { return timeline.Entry{Tick: c.until, Ticks: 1}, true }
	return c
}

func (l *Layer) poseAt(tick int, at timeline.Entry) Pose {
	if l.Pose == nil {
		return Pose{Opacity: 1}
	}
	return l.Pose(tick, at)
}
