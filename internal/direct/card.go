package direct

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// A Style is a way to deliver a message. The numbers are those of frames.Style.
type Style int

// The styles.
const (
	StyleWrite Style = iota
	StyleIgnite
	StyleDissolve
	StyleGather
	StyleBanner
)

// A Card is what frames.Card describes.
type Card struct {
	Texts     []string
	From      string
	Lettering font.Options
	// Picture, if not nil, goes with the first text. World has the rule and the
	// board, and if that is finite, Picture is on it already and is all there is.
	Picture  *pattern.Pattern
	Rule     rule.Rule
	Board    rule.Board
	Style    Style
	Light    card.Light
	Occasion *card.Occasion
}

// A greeting is what the stories of all styles of card share.
type greeting struct {
	*setup
	Card
	content card.Content
	page    *card.Page
	built   *card.Card
	view    image.Rectangle // the cells to show
	pitch   int
	notes   []string
}

// NewCard lays out a card, builds it, and directs it.
func NewCard(ctx context.Context, c Card, o Options) (*Director, error) {
	if c.Picture != nil {
		var err error
		if c.Picture, err = c.Picture.Flat(o.Limits.Memory()); err != nil {
			return nil, err
		}
	}
	if err := c.check(&o); err != nil {
		return nil, err
	}
	g := &greeting{setup: &setup{o: o}, Card: c}
	if c.Rule.IsHexagonal() && o.Shape == nil {
		g.notes = append(g.notes, "a card draws hexagons as squares, so that its letters stand upright")
	}
	if err := g.gather(); err != nil {
		return nil, err
	}
	newStory := [...]func(context.Context, *greeting) (story, error){
		StyleWrite: newWriting, StyleIgnite: newFire, StyleDissolve: newDissolving, StyleGather: newDissolving, StyleBanner: newBanner,
	}[c.Style]
	if sketching(ctx) && (c.Style == StyleWrite || c.Style == StyleIgnite) {
		newStory = newSketch
	}
	s, err := newStory(ctx, g)
	if err != nil {
		return nil, err
	}
	return g.direct(ctx, s)
}

func (c *Card) check(o *Options) error {
	free := c.Style == StyleDissolve || c.Style == StyleGather
	if c.Picture != nil && c.Picture.Cells.Live.Len() == 0 {
		return (fault.Usage | fault.Input).Errorf("", "the message has no cells")
	}
	return cmp.Or(
		fault.If(o.Start != 0, "start", "cannot go with a card, which starts at its message"),
		fault.If(o.Until != 0, "until", "cannot go with a card, which ends at its message"),
		fault.If(len(o.Keys) > 0, "key", "cannot go with a card, which directs itself"),
		fault.If(len(o.Labels) > 0, "label", "cannot go with a card; save its seed with --save-seed, and label that"),
		fault.If(o.Strip != NoStrip, "strip", "cannot go with a card; save its seed with --save-seed, and make a strip of that"),
		fault.If(o.ColorBy > ByLineage, "color-by", "must be age or lineage on a card"),
		fault.If(o.Rulers || o.Counts, "", "a card has no --rulers and no --counts; save its seed with --save-seed, and use them on that"),
		fault.If(or(o.Shape, script.Square) == script.Hexagon, "shape", "hex would slant the letters of a card; run the words with --text instead"),
		fault.If(o.Reverse, "reverse", "cannot go with a card; --style gather plays backwards"),
		fault.If(o.Bounce, "bounce", "cannot go with a card, which loops already"),
		fault.If(!o.frames(), "camera", "cannot go with a card, which keeps its message in view"),
		fault.If(c.Rule.Family() != rule.Plain, "rule", "of a card cannot be a table or Larger than Life; run the words under it with --text instead"),
		fault.If(!free && c.Rule != rule.Life, "rule", "can only go with --style dissolve or gather; the others need B3/S23"),
		fault.If(!free && c.Board != rule.Board{}, "board", "can only go with --style dissolve or gather; the others need the plane"),
		fault.If(len(c.Texts) > 1 && c.Style != StyleWrite, "then", "can only go with --style write, whose gliders erase one message and write the next"),
	)
}

// lay puts the content on a page, and settles the view.
func (g *greeting) lay(grain card.Grain, apart float64) {
	canvas := g.o.canvas()
	if canvas.Y > 0 {
		canvas.Y = max(canvas.Y-g.bar(canvas).Height, 1)
	}
	grain.Fixed = g.Light == card.NoLight
	g.page, g.pitch = card.Lay(g.content, grain, canvas, apart), grain.Pitch
	g.page.Light, g.view = g.Light, g.page.View
	switch {
	case g.o.hasView():
		g.view = g.o.View.Inset(-or(g.o.Margin, 0))
	case g.o.Margin != nil:
		g.view = g.page.Bounds.Inset(-*g.o.Margin)
	}
}

// seen returns the cells that the canvas will show, near enough.
func (g *greeting) seen() image.Rectangle {
	canvas, size := g.o.canvas(), g.view.Size()
	if canvas.X == 0 || canvas.Y == 0 {
		return g.view
	}
	scale := cmp.Or(float64(g.o.Cell), 0.9*min(float64(canvas.X)/float64(size.X), float64(canvas.Y)/float64(size.Y)))
	spare := image.Pt(int(float64(canvas.X)/scale), int(float64(canvas.Y)/scale)).Sub(size).Div(2)
	return g.view.Union(image.Rectangle{g.view.Min.Sub(spare), g.view.Max.Add(spare)})
}

