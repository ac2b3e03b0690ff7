package card

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/card/build"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/internal/source/picture"
)

// A piece is a text or a picture as dots, at a size and a place.
type piece struct {
	// dots has its top left at 0,0, and own the colours of those that have theirs.
	dots *cells.Set
	own  cells.Colors
	// pitch is the cells from one dot to the next, and at is where dot 0,0 goes.
	pitch int
	at    image.Point
	// capital is the height of one in dots.
	capital int
}

// bounds gives each dot a square of the pitch.
func (p piece) bounds() image.Rectangle {
	return image.Rectangle{Max: p.dots.Bounds().Max.Mul(p.pitch)}.Add(p.at)
}

// An arrangement is one way to set a message as dots.
type arrangement struct {
	pieces  []piece
	awkward float64
}

func (a arrangement) bounds() (r image.Rectangle) {
	for _, p := range a.pieces {
		r = r.Union(p.bounds())
	}
	return r
}

func (a arrangement) capital() float64 { return float64(a.pieces[0].capital * a.pieces[0].pitch) }

// outlined returns the cells of a seed that have colours, as a picture with a clear edge.
func outlined(seed *pattern.Pattern) *image.RGBA {
	dots := seed.Colors.Cells()
	m := image.NewRGBA(dots.Bounds().Inset(-1))
	for p := range dots.All() {
		c, _ := seed.Colors.At(p)
		m.Set(p.X, p.Y, c)
	}
	return m
}

// pictureDots returns the card's seed or image, or nil.
func (g *greeting) pictureDots(gr grain) (*piece, error) {
	const besideText = 800 // dots, so that the gliders have no more to do
	p := &piece{pitch: gr.pitch}
	switch o := g.ImageOptions; {
	case g.Seed != nil:
		seed, err := g.Seed.Flat(g.o.Limits.Memory())
		if err != nil {
			return nil, err
		}
		g.Seed, p.dots, p.own = seed, &seed.Cells.Live, seed.Colors
	case g.Image != nil:
		for o.Compact = true; ; {
			live, colors, err := picture.Cells(g.Image, o)
			if err != nil {
				return nil, fault.Wrap("image", fault.Input.Default(err))
			}
			p.dots, p.own = live, cells.Colors{colors}
			all := p.own.Cells()
			if g.Text == "" || o.Width > 0 || all.Len() <= besideText {
				break
			}
			o.Width = max(int(float64(all.Bounds().Dx())*math.Sqrt(besideText/float64(all.Len()))), 1)
		}
	default:
		return nil, nil
	}
	if p.dots.Len() == 0 {
		return nil, (fault.Usage | fault.Input).Errorf("", "the message has no cells")
	}
	if gr.pitch > 1 { // inner detail is part of a picture that stands, but a solid one would die at once
		all := p.own.Cells()
		all.AddSet(p.dots, image.Point{})
		p.dots = all
	}
	p.at = p.dots.Bounds().Min
	p.dots, p.own, p.capital = p.dots.Moved(p.at.Mul(-1)), p.own.Moved(p.at.Mul(-1)), max(p.dots.Bounds().Dy()/3, 7)
	return p, nil
}

// arrangements returns the ways to set a text, with a picture above or beside it if that is not nil.
func (g *greeting) arrangements(text string, picture *piece, gr grain) (all []arrangement, err error) {
	if text == "" {
		return []arrangement{{pieces: []piece{*picture}}}, nil
	}
	// What has too many dots in one face may still fit in the next. Thin strokes would leave little alive.
	faces := []*font.Font{font.MustNamed("pixel"), nil}
	if gr.pitch == 1 && g.Lettering.Size == 0 {
		faces = []*font.Font{font.MustNamed("heavy")}
	}
	var blocks []*font.Block
	for o := g.Lettering; len(faces) > 0 && (blocks == nil || blocks[0].Cells.Len() > build.MaxDots); faces = faces[1:] {
		o.Prefer = faces[0]
		if blocks, err = font.Blocks(text, o); err != nil {
			return nil, fault.Input.Default(err)
		}
	}
	for _, b := range blocks {
		words := piece{dots: b.Cells, own: b.Colors, pitch: gr.pitch, capital: b.Size}
		if picture == nil {
			all = append(all, arrangement{[]piece{words}, b.Awkward})
			continue
		}
		r := picture.bounds()
		for g.Light != NoLight && gr.pitch > 1 && words.pitch < 3*gr.pitch && 5*words.capital*words.pitch < r.Dy() {
			words.pitch++
		}
		gap, below, beside := words.capital*words.pitch*6/10, words, words
		below.at, beside.at = layout.Centred(words.bounds().Size(), r).Min, layout.Centred(words.bounds().Size(), r).Min
		below.at.Y, beside.at.X = r.Max.Y+gap, r.Max.X+gap
		all = append(all, arrangement{[]piece{below, *picture}, b.Awkward}, arrangement{[]piece{beside, *picture}, b.Awkward})
	}
	return all, nil
}

