package card

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/card/build"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/palette"
)

// cellsAcross is how many span a square card whose greeting stands on blocks.
const cellsAcross = 170

// A grain says what stands for a dot of a message.
type grain struct {
	// pitch is the least cells from one to the next. At 1, the dots are the cells.
	pitch int
	// size is that of what stands there, in cells.
	size image.Point
}

// A message is a greeting that stands on cells: its dots, and what they light.
type message struct {
	dots []build.Dot
	// words lie under the cells, and pictures over them, so that nothing changes their colours.
	words, pictures []script.Layer
}

// A greeting is the messages of a card, in one world.
type greeting struct {
	*sheet
	messages []message
	view     camera.View
	// rest stands still over the cells, which keep clear of it under the mask, if that is not nil.
	rest []script.Layer
	mask *image.Alpha

	built *build.Construction
	seed  *pattern.Pattern
	world engine.World
}

// newGreeting lays out the card, with its messages as dots of some grain.
func (s *sheet) newGreeting(gr grain) (g *greeting, err error) {
	g = &greeting{sheet: s}
	var p *page
	if s.inDots() {
		p, err = g.layDots(gr)
	} else {
		p, err = g.layType(gr)
	}
	if err == nil {
		err = s.o.CheckGap(int(g.view.Pixels))
	}
	if err != nil || p == nil {
		return g, err
	}
	boxes := append(slices.Clone(p.rest.boxes[note:]), p.rest.logo)
	if g.rest = s.smallPrint(p.rest); s.Photo != nil {
		g.rest, boxes = append(g.rest, s.pictureLayers(p)...), append(boxes, p.picture)
	}
	if boxes = slices.DeleteFunc(boxes, image.Rectangle.Empty); len(boxes) > 0 && s.Style != Banner {
		g.mask = s.clearOf(boxes, 0, 0.022)
	}
	return g, nil
}

// seen returns the cells that the canvas shows.
func (g *greeting) seen() image.Rectangle { return g.view.Cells(g.stage.Size()) }

// adopt makes what was built the seed.
func (g *greeting) adopt(built *build.Construction, board rule.Board) (err error) {
	g.built, g.seed = built, &pattern.Pattern{Name: g.Text}
	if g.Seed != nil {
		*g.seed = *g.Seed
		g.seed.Name, g.seed.Colors, g.seed.Generation = cmp.Or(g.Text, g.Seed.Name), nil, 0
	}
	if !g.Board.Finite() { // where it keeps any dying states
		g.seed.Cells, g.seed.Box = cells.FieldOf(built.Seed), built.Seed.Bounds()
	}
	g.seed.Rule, g.seed.Board, g.seed.Source, g.seed.Drawn = g.Rule, board, "card", true
	g.world, err = engine.New(g.seed, g.o.Limits)
	return err
}

// A sparkStyle is what a style asks of the cells, where the options are silent.
type sparkStyle struct {
	trail  int
	sparks bool
	// unlit is the opacity of sharp type whose lamp is off, and fade the generations that a lamp takes to change.
	unlit, fade float64
	// shift is how far the lamps move in a period, if that is not 0.
	shift  image.Point
	period int
}

// run returns that of the world, on a timeline.
func (g *greeting) run(line timeline.Timeline, generation func(take int) int64, style sparkStyle, e direct.Economy) *script.Run {
	const usualMaxAge, shapely = 32, 4
	o, cell := &g.o, int(g.view.Pixels)
	look := script.Look{
		Coloring: script.Coloring{Palette: g.theme.palette, MaxAge: cmp.Or(o.MaxAge, usualMaxAge), Scale: option.Or(o.AgeScale, palette.Log), Dying: g.Rule.Dying()},
		Stage:    g.stage.Size(), Clear: true, Cell: cell, Shape: script.Square, Uneven: g.view.Pixels != math.Floor(g.view.Pixels),
		Glow: o.Glow, Blends: line.Tween > 0, Grid: option.Or(o.Grid, false) && cell >= 3, Sparks: style.sparks && g.Light != NoLight,
	}
	if look.Dying == 0 {
		look.Trail = style.trail * (direct.DefaultTrail - e.Trail) / direct.DefaultTrail
	}
	if cell >= 2*shapely {
		look.Shape, look.Gap = script.Round, cell/8
	} else if cell > shapely && !g.inDots() {
		look.Gap = 1
	}
	look.Trail, look.Shape, look.Gap = option.Or(o.Trail, look.Trail), cmp.Or(o.Shape, look.Shape), option.Or(o.Gap, look.Gap)
	o.NoteSmallCells(&look, &g.notes)
	// Cells have the colours of the dots that they make or come from, unless ages are asked about.
	if o.ColorBy == option.ByLineage || o.ColorBy == option.ByDefault && o.MaxAge == 0 && o.AgeScale == nil {
		look.Lineage = g.built.Lineage(g.theme.words[len(g.theme.words)/2])
	}
	if g.view.Bin > 1 && look.Lineage == nil {
		look.Dot = 1.5
	}
	return &script.Run{
		Seed: g.seed, World: g.world, Timeline: line, Generation: generation, Camera: camera.Fixed(g.view), Fixed: true,
		Subject: func(int) image.Rectangle { return g.seen().Intersect(g.seed.Board.Rect()) }, Look: look,
	}
}