// adopt makes what was built the seed.
func (g *greeting) adopt(ctx context.Context, built *card.Card, board rule.Board) (err error) {
	var seed pattern.Pattern
	if g.Picture != nil {
		seed = *g.Picture
	}
	if len(g.Texts) > 0 {
		seed.Name = g.Texts[0]
	}
	seed.Cells, seed.Box, seed.Colors = cells.FieldOf(built.Seed), built.Seed.Bounds(), nil
	seed.Rule, seed.Board, seed.Source, seed.Drawn = g.Rule, board, "card", true
	g.built = built
	g.setup, err = newSetup(ctx, &seed, g.o, cells.Squares)
	return err
}

// reading returns for how long message i stays.
func (g *greeting) reading(i int) time.Duration {
	var d time.Duration
	if i == 0 && g.Picture != nil {
		d = g.Picture.Reading
	}
	if i < len(g.Texts) {
		d += pattern.ReadingTime(g.Texts[i])
	}
	if i >= len(g.Texts)-1 && g.From != "" {
		d += pattern.ReadingTime(g.From)
	}
	if len(g.Texts) > 1 {
		return min(d+200*time.Millisecond, 12*time.Second)
	}
	return min(max(d, 1200*time.Millisecond)+800*time.Millisecond, 12*time.Second)
}

// pauses returns those of a style, less what a given length leaves no room for.
func (g *greeting) pauses(usual pauses) pauses {
	switch {
	case g.o.Frames > 0:
		return pauses{}
	case g.o.Duration > 0:
		return pauses{hold: min(usual.hold, g.o.Duration/3/time.Duration(max(len(g.Texts), 1))), ramp: min(usual.ramp, g.o.Duration/4)}
	case g.longest() > 0:
		return pauses{hold: min(usual.hold, g.longest()/3/time.Duration(max(len(g.Texts), 1))), ramp: min(usual.ramp, g.longest()/4)}
	}
	return usual
}

// longest returns how long the destination lets one play be, with a little to spare; or 0.
func (g *greeting) longest() time.Duration {
	return time.Duration(0.97 * g.allowed() * float64(time.Second))
}

// wipeTime is how long the end of a card takes to give way to its start.
const wipeTime = 450 * time.Millisecond

// closeWithWipe makes a loop of a card whose end is not its start.
func (g *greeting) closeWithWipe(p *pacing) {
	if g.o.Frames == 0 {
		p.line.Fade = min(ticks(wipeTime, p.rate), cmp.Or(g.o.Target.Frames, usualFrames)/8)
		p.line.EndOnOpening = true
	}
}

func (g *greeting) terms() terms {
	const small, brief, fewDots = 2_000_000, 24, 400
	t := terms{bytes: usualBytes, mustFinish: true, fine: true}
	short := g.Picture == nil && utf8.RuneCountInString(g.Texts[0]) <= brief || len(g.built.Lamps) <= fewDots
	if short && len(g.Texts) <= 1 && g.o.Glow == 0 && g.o.Tween == nil {
		t.bytes = small
	}
	return t
}

// A cardLook is what a style asks of the look, where the options are silent.
type cardLook struct {
	trail  int
	sparks bool
	// shift is how far the lamps move in a period, if that is not 0.
	shift  image.Point
	period int
}

// finish gives s its canvas and its look.
func (g *greeting) finish(s *script.Script, e Economy, style cardLook) error {
	f := g.framing(s, e)
	f.Subject, f.Exact, f.Grain = g.view, true, g.pitch
	if err := g.stage(s, f); err != nil {
		return err
	}
	view, coloring := s.Camera(0), g.coloring(e)
	if g.o.Trail == nil && coloring.Dying == 0 {
		// A trail fades into light as well as into a page, so it may be on a clear one.
		coloring.Trail = style.trail * (defaultTrail - e.trail) / defaultTrail
	}
	if g.inherits() {
		coloring.Lineage = g.built.Lineage(g.o.Palette.At(0.5))
	}
	// The dots of a message are blocks, which read best in one piece.
	if err := g.dress(s, view, coloring, cellStyle{exact: true, plain: e.plain || g.pitch > 1 && view.Pixels < 8}); err != nil {
		return err
	}
	s.Look.Sparks, s.Look.Wipes, s.Notes = style.sparks && g.Light != card.NoLight, true, slices.Clone(g.notes)
	if g.Light != card.NoLight {
		s.Look.Light = &script.Light{Lamps: g.built.Lamps, View: view, Shift: style.shift, Period: style.period, Reach: 1 - e.halo}
	}
	return nil
}

// inherits reports whether cells have the colours of the dots that they make or
// come from. Flags about ages ask for colours by age.
func (g *greeting) inherits() bool {
	return g.o.ColorBy == ByLineage || g.o.ColorBy == ByDefault && g.o.MaxAge == 0 && g.o.AgeScale == nil
}
