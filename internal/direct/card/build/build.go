// Package build makes the Life patterns that write, burn or carry a message.
//
// A message is some dots. Every construction is deterministic, and is run before it is returned.
package build

import (
	"context"
	"image"
	"image/color"
	"math"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
)

// MaxDots is the most in a message that is built from them. Evolving has no limit.
const MaxDots = 4000

// A Dot is one of a message's, at the top left cell of what stands for it.
type Dot struct {
	At    image.Point
	Color color.NRGBA
}

// Never is the end of a dot that stays.
const Never = math.MaxInt64

// A Construction is a pattern that shows some messages.
type Construction struct {
	// Seed is generation 0, and Colors has each of its cells.
	Seed   *cells.Set
	Colors map[image.Point]color.NRGBA
	// Lamps has, for each message, one in the middle of each dot, lit while that stands.
	Lamps [][]script.Lamp
	// Contact is the first generation in which, for Write, two gliders meet; for
	// Ignite, a block is hit. Spot is where the first block is then written.
	Contact int
	Spot    image.Point
	// Stands has, for Write, the first generation that shows each message alone, and
	// Gone the first without any of it. After the last comes the first again.
	Stands, Gone []int
	// Length is, for Ignite, the generation by which the show is over.
	Length int

	actors []actor // if all its cells are accounted for
}

func newConstruction() *Construction {
	return &Construction{Seed: new(cells.Set), Colors: map[image.Point]color.NRGBA{}}
}

func (c *Construction) add(points []image.Point, d image.Point, color color.NRGBA) {
	for _, p := range points {
		c.Seed.Add(p.Add(d))
		c.Colors[p.Add(d)] = color
	}
}

// standing returns a copy of a drawing for each dot.
func standing(dots []Dot, drawing string) *Construction {
	c, object := newConstruction(), points(drawing)
	for _, d := range dots {
		c.add(object, d.At, d.Color)
	}
	c.Lamps = [][]script.Lamp{lampsAt(dots, cells.Of(object...).Bounds().Size())}
	for i := range dots {
		c.Lamps[0][i].Lit = []script.Span{{On: -Never / 2, Off: Never}}
	}
	return c
}

func lampsAt(dots []Dot, object image.Point) []script.Lamp {
	lamps := make([]script.Lamp, len(dots))
	for i, d := range dots {
		lamps[i].At = script.PointAt(d.At).Plus(script.Point{X: float64(object.X) / 2, Y: float64(object.Y) / 2})
	}
	return lamps
}

// Standing returns a message as blocks, with nothing to write or burn them.
func Standing(dots []Dot) *Construction { return standing(dots, block) }

// blocksAt returns a block for each dot.
func blocksAt(dots []Dot) *cells.Set {
	s, object := new(cells.Set), points(block)
	for _, d := range dots {
		for _, p := range object {
			s.Add(d.At.Add(p))
		}
	}
	return s
}

func newWorld(seed *cells.Set) (engine.World, error) {
	return engine.New(&pattern.Pattern{Cells: cells.FieldOf(seed)}, engine.Limits{})
}

// evolve returns a seed's cells after some generations.
func evolve(ctx context.Context, seed *cells.Set, generations int) (*cells.Set, error) {
	world, err := newWorld(seed)
	if err != nil {
		return nil, err
	}
	if err := world.Advance(ctx, int64(generations)); err != nil {
		return nil, err
	}
	return &world.Field().Live, nil
}
