package tiles

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// It takes this much work, and this many jobs, to pay for a goroutine.
	workPerWorker, jobsPerWorker = 256, 2 * batchSize
	// batchSize is how many jobs a goroutine claims at once.
	batchSize = 32
	// patience is how long a goroutine spins before it gives up its core. It
	// spans the scheduling between two steps of a world of middling size.
	patience = 40 * time.Microsecond
)

// A crew shares the jobs of a step between the goroutine that called Step,
// the leader, and some assistants.
//
// A step can be over in less time than it takes to wake a thread, and the cores
// may be busy with other work. So the leader never waits for an assistant to
// turn up, only for batches already claimed, and an assistant that finds
// nothing to do soon exits. The leader claims from the front and assistants
// from the back, so that tiles tend to stay in one core's cache.
type crew struct {
	unclaimed  atomic.Uint64 // a range of batches: its start<<32 | its end
	unfinished atomic.Int64  // batches
	assistants atomic.Int64
	done       chan struct{} // signalled if an assistant finishes last
	assist     func()        // World.assist, bound once, so that go allocates nothing
	size       int64         // the most goroutines, with the leader
}

// computeInParallel computes the awake tiles on at most useful goroutines.
func (w *World) computeInParallel(useful int64) {
	c := &w.crew
	if c.done == nil {
		c.done, c.assist, c.size = make(chan struct{}, 1), w.assist, int64(w.config.Workers)
		if c.size <= 0 {
			c.size = int64(runtime.GOMAXPROCS(0))
		}
	}
	batches := int64(len(w.awake)+batchSize-1) / batchSize
	c.unfinished.Store(batches + 1) // the extra one is the leader's leaving
	c.unclaimed.Store(uint64(batches))
	for range min(c.size, useful) - 1 - c.assistants.Load() {
		c.assistants.Add(1)
		go c.assist()
	}
	if c.unfinished.Add(-1-w.computeBatches(true)) > 0 {
		spinUntil(func() bool { return c.unfinished.Load() == 0 })
		<-c.done
	}
}

func (w *World) assist() {
	c := &w.crew
	defer c.assistants.Add(-1)
	for spinUntil(c.hasBatches) {
		if n := w.computeBatches(false); n > 0 && c.unfinished.Add(-n) == 0 {
			c.done <- struct{}{}
		}
	}
}

// computeBatches computes batches until none is left, and returns how many.
// An assistant may touch the world only while it holds a claim.
func (w *World) computeBatches(front bool) (n int64) {
	for ; ; n++ {
		batch, ok := w.crew.claim(front)
		if !ok {
			return n
		}
		jobs := w.awake[batch*batchSize:]
		w.compute(jobs[:min(batchSize, len(jobs))])
	}
}

func (c *crew) hasBatches() bool {
	span := c.unclaimed.Load()
	return uint32(span>>32) < uint32(span)
}

func (c *crew) claim(front bool) (batch int, ok bool) {
	for {
		span := c.unclaimed.Load()
		start, end := int(span>>32), int(uint32(span))
		switch {
		case start == end:
			return 0, false
		case front && c.unclaimed.CompareAndSwap(span, span+1<<32):
			return start, true
		case !front && c.unclaimed.CompareAndSwap(span, span-1):
			return end - 1, true
		}
	}
}

// spinUntil reports whether ready came true before patience ran out.
func spinUntil(ready func() bool) bool {
	for start := time.Now(); !ready(); {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}
