package codectest

import (
	"math"
	"math/rand/v2"

	"github.com/liferender/liferender/internal/raster"
)

// A Soup describes a run of Life from a random start on a torus, with cells
// coloured by age.
type Soup struct {
	Columns, Rows int
	Cell, Gap     int  // in pixels; the gap is part of the cell
	Round         bool // draw discs whose edges take two more shades
	Colors        int  // at least 2, or 4 if Round
	Start, Frames int  // the first generation shown, and how many
}

// Scene runs the soup and paints it, with repeated rows stored once.
func (s Soup) Scene(name string) Scene {
	rng := rand.New(rand.NewPCG(uint64(s.Columns), uint64(s.Rows)))
	ages := make([]int, s.Columns*s.Rows)
	for i := range ages {
		if rng.Float64() < 0.35 {
			ages[i] = 1
		}
	}
	var frames []*raster.Image
	for generation := range s.Start + s.Frames {
		if generation >= s.Start {
			frames = append(frames, s.paint(ages))
		}
		ages = s.step(ages)
	}
	return New(name, s.Colors, frames...)
}

func (s Soup) step(ages []int) []int {
	next := make([]int, len(ages))
	for y := range s.Rows {
		for x := range s.Columns {
			block := 0 // live cells among the nine
			for _, row := range [3]int{(y + s.Rows - 1) % s.Rows, y, (y + 1) % s.Rows} {
				for _, column := range [3]int{(x + s.Columns - 1) % s.Columns, x, (x + 1) % s.Columns} {
					block += min(ages[row*s.Columns+column], 1)
				}
			}
			if i := y*s.Columns + x; block == 3 || block == 4 && ages[i] > 0 {
				next[i] = ages[i] + 1
			}
		}
	}
	return next
}

func (s Soup) paint(ages []int) *raster.Image {
	m := new(raster.Image)
	m.Reset(s.Columns*s.Cell, s.Rows*s.Cell, raster.Indexed)
	side := s.Cell - s.Gap
	for y := range m.Height {
		switch v := y % s.Cell; {
		case v >= side && y > side:
			m.RepeatRow(side)
		case v > 0 && v < side && !s.Round:
			m.RepeatRow(y - 1)
		case v < side && side-1-v < v:
			m.RepeatRow(y - v + side - 1 - v)
		default:
			row := m.AddRow()
			for x := range row {
				row[x] = s.index(ages[y/s.Cell*s.Columns+x/s.Cell], x%s.Cell, v)
			}
		}
	}
	return m
}

// index returns the colour of pixel u, v of a cell of the given age.
func (s Soup) index(age, u, v int) byte {
	side := s.Cell - s.Gap
	if age == 0 || u >= side || v >= side {
		return 0
	}
	if !s.Round {
		return byte(min(age, s.Colors-1))
	}
	const shades = 3
	radius := float64(side) / 2
	cover := radius + 0.5 - math.Hypot(float64(u)+0.5-radius, float64(v)+0.5-radius)
	shade := min(int(math.Round(shades*cover)), shades)
	if shade <= 0 {
		return 0
	}
	return byte((min(age, (s.Colors-1)/shades)-1)*shades + shade)
}
