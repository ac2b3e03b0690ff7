package render

import (
	"context"
	"image"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/codec/svg"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// writeSVG writes the first frame.
func (r *Renderer) writeSVG(ctx context.Context, out Output) error {
	scene := r.canvas.NewScene()
	for shot := range r.script.Timeline.Shots() {
		if err := r.newSceneFiller(false).fill(ctx, shot, &scene); err != nil {
			return err
		}
		break
	}
	d, page := svg.New(r.canvas.Size()), r.canvas.Palette()[0]
	d.Boxes(page, image.Rectangle{Max: r.canvas.Size()})
	if f := r.script.Figure; f != nil {
		d.Boxes(f.Mat, image.Rectangle{Max: f.Size})
	}
	for i, stage := range r.canvas.Stages() {
		look := &r.panels[i].script.Look
		if r.script.Figure != nil {
			d.Boxes(look.Palette.Background(), stage.Panel)
		}
		if stage.Kit.HasShapes() {
			d.Within(image.Rectangle{Max: look.Stage}.Add(stage.At), func() { drawShapes(d, stage.Kit.Shapes(scene.Frames[i].From), stage.At) })
			continue
		}
		var picture raster.Image
		stage.Kit.NewPainter().Paint(scene.Frames[i], nil, &picture)
		if err := d.Picture(r.toImage(&picture), stage.At); err != nil {
			return err
		}
	}
	for marks := scene.Marks; len(marks) > 0; {
		n := 1
		for n < len(marks) && marks[n].Within == marks[0].Within {
			n++
		}
		if marks[0].Within.Empty() {
			drawMarks(d, marks[:n])
		} else {
			d.Within(marks[0].Within, func() { drawMarks(d, marks[:n]) })
		}
		marks = marks[n:]
	}
	if _, err := d.WriteTo(out.Writer); err != nil {
		return err
	}
	out.Progress.Tell(1, 1)
	return nil
}

func drawShapes(d *svg.Document, shapes paint.Shapes, at image.Point) {
	for i, line := range shapes.Grid {
		shapes.Grid[i] = line.Add(at)
	}
	d.Boxes(shapes.GridColor, shapes.Grid...)
	for _, s := range shapes.Cells {
		centres := make([]svg.Point, len(s.Centres))
		for i, p := range s.Centres {
			centres[i] = svg.Point(p.Plus(script.PointAt(at)))
		}
		if s.Hexagons {
			d.Hexagons(s.Color, centres, s.Side, s.Ring)
		} else {
			d.Squares(s.Color, centres, s.Side, s.Radius, s.Ring)
		}
	}
}

func drawMarks(d *svg.Document, marks []script.Mark) {
	for _, m := range marks {
		switch m.Kind {
		case script.BoxMark:
			d.Boxes(m.Color, image.Rect(int(m.From.X), int(m.From.Y), int(m.To.X), int(m.To.Y)))
		case script.TextMark:
			width := 0.0
			if utf8.RuneCountInString(m.Text) > 4 {
				width, _ = font.LabelWidth(m.Text, m.Size) // the text was checked when it was planned
			}
			d.Text(m.Text, svg.Point(m.From), width, svg.Type{Size: m.Size, Anchor: m.Anchor, Color: m.Color, Halo: m.Halo, HaloWidth: script.HaloWidth(m)})
		default:
			if halo := m; m.Halo.A > 0 {
				halo.Color = m.Halo
				drawLine(d, halo, 2*script.HaloWidth(m))
			}
			drawLine(d, m, 0)
		}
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
