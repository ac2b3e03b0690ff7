package fontfile

import (
	"image"
	"image/draw"
	"math"

	"github.com/fogleman/gg"
	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A painter paints one glyph of a COLR table, which is a list of coloured
// outlines in version 0 and a tree of fills, clips and transforms in version 1.
type painter struct {
	face         *font.Face
	depth, steps int // a damaged table may refer to itself
}

// paint paints p over dst.
func (r *painter) paint(dst *image.RGBA, p tables.PaintTable, place gg.Matrix) error {
	const deepest, mostSteps = 40, 5000
	r.depth, r.steps = r.depth+1, r.steps+1
	defer func() { r.depth-- }()
	if r.depth > deepest || r.steps > mostSteps {
		return ErrDamaged
	}
	if child, by, ok := transformOf(p); ok {
		return r.paint(dst, child, by.Multiply(place))
	}
	if r.fill(dst, p, place) {
		return nil
	}
	var children []tables.PaintTable
	switch p := p.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range p {
			children = append(children, tables.PaintGlyph{GlyphID: layer.GlyphID, Paint: tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: one}})
		}
	case tables.PaintColrLayers:
		var err error
		if children, err = r.face.COLR.LayerList.Resolve(p); err != nil {
			return ErrDamaged
		}
	case tables.PaintColrGlyph:
		other, _ := r.face.COLR.Search(p.GlyphID)
		children = append(children, other)
	case tables.PaintGlyph:
		return r.clipped(dst, p, place)
	case tables.PaintComposite:
		return r.composite(dst, p, place)
	default:
		return ErrDamaged
	}
	for _, child := range children {
		if err := r.paint(dst, child, place); err != nil {
			return err
		}
	}
	return nil
}

// clipped paints the part of a paint that lies inside a glyph.
func (r *painter) clipped(dst *image.RGBA, p tables.PaintGlyph, place gg.Matrix) error {
	outline, ok := r.face.GlyphDataOutline(font.GID(p.GlyphID))
	if !ok {
		return ErrDamaged
	}
	dc := gg.NewContext(dst.Rect.Max.X, dst.Rect.Max.Y)
	var box image.Rectangle
	for _, s := range outline.Segments {
		var at [3]gg.Point
		for i, arg := range s.ArgsSlice() {
			at[i].X, at[i].Y = place.TransformPoint(float64(arg.X), float64(arg.Y))
			if !(math.Abs(at[i].X)+math.Abs(at[i].Y) < 100*pictureEm) {
				return ErrDamaged
			}
			box = box.Union(image.Rect(-1, -1, 2, 2).Add(image.Pt(int(at[i].X), int(at[i].Y))))
		}
		Trace(dc, s.Op, at)
	}
	dc.SetRGB(1, 1, 1)
	dc.Fill()
	inside := image.NewRGBA(box.Intersect(dst.Rect))
	err := r.paint(inside, p.Paint, place)
	draw.DrawMask(dst, inside.Rect, inside, inside.Rect.Min, dc.Image(), inside.Rect.Min, draw.Over)
	return err
}

// Trace continues the path in dc through the first 1, 2 or 3 points, as op says.
func Trace(dc *gg.Context, op ot.SegmentOp, p [3]gg.Point) {
	switch op {
	case ot.SegmentOpMoveTo:
		dc.MoveTo(p[0].X, p[0].Y)
	case ot.SegmentOpLineTo:
		dc.LineTo(p[0].X, p[0].Y)
	case ot.SegmentOpQuadTo:
		dc.QuadraticTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
	case ot.SegmentOpCubeTo:
		dc.CubicTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
	}
}

