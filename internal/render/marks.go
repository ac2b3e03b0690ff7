package render

import (
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/codec/svg"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/render/quantize"
	"github.com/liferender/liferender/internal/render/stencil"
	"github.com/liferender/liferender/internal/render/still"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// A marksLayer shows captions, labels, rulers, counts and graphs.
type marksLayer struct {
	*script.Marks
	box       image.Rectangle
	life      int // the layer that they tell of
	hardEdges bool
}

// colors returns some strengths of their ink, and the colours of any emoji.
func (l *marksLayer) colors() (inks []color.NRGBA, enough bool) {
	const steps, forEmoji = 10, 32
	for step := range steps {
		strength := 0.05 + 0.95*float64(step)/(steps-1) // the first is a bar's
		if ink := script.Over(l.Page, script.Ink(l.Page, strength)); !l.hardEdges || ink.A == 0xff {
			inks = append(inks, ink)
		}
	}
	for _, own := range l.Inks {
		if ink := script.Over(l.Page, own); !l.hardEdges || ink.A == 0xff {
			inks = append(inks, ink)
		}
	}
	census := quantize.NewCensus(false)
	for _, text := range l.Texts {
		// A text that cannot be set is reported when it is drawn.
		if _, emoji, _ := font.ColorLabel(text, nil, 24); emoji != nil {
			for p := emoji.Pix; len(p) > 0; p = p[4:] {
				if p[3] == 0xff {
					census.AddColor(color.NRGBA{p[0], p[1], p[2], p[3]})
				}
			}
		}
	}
	return census.Extend(inks, len(inks)+forEmoji), true
}

func (l *marksLayer) read(ctx context.Context, p *pass, c *cue, below []cue) (err error) {
	var facts script.Facts
	if l.Of != nil {
		facts, err = p.samplerOf(p.worlds[l.Of.Run]).facts(ctx, c.Entry, below[l.life].cells.From)
	}
	if err == nil {
		c.marks = l.Draw(facts)
	}
	return err
}

func (l *marksLayer) newPainter() func(*cue) (compose.Overlay, error) {
	p := &marksPainter{size: l.box.Size(), hardEdges: l.hardEdges, crossed: make([]bool, l.box.Dy())}
	o := compose.Overlay{Pixels: &p.pixels, At: l.box.Min, Crisp: 1}
	var last []script.Mark
	return func(c *cue) (_ compose.Overlay, err error) {
		if o.Version == 0 || !slices.Equal(c.marks, last) {
			last, o.Version, err = append(last[:0], c.marks...), o.Version+1, p.paint(c.marks)
		}
		return o, err
	}
}

type marksPainter struct {
	size      image.Point
	hardEdges bool
	pixels    raster.Image
	stencils  stencil.Cache
	placed    []placedMark
	crossed   []bool // by row
}

type placedMark struct {
	script.Mark
	*stencil.Stencil // nil for a box
	origin           image.Point
	bounds           image.Rectangle
}

func (p *marksPainter) paint(marks []script.Mark) (err error) {
	all := image.Rectangle{Max: p.size}
	p.placed = p.placed[:0]
	clear(p.crossed)
	for _, m := range marks {
		if p.hardEdges && m.Color.A < 0x80 {
			continue
		} else if p.hardEdges {
			m.Color.A = 0xff
		}
		placed := placedMark{Mark: m, bounds: image.Rect(int(m.From.X), int(m.From.Y), int(m.To.X), int(m.To.Y))}
		if m.Kind != script.BoxMark {
			if placed.Stencil, placed.origin, err = p.stencils.Get(m, all); err != nil {
				return err
			}
			placed.bounds = placed.Mask.Rect.Add(placed.origin)
		}
		if placed.bounds = placed.bounds.Intersect(all); !m.Within.Empty() {
			placed.bounds = placed.bounds.Intersect(m.Within)
		}
		for y := placed.bounds.Min.Y; y < placed.bounds.Max.Y; y++ {
			p.crossed[y] = true
		}
		p.placed = append(p.placed, placed)
	}
	p.pixels.Reset(p.size.X, p.size.Y, raster.TrueColor)
	blank := slices.Index(p.crossed, false)
	for y, crossed := range p.crossed {
		if crossed || y == blank {
			clear(p.pixels.AddRow())
		} else {
			p.pixels.RepeatRow(blank)
		}
	}
	for i := range p.placed {
		p.draw(&p.placed[i])
	}
	return nil
}

// hardFrom is the cover from which a pixel with no soft edge is inked. At a half, small letters would break up.
const hardFrom = 0x60

func (p *marksPainter) draw(m *placedMark) {
	le, ink, halo := binary.LittleEndian, still.Pixel(m.Color), still.Pixel(m.Mark.Halo)
	for y := m.bounds.Min.Y; y < m.bounds.Max.Y; y++ {
		row := p.pixels.Row(y)[4*m.bounds.Min.X : 4*m.bounds.Max.X]
		lay := func(x int, pixel uint32) { le.PutUint32(row[4*x:], compose.Over(le.Uint32(row[4*x:]), pixel)) }
		through := func(mask *image.Alpha, pixel uint32) {
			for x, cover := range mask.Pix[mask.PixOffset(m.bounds.Min.X-m.origin.X, y-m.origin.Y):][:m.bounds.Dx()] {
				if p.hardEdges && cover >= hardFrom {
					lay(x, pixel)
				} else if cover != 0 {
					lay(x, compose.Scaled(pixel, compose.Share(cover)))
				}
			}
		}
		if m.Stencil == nil {
			for x := range m.bounds.Dx() {
				lay(x, ink)
			}
			continue
		}
		if m.Stencil.Halo != nil {
			through(m.Stencil.Halo, halo)
		}
		through(m.Mask, ink)
		for x := 0; x < m.bounds.Dx() && m.Emoji != nil; x++ {
			c := m.Emoji.RGBAAt(m.bounds.Min.X+x-m.origin.X, y-m.origin.Y)
			lay(x, compose.Scaled(le.Uint32([]uint8{c.R, c.G, c.B, c.A}), compose.Share(m.Color.A)))
		}
	}
}

func (l *marksLayer) vectors(d *svg.Document, c *cue) (bool, error) {
	for marks := c.marks; len(marks) > 0; {
		n := 1
		for n < len(marks) && marks[n].Within == marks[0].Within {
			n++
		}
		draw := func() {
			for _, m := range marks[:n] {
				drawMark(d, m.Moved(l.box.Min))
			}
		}
		if marks[0].Within.Empty() {
			draw()
		} else {
			d.Within(marks[0].Within.Add(l.box.Min), draw)
		}
		marks = marks[n:]
	}
	return true, nil
}

func drawMark(d *svg.Document, m script.Mark) {
	switch m.Kind {
	case script.BoxMark:
		d.Boxes(m.Color, image.Rect(int(m.From.X), int(m.From.Y), int(m.To.X), int(m.To.Y)))
	case script.TextMark:
		width := 0.0
		if utf8.RuneCountInString(m.Text) > 4 {
			width, _ = font.LabelWidth(m.Text, m.Font, m.Size) // the text was checked when it was planned
		}
		d.Text(m.Text, svg.Point(m.From), width, svg.Type{Size: m.Size, Anchor: m.Anchor, Color: m.Color, Halo: m.Halo, HaloWidth: script.HaloWidth(m)})
	case script.CurveMark, script.AreaMark:
		var points []svg.Point
		for _, p := range m.Points() {
			points = append(points, svg.Point(p.Plus(m.From)))
		}
		if m.Kind == script.AreaMark {
			d.Area(m.Color, points...)
		} else {
			d.Curve(m.Color, m.Size, points...)
		}
	default:
		if halo := m; m.Halo.A > 0 {
			halo.Color = m.Halo
			drawLine(d, halo, 2*script.HaloWidth(m))
		}
		drawLine(d, m, 0)
	}
}

// drawLine draws an outline or an arrow, so much wider than it is.
func drawLine(d *svg.Document, m script.Mark, wider float64) {
	if m.Kind == script.OutlineMark {
		d.Outline(m.Color, svg.Point(m.From), svg.Point(m.To), script.CornerRadius(m), m.Size+wider, m.Lean)
		return
	}
	neck, head := script.ArrowHead(m)
	d.Shape(m.Color, m.Size+wider, svg.Point(m.From), svg.Point(neck))
	d.Shape(m.Color, wider, svg.Point(head[0]), svg.Point(head[1]), svg.Point(head[2]))
}
