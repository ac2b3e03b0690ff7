package direct

import (
	"cmp"
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/script"
)

// A grid is where the tiles of a figure go. Sizes are in pixels.
type grid struct {
	columns int
	tile    image.Point
	// gutter is around each tile, and number is the height of the line below it.
	gutter, number int
	title          script.Bar
}

// newGrid chooses the columns in which cells are largest, and tells t what room a tile has.
func (f *panels) newGrid(t *tiling, frames int) (grid, error) {
	o, count := &f.o, frames*len(f.all)
	room := cmp.Or(o.canvas(), o.Target.most())
	g := grid{columns: min(o.Columns, count)}
	if g.columns == 0 && len(f.all) > 1 && frames > 1 {
		g.columns = frames
	}
	if g.columns == 0 {
		best := 0.0
		for columns := count; columns > 0; columns-- {
			rows := whole.CeilDiv(count, columns)
			cell := min(float64(room.X)/float64(columns*t.least.X), float64(room.Y)/float64(rows)/(1.15*float64(t.least.Y)), 28)
			// A row reads more easily than a block, and a full one than one with a gap.
			if merit := cell * math.Pow(0.8, float64(min(rows, 2))) * float64(count) / float64(rows*columns); merit > best {
				g.columns, best = columns, merit
			}
		}
	}
	rows := whole.CeilDiv(count, g.columns)
	t.typeSize = min(script.TypeFor(room)*0.7, max(float64(room.X/g.columns)/14, 12))
	t.typeSize = math.Round(max(t.typeSize, 12))
	if o.Strip != BareStrip {
		g.gutter = int(t.typeSize*0.6) &^ 1
	}
	if o.Strip == NumberedStrip && !o.Counter {
		g.number = int(1.5*t.typeSize) &^ 1
	}
	g.title = script.Bar{Caption: o.Caption, Legend: f.all[0].o.ColorBy == ByFate && o.ColorBy == ByFate}.Sized(math.Round(t.typeSize * 1.15))
	t.legend = !g.title.Legend
	t.most = image.Pt((room.X-g.gutter)/g.columns-g.gutter, (room.Y-g.title.Height-g.gutter)/rows-g.gutter-g.number)
	if t.most = image.Pt(t.most.X&^1, t.most.Y&^1); o.Cell > 0 && o.canvas() == (image.Point{}) {
		t.most = room // the canvas is as large as the cells make it
	}
	if min(t.most.X, t.most.Y) < 2 {
		return g, fault.Errorf("size", "has no room for %d columns and %d rows; use a larger one, or set --cell", g.columns, rows)
	}
	if o.canvas() != (image.Point{}) {
		t.size = t.most
	}
	return g, nil
}

func (g grid) pitch() image.Point { return g.tile.Add(image.Pt(g.gutter, g.gutter+g.number)) }

// size returns the canvas that so many tiles need.
func (g grid) size(count int) image.Point {
	return image.Pt(g.columns*g.pitch().X+g.gutter, whole.CeilDiv(count, g.columns)*g.pitch().Y+g.gutter+g.title.Height)
}

// place returns that of tile i, with all in the middle of a canvas.
func (g grid) place(i, count int, canvas image.Point) image.Rectangle {
	spare := canvas.Sub(g.size(count)).Div(4).Mul(2)
	at := image.Pt(i%g.columns*g.pitch().X+g.gutter, i/g.columns*g.pitch().Y+g.gutter).Add(spare)
	return image.Rectangle{at, at.Add(g.tile)}
}
