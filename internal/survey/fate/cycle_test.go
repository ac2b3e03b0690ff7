package fate

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
)

func TestDifferenceFindsATileThatDiffers(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	point := func() image.Point { return image.Pt(random.IntN(300)-150, random.IntN(300)-150) }
	for round := range 300 {
		a, shift, r := new(cells.Set), point(), image.Rectangle{point(), point()}.Canon()
		for range 40 {
			a.Add(point())
		}
		b := a.Moved(shift)
		for range random.IntN(8) {
			if random.IntN(2) == 0 {
				a.Add(point())
			} else {
				b.Add(point().Add(shift))
			}
		}
		same := func(r image.Rectangle) bool { return a.Cropped(r).Equal(b.Moved(shift.Mul(-1)).Cropped(r)) }
		world := func(s *cells.Set) engine.World {
			return later(t, &pattern.Pattern{Cells: cells.FieldOf(s)}, []engine.Choice{engine.OnTiles, engine.OnHash}[round%2], 0)
		}
		part := difference(world(a), world(b), r, shift)
		if part.Empty() != same(r) || !part.Empty() && (same(part) || !part.In(r) || max(part.Dx(), part.Dy()) > cells.Side) {
			t.Fatalf("round %d: in %v, moved by %v, got %v; the cells are the same: %v", round, r, shift, part, same(r))
		}
	}
}