// composite joins two paints. The modes that blend colours only shade an emoji,
// which would not show in cells, so they give the backdrop.
func (r *painter) composite(dst *image.RGBA, p tables.PaintComposite, place gg.Matrix) error {
	source, backdrop := image.NewRGBA(dst.Rect), image.NewRGBA(dst.Rect)
	if err := r.paint(source, p.SourcePaint, place); err != nil {
		return err
	}
	if err := r.paint(backdrop, p.BackdropPaint, place); err != nil {
		return err
	}
	// Porter and Duff's weights, from the opacity of the source and of the backdrop.
	weights := func(s, b int) (int, int) {
		switch p.CompositeMode {
		case tables.CompositeClear:
			return 0, 0
		case tables.CompositeSrc:
			return 0xff, 0
		case tables.CompositeSrcOver:
			return 0xff, 0xff - s
		case tables.CompositeDestOver:
			return 0xff - b, 0xff
		case tables.CompositeSrcIn:
			return b, 0
		case tables.CompositeDestIn:
			return 0, s
		case tables.CompositeSrcOut:
			return 0xff - b, 0
		case tables.CompositeDestOut:
			return 0, 0xff - s
		case tables.CompositeSrcAtop:
			return b, 0xff - s
		case tables.CompositeDestAtop:
			return 0xff - b, s
		case tables.CompositeXor:
			return 0xff - b, 0xff - s
		}
		return 0, 0xff
	}
	for i := 0; i < len(source.Pix); i += 4 {
		s, b := source.Pix[i:i+4], backdrop.Pix[i:i+4]
		ofSource, ofBackdrop := weights(int(s[3]), int(b[3]))
		for c := range b {
			b[c] = uint8((int(s[c])*ofSource + int(b[c])*ofBackdrop) / 0xff)
		}
	}
	draw.Draw(dst, dst.Rect, backdrop, dst.Rect.Min, draw.Over)
	return nil
}

// one is 1 in the table's fixed point.
const one = 1 << 14

func fraction(x tables.Fixed214) float64 { return float64(x) / one }

// transformOf returns what p moves and how, if it is a transform.
func transformOf(p tables.PaintTable) (child tables.PaintTable, by gg.Matrix, ok bool) {
	around := func(m gg.Matrix, x, y int16) gg.Matrix {
		return gg.Translate(-float64(x), -float64(y)).Multiply(m).Multiply(gg.Translate(float64(x), float64(y)))
	}
	scale := func(x, y tables.Fixed214) gg.Matrix { return gg.Scale(fraction(x), fraction(y)) }
	rotate := func(a tables.Fixed214) gg.Matrix { return gg.Rotate(math.Pi * fraction(a)) }
	skew := func(x, y tables.Fixed214) gg.Matrix {
		return gg.Shear(-math.Tan(math.Pi*fraction(x)), math.Tan(math.Pi*fraction(y)))
	}
	switch p := p.(type) {
	case tables.PaintTransform:
		t := p.Transform
		return p.Paint, gg.Matrix{XX: float64(t.Xx), YX: float64(t.Yx), XY: float64(t.Xy), YY: float64(t.Yy), X0: float64(t.Dx), Y0: float64(t.Dy)}, true
	case tables.PaintTranslate:
		return p.Paint, gg.Translate(float64(p.Dx), float64(p.Dy)), true
	case tables.PaintScale:
		return p.Paint, scale(p.ScaleX, p.ScaleY), true
	case tables.PaintScaleAroundCenter:
		return p.Paint, around(scale(p.ScaleX, p.ScaleY), p.CenterX, p.CenterY), true
	case tables.PaintScaleUniform:
		return p.Paint, scale(p.Scale, p.Scale), true
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, around(scale(p.Scale, p.Scale), p.CenterX, p.CenterY), true
	case tables.PaintRotate:
		return p.Paint, rotate(p.Angle), true
	case tables.PaintRotateAroundCenter:
		return p.Paint, around(rotate(p.Angle), p.CenterX, p.CenterY), true
	case tables.PaintSkew:
		return p.Paint, skew(p.XSkewAngle, p.YSkewAngle), true
	case tables.PaintSkewAroundCenter:
		return p.Paint, around(skew(p.XSkewAngle, p.YSkewAngle), p.CenterX, p.CenterY), true
	}
	return nil, by, false
}
