package engine

import (
	"errors"
	"math"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
)

// travel takes a glider towards a goal, and pretends that the work so far is that
// many times a power of the generations. It returns what was said on the way.
func travel(t *testing.T, goal int64, scale, power float64) (said []Forecast, work int64, err error) {
	ctx := WithForecasts(t.Context(), func(f Forecast) { said = append(said, f) })
	opened, _ := New(&pattern.Pattern{Cells: cells.FieldOf(cells.Picture(".O./..O/OOO"))}, Limits{Engine: OnHash})
	w := opened.(*world)
	Expect(w, goal)
	for err == nil && w.Generation() < goal {
		n := min(w.Generation()/8+1, goal-w.Generation())
		w.banked = int64(scale * math.Pow(float64(w.Generation()+n), power))
		err = w.Advance(ctx, n)
	}
	return said, w.Work(), err
}

func TestALongRunIsForecastOnceAndAHopelessOneRefused(t *testing.T) {
	const hour = 3600 * workASecond
	said, _, err := travel(t, hour/1000, 1000, 1)
	if err != nil || len(said) != 1 || said[0].String() != "running this pattern that far may take 59 minutes" {
		t.Errorf("an hour's run says %v, %v", said, err)
	}
	said, work, err := travel(t, 1000*hour/1000, 1000, 1)
	if !errors.Is(err, fault.ErrTooLarge) || len(said) != 1 || work > 3*firstRefusal || err.Error() != "running this pattern that far may take 41 days; ask for fewer generations" {
		t.Errorf("a run of 1000 hours says %v, and after %d work %v", said, work, err)
	}
	// Ever longer leaps end this in half a minute, though its start is slower still.
	if said, _, err := travel(t, 1e15, 1e5, 0.235); err != nil || len(said) > 0 {
		t.Errorf("a run that gathers speed says %v, %v", said, err)
	}
}
