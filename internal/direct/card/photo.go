package card

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/script"
)

// The edge of a photograph crumbles over so many rows of cells, and living ones go on for some more.
const crumbleRows, looseRows = 6, 4

// A photoPlace is the box of a photograph, with its loose cells. Its lower edge crumbles, or if it is beside the words, its right one.
type photoPlace struct {
	box    image.Rectangle
	beside bool
}

// turned returns p as along the edge and away from the photograph, or the other way round.
func (pp photoPlace) turned(p image.Point) image.Point {
	if pp.beside {
		return image.Pt(p.Y, p.X)
	}
	return p
}

// layPhoto gives the photograph as much of the card as the words can spare.
func (s *sheet) layPhoto(st stack, cell int) (pp photoPlace, p *page) {
	size, own := s.stage.Size(), s.Photo.Bounds().Size()
	// An upright photograph would lose too much across a square card.
	pp.beside = s.Set.agree(photoBeside, 4*size.X > 5*size.Y || 4*size.Y <= 5*size.X && 10*own.X < 9*own.Y)
	shares := []float64{0.7, 0.63, 0.56, 0.49}
	if pp.beside {
		shares = []float64{0.6, 0.54, 0.49}
	}
	for _, share := range shares {
		end := int(share*float64(pp.turned(size).Y)) / cell * cell
		tried, words := photoPlace{image.Rectangle{Max: pp.turned(image.Pt(pp.turned(size).X, end))}, pp.beside}, s.margins(0.055, cell)
		start := pp.turned(words.Min)
		words.Min = pp.turned(image.Pt(start.X, max(start.Y, end+s.pixels(0.035))))
		if !pp.beside { // the photograph is the subject
			words.Min.X, words.Max.X = words.Min.X+s.pixels(0.05), words.Max.X-s.pixels(0.05)
		}
		if laid := s.lay(st, room{box: words}, image.Point{}); laid != nil {
			if pp, p = tried, laid; p.rest.ease > 0.8 && p.greeting.sizes[hero] > 0.072*s.unit {
				break
			}
		}
	}
	return pp, p
}

// planPhoto lets one edge of a photograph crumble into cells, each of which shows its own piece of it.
func planPhoto(_ context.Context, s *sheet) (writer, error) {
	st := s.stack(0.45)
	cell := max(s.cell(64), min(s.cell(1), 2))
	pp, p := s.layPhoto(st, cell)
	if p == nil {
		return nil, s.tooLong(st.measures)
	}
	size := pp.turned(pp.box.Size())
	rows := min(crumbleRows+looseRows, size.Y/cell*3/10)
	edge := image.Rectangle{pp.turned(image.Pt(0, size.Y-rows*cell)), pp.box.Max}
	if _, _, err := s.grid(edge, cell); err != nil || rows < 2 {
		return nil, cmp.Or(err, fault.Errorf("cell", "%d leaves no room for cells at the edge of the photograph", cell))
	}
	photo, count := layout.Filling(s.Photo, pp.box.Size()), image.Pt(size.X/cell+1, rows)
	pieces := new(*photo.SubImage(edge).(*image.RGBA))
	pieces.Rect = pieces.Rect.Sub(edge.Min)
	whole := script.Layer{Content: &script.Picture{Pixels: photo}, Box: pp.box, Mask: pp.crumbled(count, cell, s.RandomSeed)}
	soup := sweep{
		size: pp.turned(count), between: 30,
		on: func(p image.Point) bool {
			p = pp.turned(p)
			return float64(p.Y) < float64(rows)-2.4*wave(s.RandomSeed+1, p.X)
		},
		phase: func(p image.Point) float64 { return (float64(pp.turned(p).X) + 0.4*float64(pp.turned(p).Y)) / 17 },
	}
	words := s.words(p, 0)
	return s.looping(6, 10, func(l *loop) *script.Script {
		white := ink.RGB(0xffffff)
		loose := l.layer(soup.loop(l.period, s.RandomSeed), edge, image.Point{}, cellStyle{
			cell: cell, gap: min(cell/6, 1), shape: script.Round, trail: 4, matt: true,
			live: []script.CellInk{{Color: white, Size: 1}}, dead: fading(white, 2, [2]float64{0.6, 0.3}, [2]float64{1, 1}),
		})
		life := loose.Content.(*script.Life)
		life.Through = pieces
		return l.scriptOf([]script.Layer{whole, loose}, words, "the photograph's edge is a soup", true)
	}), nil
}

// wave returns a number from 0 to 1 that varies gently along an edge.
func wave(seed uint64, x int) float64 {
	const length = 4
	t := float64(x%length) / length
	return (1-t)*whole.Noise(seed, x/length) + t*whole.Noise(seed, x/length+1)
}

// crumbled returns the mask of what stays of the photograph: all of it, but for cells that shrink across its edge.
func (pp photoPlace) crumbled(count image.Point, cell int, seed uint64) *image.Alpha {
	size := pp.turned(pp.box.Size())
	dc, solid := gg.NewContext(pp.box.Dx(), pp.box.Dy()), size.Y-count.Y*cell
	corner := pp.turned(image.Pt(size.X, solid))
	dc.DrawRectangle(0, 0, float64(corner.X), float64(corner.Y))
	dc.SetRGB(1, 1, 1)
	dc.Fill()
	for i := range count.X * count.Y {
		x, row := i%count.X, i/count.X
		left := 1.12 - (float64(row)+1-2.2*wave(seed, x))/(float64(count.Y)*crumbleRows/(crumbleRows+looseRows)) + 0.16*(whole.Noise(seed, x, row)-0.5)
		at, side := script.PointAt(pp.turned(image.Pt(x*cell, solid+row*cell))), float64(cell)
		switch {
		case left >= 1:
			dc.DrawRectangle(at.X, at.Y, side, side)
		case left > 0.18:
			width := math.Round(left * (side - 1))
			inset := math.Floor((side - 1 - width) / 2)
			dc.DrawRoundedRectangle(at.X+inset, at.Y+inset, width, width, 0.3*width)
		}
		dc.Fill()
	}
	return dc.AsMask()
}
