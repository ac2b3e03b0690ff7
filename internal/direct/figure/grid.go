package figure

import (
	"cmp"
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/life"
	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/script/camera"
)

// A grid is where the tiles of a figure go. Sizes are in pixels.
type grid struct {
	columns int
	tile    image.Point
	// gutter is around each tile, and number is the height of the line below it.
	gutter, number int
	// typeSize is that of the numbers.
	typeSize float64
	title    marks.Bar
	// graphs is the height of those below a strip.
	graphs int
}

// newGrid chooses the columns in which cells are largest, and tells t what room a tile has.
func (f *figure) newGrid(t *life.Tiling, frames int) (_ grid, err error) {
	o, count := &f.o, frames*len(f.all)
	room := cmp.Or(o.Canvas(), o.Most())
	g := grid{columns: min(o.Columns, count)}
	if g.columns == 0 && len(f.all) > 1 && frames > 1 {
		g.columns = frames
	}
	if g.columns == 0 {
		best := 0.0
		for columns := count; columns > 0; columns-- {
			rows := whole.CeilDiv(count, columns)
			cell := min(float64(room.X)/float64(columns*t.Least.X), float64(room.Y)/float64(rows)/(1.15*float64(t.Least.Y)), 28)
			// A row reads more easily than a block, and a full one than one with a gap.
			if merit := cell * math.Pow(0.8, float64(min(rows, 2))) * float64(count) / float64(rows*columns); merit > best {
				g.columns, best = columns, merit
			}
		}
	}
	// Type suits the width of the whole, which is known once the tiles have had their room. Smaller type may let them grow.
	err = f.share(&g, t, count, room.X)
	for pass, width := 0, 0; pass < 3 && err == nil && o.Canvas().X == 0; pass++ {
		tile, _ := camera.Framing{Subject: image.Rectangle{Max: t.Least}, Exact: true, Most: t.Most, Cell: f.worlds[0].Options.Cell, Even: o.Makes(format.Chroma)}.Frame()
		width = min(max(width, g.columns*(tile.X+g.gutter)+g.gutter), direct.MaxSide)
		err = f.share(&g, t, count, width)
	}
	return g, err
}

// share divides the room among so many tiles and the words around them, for a canvas of about some width.
func (f *figure) share(g *grid, t *life.Tiling, count, width int) (err error) {
	o, rows := &f.o, whole.CeilDiv(count, g.columns)
	room := cmp.Or(o.Canvas(), o.Most())
	grows, row := o.Cell > 0 && o.Canvas() == (image.Point{}), room.Y/rows
	if grows {
		row = max(row, o.Cell*t.Least.Y)
	}
	g.typeSize = math.Ceil(max(min(marks.Readable(width), float64(row)/5), 12))
	t.TypeSize = math.Round(max(min(max(g.typeSize, 0.7*marks.TypeFor(image.Pt(width, room.Y))), float64(width/g.columns)/11), 12))
	if o.Strip != option.BareStrip {
		g.gutter = int(t.TypeSize*0.55) &^ 1
	}
	if o.Strip == option.NumberedStrip && !o.Counter {
		g.number = int(1.4*g.typeSize) &^ 1
	}
	// On the mat a title needs no band of its own.
	g.title = marks.Bar{Caption: o.Caption, Font: o.Font, Bare: true, Legend: f.worlds[0].Options.ColorBy == option.ByFate && o.ColorBy == option.ByFate}
	if g.title, err = g.title.Sized(max(g.typeSize, math.Round(t.TypeSize*1.1)), width); err != nil {
		return err
	}
	if g.graphs = 0; o.Strip != option.NoStrip {
		for _, w := range f.worlds {
			if w.Options.Graph {
				g.graphs += marks.GraphHeight(g.typeSize)
			}
		}
	}
	t.Legend = !g.title.Legend
	t.Most = image.Pt((room.X-g.gutter)/g.columns-g.gutter, (room.Y-g.graphs-g.title.Height-g.gutter)/rows-g.gutter-g.number)
	if t.Most = image.Pt(t.Most.X&^1, t.Most.Y&^1); grows {
		t.Most = room // the canvas is as large as the cells make it
	}
	if min(t.Most.X, t.Most.Y) < 2 {
		return fault.Errorf("size", "has no room for %d columns and %d rows; use a larger one, or set --cell", g.columns, rows)
	}
	if o.Canvas() != (image.Point{}) {
		t.Size = t.Most
	}
	return nil
}

func (g grid) pitch() image.Point { return g.tile.Add(image.Pt(g.gutter, g.gutter+g.number)) }

// size returns the canvas that so many tiles need.
func (g grid) size(count int) image.Point {
	return image.Pt(g.columns*g.pitch().X+g.gutter, whole.CeilDiv(count, g.columns)*g.pitch().Y+g.gutter+g.graphs+g.title.Height)
}

// place returns that of tile i, with all in the middle of a canvas.
func (g grid) place(i, count int, canvas image.Point) image.Rectangle {
	spare := canvas.Sub(g.size(count)).Div(4).Mul(2)
	at := image.Pt(i%g.columns*g.pitch().X+g.gutter, i/g.columns*g.pitch().Y+g.gutter).Add(spare)
	return image.Rectangle{at, at.Add(g.tile)}
}
