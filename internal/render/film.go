package render

import (
	"cmp"
	"context"
	"image/color"
	"maps"
	"slices"
	"sort"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/codec/svg"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/script"
)

// A filmLayer shows the shots of a film, each of which has a canvas of its own while it is on screen.
type filmLayer struct {
	*script.Film
	hardEdges bool
	maxMemory int64
}

// A playing is a shot that a pass has reached.
type playing struct {
	*pass
	frames []script.Frame
}

// A passage is what a film's layer shows in a frame.
type passage struct {
	script.Passage
	// These are of the shot, and of the one that it takes over from, if there is one.
	canvases [2]*canvas
	readings [2]reading
}

func (*filmLayer) colors() ([]color.NRGBA, bool)             { return nil, false }
func (*filmLayer) vectors(*svg.Document, *cue) (bool, error) { return false, nil }

func (l *filmLayer) read(ctx context.Context, p *pass, c *cue, _ []cue) error {
	c.shots = cmp.Or(c.shots, new(passage))
	at := l.At(c.Entry.Tick)
	c.shots.Passage, c.shots.canvases = at, [2]*canvas{}
	showings := []script.Showing{at.To, at.From}
	if at.Share == 1 {
		showings = showings[:1]
	}
	maps.DeleteFunc(p.shots, func(shot int, _ *playing) bool {
		return !slices.ContainsFunc(showings, func(s script.Showing) bool { return s.Shot == shot })
	})
	for i, showing := range showings {
		if p.shots[showing.Shot] == nil {
			s, err := l.Shots[showing.Shot].Write(ctx)
			if err != nil {
				return err
			}
			shot := &playing{pass: newCanvas(s, l.hardEdges, l.maxMemory).newPass(p.withAges)}
			for f := range s.Frames() {
				f.Cues = slices.Clone(f.Cues)
				shot.frames = append(shot.frames, f)
			}
			p.shots[showing.Shot] = shot
		}
		shot := p.shots[showing.Shot]
		tick := shot.OwnTick(showing.Tick)
		f := shot.frames[sort.Search(len(shot.frames), func(i int) bool { return shot.frames[i].Tick > tick })-1]
		c.shots.canvases[i] = shot.canvas
		if err := shot.read(ctx, f, &c.shots.readings[i]); err != nil {
			return err
		}
	}
	return nil
}

// newPainter is never called: a film has many overlays, which come from a filmPainter.
func (*filmLayer) newPainter() func(*cue) (compose.Overlay, error) { return nil }

// A filmPainter has a painter for each shot on screen.
type filmPainter struct {
	shots   map[*canvas]*painter
	change  change
	crumble compose.Crumble
}

// stackOf returns one with the overlays of a passage.
func (p *filmPainter) stackOf(film *script.Film, shown *passage) (*stack, error) {
	maps.DeleteFunc(p.shots, func(c *canvas, _ *painter) bool { return !slices.Contains(shown.canvases[:], c) })
	for _, c := range shown.canvases {
		if c != nil && p.shots[c] == nil {
			p.shots[c] = c.newLayerPainter()
		}
	}
	to := p.shots[shown.canvases[0]]
	if shown.Share == 1 {
		if p.change.count > 0 { // what a transition needed may go
			p.change, p.crumble, to.stacks = change{}, compose.Crumble{}, make([]stack, len(to.stacks))
		}
		return to.stackOf(&shown.readings[0])
	}
	c := &p.change
	if err := cmp.Or(p.shots[shown.canvases[1]].paint(&shown.readings[1], nil, &c.from), to.paint(&shown.readings[0], nil, &c.to)); err != nil {
		return nil, err
	}
	if shown.Kind == script.Crumble {
		p.crumble.Paint(&c.joined, &c.from, &c.to, shown.Share, shown.From.Shot, to.Ground(), film.Sparks)
	} else {
		compose.Fade(&c.joined, &c.from, &c.to, shown.Share)
	}
	return c.done(film.Ground.A != 0), nil
}

// CheckShot reports whether some formats can hold a Script as a shot of a film.
func CheckShot(s *script.Script, formats format.Set) error {
	for _, scene := range s.Scenes {
		for _, l := range scene.Layers {
			if life, ok := l.Content.(*script.Life); ok && life.Look.Glow > 0 && s.Ground().A == 0 && formats.Any(format.HardEdged) {
				return errClearGlow
			}
		}
	}
	return nil
}
