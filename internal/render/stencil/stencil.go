// Package stencil turns marks into masks, and keeps them: most are the same in every frame.
package stencil

import (
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// A Stencil is how much of each pixel a mark covers. Its pictures have the same bounds.
type Stencil struct {
	Mask, Halo *image.Alpha // Halo is nil if the mark has none
	Emoji      *image.RGBA  // nil if it has none
}

// A Cache is for one goroutine. The zero value is ready.
type Cache struct{ known map[script.Mark]*Stencil }

// Get returns the stencil of a mark other than a box, and where its top left goes.
// It is nil if nothing of the mark is within the canvas.
func (c *Cache) Get(m script.Mark, canvas image.Rectangle) (*Stencil, image.Point, error) {
	const mostKept = 512
	isLine := m.Kind == script.OutlineMark || m.Kind == script.ArrowMark
	if isLine {
		// A line may be far larger than the canvas, and only its part there is needed.
		near, middle := canvas.Inset(-int(8*m.Size)), (m.From.Y+m.To.Y)/2
		if m.Lean != 0 {
			near = near.Inset(-canvas.Dy() / 2)
			shift := m.Lean * (middle - (max(m.From.Y, float64(near.Min.Y))+min(m.To.Y, float64(near.Max.Y)))/2)
			m.From.X, m.To.X = m.From.X+shift, m.To.X+shift
		}
		for _, p := range []*script.Point{&m.From, &m.To} {
			p.X, p.Y = min(max(p.X, float64(near.Min.X)), float64(near.Max.X)), min(max(p.Y, float64(near.Min.Y)), float64(near.Max.Y))
		}
	}
	origin := image.Pt(int(math.Round(m.From.X)), int(math.Round(m.From.Y)))
	key := script.Mark{Kind: m.Kind, Text: m.Text, Font: m.Font, Path: m.Path, Size: m.Size, Lean: m.Lean}
	if key.Halo.A = min(m.Halo.A, 1); isLine {
		key.To = script.Point{X: math.Round(m.To.X) - float64(origin.X), Y: math.Round(m.To.Y) - float64(origin.Y)}
	}
	s := c.known[key]
	if s == nil {
		var err error
		if s, err = cut(key); err != nil {
			return nil, origin, err
		}
		if len(c.known) == mostKept || c.known == nil {
			c.known = map[script.Mark]*Stencil{}
		}
		c.known[key] = s
	}
	if m.Kind == script.TextMark {
		size := s.Mask.Rect.Inset(-s.Mask.Rect.Min.X).Size()
		origin = origin.Sub(image.Pt(int(m.Anchor*float64(size.X)+0.5), size.Y/2))
	}
	return s, origin, nil
}

// cut makes the stencil of a mark that is at 0,0. Its bounds have room for a halo.
func cut(m script.Mark) (*Stencil, error) {
	s, reach := new(Stencil), int(math.Ceil(script.HaloWidth(m)))
	switch m.Kind {
	case script.TextMark:
		mask, emoji, err := font.ColorLabel(m.Text, m.Font, m.Size)
		if err != nil {
			return nil, err
		}
		s.Mask, s.Emoji = widened(mask, reach), emoji
	case script.CurveMark, script.AreaMark:
		s.Mask = widened(trace(m), reach)
	default:
		s.Mask = widened(line(m), reach)
	}
	if m.Halo.A != 0 {
		s.Halo = spread(s.Mask, reach)
	}
	return s, nil
}

func line(m script.Mark) *image.Alpha {
	r := image.Rect(0, 0, int(m.To.X), int(m.To.Y))
	spare := image.Pt(int(4*m.Size+m.Lean*math.Abs(m.To.Y)/2), int(4*m.Size))
	r = image.Rectangle{r.Min.Sub(spare), r.Max.Add(spare)}
	dc := gg.NewContext(r.Dx(), r.Dy())
	dc.Translate(float64(-r.Min.X), float64(-r.Min.Y))
	dc.SetRGB(1, 1, 1)
	dc.SetLineWidth(m.Size)
	if m.Kind == script.OutlineMark {
		dc.ShearAbout(-m.Lean, 0, 0, m.To.Y/2)
		dc.DrawRoundedRectangle(0, 0, m.To.X, m.To.Y, script.CornerRadius(m))
		dc.Stroke()
	} else {
		neck, head := script.ArrowHead(m)
		dc.DrawLine(0, 0, neck.X, neck.Y)
		dc.Stroke()
		for _, p := range head {
			dc.LineTo(p.X, p.Y)
		}
		dc.Fill()
	}
	mask := dc.AsMask()
	mask.Rect = r
	return mask
}

func widened(m *image.Alpha, by int) *image.Alpha {
	wide := image.NewAlpha(image.Rectangle{m.Rect.Min.Sub(image.Pt(by, by)), m.Rect.Max.Add(image.Pt(by, by))})
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y && !m.Rect.Empty(); y++ {
		copy(wide.Pix[wide.PixOffset(m.Rect.Min.X, y):], m.Pix[m.PixOffset(m.Rect.Min.X, y):][:m.Rect.Dx()])
	}
	return wide
}

// spread returns m with each pixel grown into a disc. m has an empty border that wide.
func spread(m *image.Alpha, radius int) *image.Alpha {
	grown := image.NewAlpha(m.Rect)
	for i, cover := range m.Pix {
		for dy := -radius; dy <= radius && cover > 0; dy++ {
			for dx := -radius; dx <= radius; dx++ {
				if j := i + dy*m.Stride + dx; dx*dx+dy*dy <= radius*radius+1 {
					grown.Pix[j] = max(grown.Pix[j], cover)
				}
			}
		}
	}
	return grown
}
