package paint

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
)

// roundness is the radius of a round corner, as a share of the side.
const roundness = 0.28

// mask draws a shape in the middle of a square of the given side, a share as wide, as cover from 0 to 255.
func mask(shape script.Shape, side int, share float64) *image.Alpha {
	dc := gg.NewContext(side, side)
	s := float64(side) * share
	switch at := (float64(side) - s) / 2; {
	case shape <= script.Square || side < script.ShapeFrom:
		dc.DrawRectangle(at, at, s, s)
	case shape == script.Round:
		dc.DrawRoundedRectangle(at, at, s, s, roundness*s)
	default:
		dc.DrawCircle(at+s/2, at+s/2, s/2)
	}
	dc.SetRGB(1, 1, 1)
	dc.Fill()

	// gg's curves are slightly lopsided, so one octant stands for all eight.
	drawn, m := dc.AsMask(), image.NewAlpha(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			u, v := min(x, side-1-x), min(y, side-1-y)
			m.SetAlpha(x, y, drawn.AlphaAt(min(u, v), max(u, v)))
		}
	}
	return m
}

// sprites holds the pixels of one cell in every ink. Most of a cell's pixel
// rows are alike, so each distinct one is kept once, as a stripe.
type sprites struct {
	cell     int
	stripes  []stripe
	stripeOf []int // by pixel row
}

type stripe struct {
	// pixels has cell bytes for each ink; those of ink 0 are an empty cell.
	pixels []uint8
	// words has the same for cells of up to 8 pixels, filled out with the empty
	// cells that follow, so that one store paints a cell and harms no other.
	words [256]uint64
	blank bool // no ink shows in it
	// plain is not nil if every pixel is the ink of its cell.
	plain *raster.Stretcher
}

// onGrid marks a pixel of a grid line in a row of cover steps.
const onGrid = 0x80

func newSprites(look script.Look, in *inks) *sprites {
	s := &sprites{cell: look.Cell}
	var distinct [][]uint8
	for _, row := range formRows(look, in) {
		s.stripeOf = append(s.stripeOf, indexOrAdd(&distinct, row))
	}
	count := len(in.colors)
	for _, row := range distinct {
		st := newStripe(row, look.Cell, in, count)
		if !slices.ContainsFunc(row, func(step uint8) bool { return step != coverSteps }) {
			st.plain = new(raster.NewStretcher(look.Cell))
		}
		s.stripes = append(s.stripes, st)
	}
	return s
}

// formRows returns the cover steps of each pixel row of a cell. A row has those of
// each form in turn, as far as any shade needs them.
func formRows(look script.Look, in *inks) [][]uint8 {
	rows := coverRows(look, wholeForm)
	for f := wholeForm + 1; f <= slices.Max(in.forms[:]); f++ {
		for y, steps := range coverRows(look, f) {
			rows[y] = append(rows[y], steps...)
		}
	}
	return rows
}

// indexOrAdd returns the place of row among the distinct ones, which it may join.
func indexOrAdd[T comparable](distinct *[][]T, row []T) int {
	i := slices.IndexFunc(*distinct, func(other []T) bool { return slices.Equal(row, other) })
	if i < 0 {
		i, *distinct = len(*distinct), append(*distinct, row)
	}
	return i
}

// gridLine returns the width of a line of the grid, in pixels.
func gridLine(look script.Look) int { return min(max(look.Gap, 1), 2-look.Gap&1) }

// cellInset returns the pixels between the top left of a cell's square and the cell.
func cellInset(look script.Look) int {
	if look.Grid {
		return max(look.Gap-gridLine(look), 0) / 2
	}
	// An even one keeps edges off the middle of video's chroma blocks.
	return look.Gap / 2 &^ 1
}

// coverRows returns the cover step of each pixel of a cell.
func coverRows(look script.Look, f form) [][]uint8 {
	inset, line := cellInset(look), 0
	if look.Grid {
		line = gridLine(look)
	}
	side := look.Cell - look.Gap
	m, margin := mask(look.Shape, side, f.size()), f.margin(side)
	if margin > 0 {
		inner := mask(look.Shape, side-2*margin, 1)
		for i, cover := range m.Pix {
			if m.Pix[i] = inner.AlphaAt(i%side-margin, i/side-margin).A; f == ringForm {
				m.Pix[i] = cover - min(m.Pix[i], cover)
			}
		}
	}
	rows := make([][]uint8, look.Cell)
	for y := range rows {
		rows[y] = make([]uint8, look.Cell)
		for x := range rows[y] {
			rows[y][x] = uint8((int(m.AlphaAt(x-inset, y-inset).A)*coverSteps + 127) / 255)
			if max(x, y) >= look.Cell-line {
				rows[y][x] |= onGrid
			}
		}
	}
	return rows
}

func newStripe(steps []uint8, cell int, in *inks, count int) stripe {
	s := stripe{pixels: make([]uint8, count*cell), blank: true}
	for i := range count {
		pixels := s.pixels[i*cell:][:cell]
		steps := steps[int(in.forms[i])*cell:][:cell]
		for x, step := range steps {
			switch cover := int(step &^ onGrid); {
			case x > 0 && step == steps[x-1]: // a tint is slow to find
				pixels[x] = pixels[x-1]
				continue
			case in.isShade(i):
				pixels[x] = in.tint(uint8(i), cover)
			case 2*cover > coverSteps:
				pixels[x] = uint8(i)
			}
			s.blank = s.blank && pixels[x] == 0
			if pixels[x] == 0 && step&onGrid != 0 {
				pixels[x] = in.grid
			}
		}
		var word [8]uint8
		for x := copy(word[:], pixels); x < len(word); x++ {
			word[x] = s.pixels[x%cell]
		}
		s.words[i] = binary.LittleEndian.Uint64(word[:])
	}
	return s
}

// stamp paints bins over a line of empty cells, which has 8 bytes to spare.
func (s *stripe) stamp(line, bins []uint8, cell int) {
	if cell > 8 {
		for i := nextShade(bins, 0); i < len(bins); i = nextShade(bins, i+1) {
			copy(line[i*cell:], s.pixels[int(bins[i])*cell:][:cell])
		}
		return
	}
	// In a busy row it is quicker to paint empty cells than to test for them.
	for ; len(bins) >= 8; bins, line = bins[8:], line[8*cell:] {
		if binary.LittleEndian.Uint64(bins) != 0 {
			for i, bin := range (*[8]uint8)(bins) {
				binary.LittleEndian.PutUint64(line[i*cell:], s.words[bin])
			}
		}
	}
	for i, bin := range bins {
		binary.LittleEndian.PutUint64(line[i*cell:], s.words[bin])
	}
}