// largest returns the arrangement whose letters are largest in some room, and by how much it can grow there.
func largest(all []arrangement, room image.Point) (arrangement, float64) {
	scale := func(a arrangement) float64 {
		return min(float64(room.X)/float64(a.bounds().Dx()), float64(room.Y)/float64(a.bounds().Dy()))
	}
	merit := func(a arrangement) float64 { return scale(a) * a.capital() * (1 - 0.5*a.awkward) }
	best := slices.MaxFunc(all, func(a, b arrangement) int { return cmp.Compare(merit(a), merit(b)) })
	return best, scale(best)
}

// layDots gives g messages that are made of dots. It returns no page if they have the canvas to themselves.
func (g *greeting) layDots(gr grain) (p *page, err error) {
	picture, err := g.pictureDots(gr)
	if err != nil {
		return nil, err
	}
	var all [][]arrangement
	for i, text := range append([]string{g.Text}, g.Then...) {
		ways, err := g.arrangements(text, picture, gr)
		if err != nil {
			return nil, fault.Wrap([...]string{"text", "then"}[min(i, 1)], err)
		}
		all, picture = append(all, ways), nil
	}
	// Given cells are shown exactly, and otherwise the longest message sets the scale.
	given, longest := cmp.Or(g.o.View, g.Board.Rect()).Inset(-option.Or(g.o.Margin, 0)), 0
	least := math.Inf(1)
	for i := range all {
		if _, scale := largest(all[i], g.free.Size()); scale < least {
			longest, least = i, scale
		}
	}
	exact := g.o.HasView() || g.Board.Finite()
	box, p, err := g.roomForDots(all[longest], given, exact)
	if err != nil {
		return nil, err
	}
	main, scale := largest(all[longest], box.Size())
	if g.o.Cell > 0 && !exact { // the words are set again until they fit, and never cut off
		fitting := slices.DeleteFunc(slices.Clone(all[longest]), func(a arrangement) bool {
			return !a.bounds().Sub(a.bounds().Min).In(image.Rectangle{Max: box.Size().Div(g.o.Cell)})
		})
		if len(fitting) == 0 {
			return nil, fault.Errorf("cell", "%d makes the greeting too large for %dx%d pixels; at most %d fits", g.o.Cell, g.size.X, g.size.Y, int(scale))
		}
		main, _ = largest(fitting, box.Size())
	}
	subject := main.bounds().Sub(main.bounds().Min).Sub(inset(gr.pitch, gr))
	if g.Board.Finite() {
		subject = main.bounds()
	}
	g.view = g.viewOf(subject, box, gr)
	if exact {
		g.view = g.viewOf(given, box, gr)
	}
	for i := range all {
		a, roomy := largest(all[i], subject.Size())
		if i == longest {
			a = main
		} else if roomy < 1 && g.o.Cell > 0 {
			return nil, fault.Errorf("cell", "%d makes a message of --then too large for the canvas", g.o.Cell)
		} else if wider := min(int(roomy*float64(gr.pitch)), 3*gr.pitch); len(a.pieces) == 1 && wider > gr.pitch && g.Light != NoLight {
			a.pieces = []piece{a.pieces[0]}
			a.pieces[0].pitch = wider
		}
		if err := checkDots(a); err != nil && gr.pitch > 1 {
			return nil, err
		}
		g.messages = append(g.messages, g.dotted(a, layout.Centred(a.bounds().Size(), subject).Min.Sub(a.bounds().Min), gr))
	}
	return p, nil
}

