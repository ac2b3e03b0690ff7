// Package build makes the Life patterns that write, burn or carry a message.
//
// A message is some dots. Every construction is deterministic, and one that was searched for is run before it is returned.
package build

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"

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
	// Contact is, for Write, the first generation in which two gliders meet, and Spot where they leave a block.
	Contact int
	Spot    image.Point
	// Stands has, for Write, the first generation that shows each message alone, and
	// Gone the first without any of it. After the last comes the first again.
	Stands, Gone []int
	// Length is, for Ignite and Liveliest, the generation by which the show is over.
	Length int

	// In a message that stands, each of the dots has a copy of the object.
	dots   []Dot
	object []image.Point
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
	c := newConstruction()
	c.dots, c.object = dots, points(drawing)
	for _, d := range dots {
		c.add(c.object, d.At, d.Color)
	}
	c.Lamps = [][]script.Lamp{lampsAt(dots, cells.Picture(drawing).Bounds().Size())}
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

// Evolving returns the dots as cells. Their lamps stay lit until PutOut.
func Evolving(dots []Dot) *Construction { return standing(dots, "O") }

const (
	// BannerPeriod is that of its spaceships.
	BannerPeriod = 4
	// BannerPitch is the least at which a spaceship can follow another.
	BannerPitch = 7
)

// BannerShift is how far a banner moves in a period.
var BannerShift = image.Pt(-2, 0)

// Banner returns a spaceship for each dot, all flying left in formation.
func Banner(dots []Dot) *Construction { return standing(dots, spaceship) }

// PutOut runs a copy of w, which holds the seed of a message that stands, and ends the lamp of each dot
// when any of its cells first dies. It returns the generation in which the last goes out, or Never.
func (c *Construction) PutOut(ctx context.Context, w engine.World) (last int64, err error) {
	const longest = 2000 // generations
	w, lit := w.Clone(), len(c.dots)
	for g := int64(1); g <= longest; g++ {
		if err := w.Advance(ctx, 1); err != nil {
			return 0, err
		}
		live := &w.Field().Live
		for i, d := range c.dots {
			if span := &c.Lamps[0][i].Lit[0]; span.Off == Never && !isWhole(live, c.object, d.At) {
				span.Off, lit = g, lit-1
			}
		}
		if lit == 0 {
			return g, nil
		}
	}
	return Never, nil
}

// isWhole reports whether all the cells of an object live, with its top left at a point.
func isWhole(live *cells.Set, object []image.Point, at image.Point) bool {
	return !slices.ContainsFunc(object, func(p image.Point) bool { return !live.Has(p.Add(at)) })
}

// blocksAt returns a block for each dot.
func blocksAt(dots []Dot) *cells.Set { return Standing(dots).Seed }

func newWorld(seed *cells.Set) (engine.World, error) {
	return engine.New(&pattern.Pattern{Cells: cells.FieldOf(seed)}, engine.Limits{})
}
