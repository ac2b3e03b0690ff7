package player

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

// A memory is what an endless show keeps from one size of window to the next,
// so that a resize neither looks ahead nor runs from the seed again.
type memory struct {
	trial atomic.Pointer[frames.Info]
	mark  atomic.Pointer[mark]
}

// A mark is the world at some generation, counted from the seed.
type mark struct {
	world      *seeds.Seed
	generation int64
}

// markStride is the fewest generations that are worth a new mark.
const markStride = 256

// markLead returns how far a mark must lie behind a frame for its colours to be exact.
func markLead(o frames.Options) int64 {
	const usual = 256 // over the default age and trail, and any rule's dying states
	return int64(usual + o.MaxAge + *cmp.Or(o.Trail, new(0)))
}

// trail moves the mark to each generation that comes, until there are no more.
func (m *memory) trail(ctx context.Context, generations <-chan int64) {
	for generation := range generations {
		old := m.mark.Load()
		if generation < old.generation+markStride {
			continue
		}
		// After an error the older mark still serves.
		if world, err := old.world.Advanced(ctx, generation-old.generation); err == nil {
			m.mark.CompareAndSwap(old, &mark{world, generation})
		}
	}
}