// roomForDots returns the box for a message, and the page around that. If the options
// settle the size of the cells but not of the canvas, it resizes that.
func (g *greeting) roomForDots(ways []arrangement, given image.Rectangle, exact bool) (image.Rectangle, *page, error) {
	m, err := measure(texts{note: g.Note, from: g.From}, g.fonts())
	if err != nil {
		return given, nil, err
	}
	alone, open := m[note] == nil && m[from] == nil && g.logo == nil && g.Photo == nil, g.o.WholeCanvas().X == 0
	if exact && alone {
		if f := (camera.Framing{Subject: given, Exact: true, Stage: g.o.WholeCanvas(), Most: g.o.Most(), Cell: g.o.Cell, Shrink: g.shrink}); f.Stage.Y == 0 {
			stage, _ := f.Frame()
			err = g.resize(stage.Add(image.Pt(0, g.bar.Height)))
		}
		return g.free, nil, err
	}
	if a, _ := largest(ways, g.free.Size()); open && g.o.Cell > 0 {
		size := a.bounds().Size()
		if exact {
			size = given.Size()
		}
		side := min(max(size.X, size.Y*3/2)*5/4+2*option.Or(g.o.Margin, 0)+8, direct.MaxSide+1) * g.o.Cell
		if side = side + side&1; !alone {
			side = max(side, 400)
		}
		if err := g.resize(image.Pt(side, side+g.bar.Height)); err != nil {
			return given, nil, err
		}
	}
	if alone {
		way, _ := largest(ways, g.stage.Size())
		wide := way.bounds().Inset(-option.Or(g.o.Margin, 0)).Size()
		box := g.margins(0.07, cmp.Or(g.o.Cell, max(min(g.stage.Dx()/wide.X, g.stage.Dy()/wide.Y), 1)))
		return box, nil, fault.If(box.Empty(), "margin", "leaves no room for the greeting")
	}
	for _, a := range ways {
		m[hero] = append(m[hero], shapeWay(a.bounds().Size(), a.capital()))
	}
	if exact {
		m[hero] = []way{shapeWay(given.Size(), float64(given.Dy())/4)}
	}
	var photo image.Point
	if g.Photo != nil {
		photo = g.pictureShape()
	}
	p := g.lay(stack{m, 1, g.logo != nil}, room{box: g.margins(0.07, max(g.o.Cell, 1))}, photo)
	if p == nil {
		return given, nil, g.tooLong(m)
	}
	return p.greeting.boxes[hero], p, nil
}

// viewOf returns the view that has some cells in the middle of a box.
func (g *greeting) viewOf(subject, box image.Rectangle, gr grain) camera.View {
	const coarsest = 56 // pixels from one dot to the next
	scale := min(float64(box.Dx())/float64(subject.Dx()), float64(box.Dy())/float64(subject.Dy()))
	if !g.o.HasView() && !g.Board.Finite() {
		scale = min(scale, coarsest*max(g.unit/usualSide, 0.3)/float64(gr.pitch))
	}
	// Whole pixels make all cells alike, or at least all dots, which looks tidier and packs better.
	switch dots := math.Floor(scale*float64(gr.pitch)) / float64(gr.pitch); {
	case g.o.Cell > 0:
		scale = float64(g.o.Cell)
	case math.Floor(scale) >= 0.88*scale:
		scale = min(math.Floor(scale), camera.MaxCell)
	case dots >= 0.9*scale:
		scale = dots
	}
	at := layout.Centred(image.Pt(int(scale*float64(subject.Dx())), int(scale*float64(subject.Dy()))), box).Min
	return camera.View{Anchor: subject.Min, X: float64(at.X), Y: float64(at.Y), Pixels: scale, Bin: 1}.Binned()
}

// inset returns where what stands for a dot is in its square of some pitch.
func inset(pitch int, gr grain) image.Point { return image.Pt(pitch, pitch).Sub(gr.size).Div(2) }

// dotted returns the message of an arrangement that is moved by some cells.
func (g *greeting) dotted(a arrangement, by image.Point, gr grain) (m message) {
	const hues = 8 // each costs a GIF a dozen more, for its halo and its sparks
	all := a.bounds().Add(by)
	gradient := g.theme.greetingInk(all, image.Point{})
	for _, p := range a.pieces {
		p.at = p.at.Add(by).Add(inset(p.pitch, gr))
		first := len(m.dots)
		for d := range p.dots.All() {
			at := d.Mul(p.pitch).Add(p.at)
			c, own := p.own.At(d)
			if !own {
				c = gradient.At(math.Round(gradient.Along(script.PointAt(at))*hues) / hues)
			}
			m.dots = append(m.dots, build.Dot{At: at, Color: color.NRGBA{c.R, c.G, c.B, 0xff}})
		}
		switch lit := g.lights(p, m.dots[first:], gr); {
		case lit.Content == nil:
		case p.own.Cells().Len() >= p.dots.Len():
			m.pictures = append(m.pictures, lit)
		default:
			m.words = append(m.words, lit)
		}
	}
	return m
}

// checkDots returns an error if there are too many to build on, or they are too far apart.
func checkDots(a arrangement) error {
	n, size := 0, a.bounds().Size().Div(a.pieces[len(a.pieces)-1].pitch)
	for _, p := range a.pieces {
		n += p.dots.Len()
	}
	const tooLarge, side, area = fault.Usage | fault.TooLarge, 2000, 250_000
	switch {
	case n > build.MaxDots:
		return tooLarge.Errorf("", "the message has %d dots and a card holds %d; use less text, or a smaller --font-size or --image-width", n, build.MaxDots)
	case max(size.X, size.Y) > side:
		return tooLarge.Errorf("", "the message is %dx%d dots and a card holds %d a side; use shorter lines, or a smaller --font-size or --image-width", size.X, size.Y, side)
	case size.X*size.Y > area:
		return tooLarge.Errorf("", "the message covers %dx%d dots and a card covers %d; use a smaller --font-size or --image-width", size.X, size.Y, area)
	}
	return nil
}