// scene returns one of some ticks that shows a layer of Life. poses, if not nil, has one for each message.
func (g *greeting) scene(life *script.Life, ticks int, style sparkStyle, e direct.Economy, poses []func(int, timeline.Entry) script.Pose) script.Scene {
	var under, over []script.Layer
	for i, m := range g.messages {
		add := func(to *[]script.Layer, lit []script.Layer) {
			if len(lit) == 0 {
				return
			}
			lamps := &script.Lamps{Of: life, Lamps: g.built.Lamps[i], Lit: lit, View: g.view, Fade: style.fade, Shift: style.shift, Period: style.period}
			if !g.inDots() {
				lamps.Unlit = style.unlit
			}
			if *to = append(*to, script.Layer{Content: lamps, Box: g.stage}); poses != nil {
				(*to)[len(*to)-1].Pose = poses[i]
			}
		}
		if i < len(g.built.Lamps) {
			add(&under, g.glowing(m.words, 0.42*(1-e.Halo)))
			add(&over, m.pictures)
		}
	}
	return script.Scene{Ticks: ticks, Layers: slices.Concat(under, []script.Layer{{Content: life, Box: g.stage, Mask: g.mask}}, over, g.rest)}
}

// reading returns for how long message i stays.
func (g *greeting) reading(i int) time.Duration {
	var d time.Duration
	if i == 0 {
		d = pattern.ReadingTime(g.Text + " " + g.From)
		if g.Image != nil || g.Seed != nil {
			d += time.Second
		}
	} else {
		d = pattern.ReadingTime(g.Then[i-1])
	}
	if len(g.Then) > 0 {
		return min(d+200*time.Millisecond, 12*time.Second)
	}
	return min(max(d, 1200*time.Millisecond)+800*time.Millisecond, 12*time.Second)
}

// pauses returns those of a style, less what a given length leaves no room for.
func (s *sheet) pauses(usual pace.Pauses) pace.Pauses {
	if s.o.Frames > 0 {
		return pace.Pauses{}
	}
	if most := cmp.Or(s.o.Duration, s.longest()); most > 0 {
		return pace.Pauses{Hold: min(usual.Hold, most/3/time.Duration(1+len(s.Then))), Ramp: min(usual.Ramp, most/4)}
	}
	return usual
}

// longest returns how long the destination lets one play be, with a little to spare; or 0.
func (s *sheet) longest() time.Duration {
	return time.Duration(0.97 * s.pacer().Allowed() * float64(time.Second))
}

// isStill reports whether only the first frame is wanted, which spares the search for gliders.
func (s *sheet) isStill() bool { return !s.o.Makes(format.Moving | format.Pattern) }

// standing returns the writer of a still, whose blocks nothing writes or burns.
func (g *greeting) standing() (writer, error) {
	g.notes.AddIf(len(g.Then) > 0, "a still shows only the first message, not those of --then")
	if err := g.adopt(build.Standing(g.messages[0].dots), rule.Board{}); err != nil {
		return nil, err
	}
	return func(e direct.Economy) (*script.Script, error) {
		p := g.pacer().Lay(1, 1, pace.Brisk, pace.Pauses{})
		t, err := g.pacer().Timing(p, e)
		if err != nil {
			return nil, err
		}
		style := sparkStyle{sparks: true}
		run := g.run(p.Line, func(int) int64 { return sparkTail }, style, e)
		return g.script(t, "the finished card", true, g.scene(&script.Life{Run: run}, t.Ticks, style, e, nil)), nil
	}, nil
}

// colorAt returns that of some type or picture at a pixel of the canvas.
func colorAt(layers []script.Layer, p image.Point) (c color.NRGBA) {
	nearest := slices.MinFunc(layers, func(a, b script.Layer) int { return cmp.Compare(distance(p, a.Box), distance(p, b.Box)) })
	for _, l := range layers { // a logo may lie on a plate
		if p.In(l.Box) {
			nearest = l
		}
	}
	p = p.Sub(nearest.Box.Min)
	switch content := nearest.Content.(type) {
	case *script.Type:
		// Each colour costs a GIF a dozen more, for its sparks.
		const hues = 8
		c = content.Ink.At(math.Round(content.Ink.Along(script.PointAt(p))*hues) / hues)
	case *script.Picture:
		c = color.NRGBAModel.Convert(content.Pixels.At(p.X, p.Y)).(color.NRGBA)
	}
	c.A = 0xff
	return c
}
