package life

import (
	"context"
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/survey"
)

// steadied spreads some periods of a splice over the beats of p, slowly where much changes in
// view and quickly where little does. It also returns how the quietest second compares with the busiest.
func steadied(ctx context.Context, p pace.Plan, splice *engine.Splice, laps int, view image.Rectangle) (_ pace.Plan, evenness float64, err error) {
	const near, fewest, most = 3, 1.0 / 3, 6 // generations; and beats for each
	w, err := splice.World(ctx, splice.First)
	changes := make([]int, splice.Runs*splice.Between)
	for g := 0; g < len(changes) && err == nil; g++ {
		changes[g], err = survey.Change(ctx, w, view, 1)
	}
	if err != nil {
		return p, 0, err
	}
	beats, count := make([]float64, len(changes)), p.Line.Takes
	lay := func(scale float64) (sum float64) {
		for g := range beats {
			busy := 1.0
			for d := -near; d <= near; d++ {
				busy += float64(changes[whole.Mod(g+d, len(changes))])
			}
			// A longer step changes only a few more cells.
			beats[g] = min(max(min(scale*busy, scale*busy*scale*busy), fewest), most)
			if (g+splice.Offset)%splice.Between < splice.Wait { // the seed is to be seen
				beats[g] = max(beats[g], float64(count)/float64(laps*len(beats)))
			}
			sum += beats[g]
		}
		return sum * float64(laps)
	}
	each, ticks := lay(solve(lay, float64(count)))/float64(count), p.Line.Exactly
	p.Line.Stays = nil
	for beat, g, ends := 0, 0, beats[0]; beat < count; beat++ {
		for ; ends <= float64(beat)*each; ends += beats[g%len(beats)] {
			g++
		}
		if beat == 0 || int64(g) > p.Listed[len(p.Listed)-1] {
			p.Listed, p.Line.Stays = append(p.Listed, int64(g)), append(p.Line.Stays, 0)
		}
		p.Line.Stays[len(p.Listed)-1] += ticks*(beat+1)/count - ticks*beat/count
	}
	p.Listed, p.Line.Takes = append(p.Listed, int64(laps*len(beats))), len(p.Listed)

	// What changes at each tick is found by playing it.
	w, err = splice.World(ctx, splice.First)
	changes = changes[:0]
	for take := 0; take < p.Line.Takes && err == nil; take++ {
		changes = append(changes, make([]int, p.Line.Stays[take])...)
		changes[len(changes)-1], err = survey.Change(ctx, w, view, p.Listed[take+1]-p.Listed[take])
	}
	quietest, busiest := math.MaxInt, 1
	for tick := range changes {
		sum := 0
		for i := range int(math.Ceil(p.Rate.PerSecond())) {
			sum += changes[(tick+i)%len(changes)]
		}
		quietest, busiest = min(quietest, sum), max(busiest, sum)
	}
	return p, float64(quietest) / float64(busiest), err
}
