package render

import (
	"context"
	"image"
	"image/color"

	"github.com/liferender/liferender/internal/codec/svg"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/render/lamps"
	"github.com/liferender/liferender/internal/script"
)

// A lampsLayer shows a picture as far as its lamps are lit.
type lampsLayer struct {
	*lamps.Board
	of  *script.Life
	box image.Rectangle
}

func newLampsLayer(l *script.Lamps, box image.Rectangle) *lampsLayer {
	return &lampsLayer{lamps.New(l, box.Size()), l.Of, box}
}

func (*lampsLayer) colors() ([]color.NRGBA, bool)                  { return nil, false }
func (*lampsLayer) read(context.Context, *pass, *cue, []cue) error { return nil }
func (*lampsLayer) vectors(*svg.Document, *cue) (bool, error)      { return false, nil }

func (l *lampsLayer) newPainter() func(*cue) (compose.Overlay, error) {
	p := l.NewPainter()
	return func(c *cue) (compose.Overlay, error) {
		o := p.Paint(l.of.GenerationOf(c.Entry), l.of.ViewOf(c.Entry))
		o.At = o.At.Add(l.box.Min)
		return o, nil
	}
}
