package age

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

func TestARowIsStampedAndShadedAsCellByCell(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	shades := func(n int) []uint8 {
		list := make([]uint8, n)
		for i := range list {
			list[i] = uint8(1 + random.IntN(255))
		}
		return list
	}
	for range 2000 {
		// Some tables are too long for the kernel, and some just fit.
		live := shades(1 + random.IntN(255))
		dead := append(shades([]int{0, random.IntN(40), 255 - len(live)}[random.IntN(3)]), 0)
		table, now := newTable(Shades{Live: live, Dead: dead}), uint16(random.Uint32())
		r := row{live: random.Uint64(), recent: random.Uint64(), changed: new(stamps)}
		for x := range r.changed {
			r.changed[x] = now - uint16(random.IntN(1<<random.IntN(17)))
		}
		times, change := *r.changed, random.Uint64()&random.Uint64()
		r.changed.stamp(change, now)

		from, to := 0, cells.Side
		if random.IntN(2) == 0 {
			from = random.IntN(cells.Side)
			to = from + 1 + random.IntN(cells.Side-from)
		}
		want, wantDone := make([]uint8, to-from+2), uint64(0)
		for x := range times {
			if change>>x&1 != 0 {
				times[x] = now
			}
			if x < from || x >= to {
				continue
			}
			list := [][]uint8{dead, live}[r.live>>x&1]
			since := len(list) - 1
			if r.recent>>x&1 != 0 {
				if since = min(since, int(now-times[x])); since == len(list)-1 {
					wantDone |= 1 << x
				}
			}
			want[1+x-from] = list[since]
		}
		if *r.changed != times {
			t.Fatalf("stamps are\n%v, want\n%v", *r.changed, times)
		}
		got := make([]uint8, len(want))
		if done := table.shade(got, 1-from, r, cells.Columns(from, to), now); done != wantDone || !slices.Equal(got, want) {
			t.Fatalf("%d live and %d dead shades:\ngot  %x %v\nwant %x %v", len(live), len(dead), done, got, wantDone, want)
		}
	}
}
