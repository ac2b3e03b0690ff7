// Package pipeline paints and compresses frames on many cores, and writes them
// in order.
//
// Frames travel in a fixed set of slots, so memory does not grow with the clip
// and nothing is allocated per frame:
//
//	free -> read (one goroutine) -> paint, compress (workers) -> write (in order) -> free
//
// A slot is freed only when the next frame is written, because that frame is
// compressed against it.
package pipeline

import (
	"context"
	"image"
	"iter"

	"golang.org/x/sync/errgroup"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
)

// A Sink is one output.
type Sink struct {
	Depth         raster.Depth
	NewCompressor func() codec.Compressor
	Writer        codec.Writer
	// ByRows is true if its compressor can read a lazy picture.
	ByRows bool
	// The sink takes the ticks from From up to, but without, To. From must be 0
	// if its frames depend on the ones before.
	From, To int
	// Progress, if set, is told how many of those are written, of how many.
	Progress func(done, total int)
}

// share returns how many of a frame's ticks the sink takes.
func (s *Sink) share(tick, ticks int) int { return min(tick+ticks, s.To) - max(tick, s.From) }

// write passes on the sink's share of a frame.
func (s *Sink) write(data []byte, tick, ticks int) error {
	share := s.share(tick, ticks)
	if share <= 0 {
		return nil
	}
	err := s.Writer.WriteFrame(data, share)
	if err == nil && s.Progress != nil {
		s.Progress(min(tick+ticks, s.To)-s.From, s.To-s.From)
	}
	return err
}

// A Job is one pass over a clip. A T is what the world says of one frame.
type Job[T any] struct {
	Size   image.Point
	Frames iter.Seq[script.Frame]
	// Read overwrites a T. It is called in order, on one goroutine.
	Read func(context.Context, script.Frame, *T) error
	// NewPainter returns what draws a T into each of two pictures that is not nil, for one worker.
	NewPainter func() func(from *T, indexed, trueColor *raster.Image) error
	Sinks      []Sink
	Workers    int
	// Progress, if set, is told how many ticks are written, of how many.
	Progress func(done, total int)
}

type slot[T any] struct {
	reading     T
	tick, ticks int
	prev        *slot[T]

	indexed raster.Image
	data    [][]byte // by sink
	// Each gets one signal a frame: painted for the next frame's worker, and
	// compressed for the writer.
	painted, compressed chan struct{}
}

// Slots returns how many frames of a size are in flight with so many workers:
// one for each, one being read and one kept for the next. Small frames get
// more, which evens out the quick and the slow.
func Slots(workers int, size image.Point) int {
	if size.X*size.Y > 4_000_000 {
		return workers + 2
	}
	return 2*workers + 2
}

// Run writes every frame to the sinks, and stops at the first error. It does
// not close their writers.
func (j *Job[T]) Run(ctx context.Context) error {
	slots := Slots(j.Workers, j.Size)
	free, work, order := make(chan *slot[T], slots), make(chan *slot[T], slots), make(chan *slot[T], slots)
	for range slots {
		free <- &slot[T]{
			data:    make([][]byte, len(j.Sinks)),
			painted: make(chan struct{}, 1), compressed: make(chan struct{}, 1),
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(work)
		defer close(order)
		return j.read(ctx, free, work, order)
	})
	for range j.Workers {
		group.Go(func() error { return j.work(ctx, work) })
	}
	group.Go(func() error { return j.write(ctx, order, free) })
	return group.Wait()
}

// ticks returns the first tick that any sink takes, and the one after the last.
func (j *Job[T]) ticks() (from, to int) {
	from = j.Sinks[0].From
	for _, s := range j.Sinks {
		from, to = min(from, s.From), max(to, s.To)
	}
	return from, to
}

func (j *Job[T]) read(ctx context.Context, free <-chan *slot[T], work, order chan<- *slot[T]) error {
	from, to := j.ticks()
	var prev *slot[T]
	next := 0
	for frame := range j.Frames {
		tick := next
		if next += frame.Ticks; next <= from {
			continue
		}
		if tick >= to {
			break
		}
		s, err := receive(ctx, free)
		if err != nil {
			return err
		}
		if err := j.Read(ctx, frame, &s.reading); err != nil {
			return err
		}
		s.tick, s.ticks, s.prev, prev = tick, frame.Ticks, prev, s
		work <- s // neither can block: each has room for every slot
		order <- s
	}
	return nil
}

func (j *Job[T]) work(ctx context.Context, work <-chan *slot[T]) error {
	var paint func(*T, *raster.Image, *raster.Image) error
	// No codec needs the frame before in true colour. One picture for each worker, and
	// not for each slot, is more likely to stay in the cache.
	trueColor := raster.Image{Lazy: len(j.Sinks) == 1 && j.Sinks[0].ByRows}
	compressors := make([]codec.Compressor, len(j.Sinks))
	for s := range work {
		if paint == nil { // a short clip leaves some workers idle
			paint = j.NewPainter()
		}
		if err := paint(&s.reading, j.wanted(s, raster.Indexed, &s.indexed), j.wanted(s, raster.TrueColor, &trueColor)); err != nil {
			return err
		}
		s.painted <- struct{}{}
		if s.prev != nil {
			// Work is taken in order, so that frame is already in other hands.
			if _, err := receive(ctx, s.prev.painted); err != nil {
				return err
			}
		}
		for i := range j.Sinks {
			sink := &j.Sinks[i]
			if sink.share(s.tick, s.ticks) <= 0 {
				continue
			}
			if compressors[i] == nil {
				compressors[i] = sink.NewCompressor()
			}
			var prev *raster.Image
			cur := &s.indexed
			if sink.Depth == raster.TrueColor {
				cur = &trueColor
			} else if s.tick > sink.From {
				prev = &s.prev.indexed
			}
			s.data[i] = compressors[i].Compress(s.data[i][:0], prev, cur)
		}
		s.compressed <- struct{}{}
	}
	return nil
}

// wanted returns m, or nil if no sink takes the slot's frame at its depth.
func (j *Job[T]) wanted(s *slot[T], depth raster.Depth, m *raster.Image) *raster.Image {
	for i := range j.Sinks {
		if sink := &j.Sinks[i]; sink.Depth == depth && sink.share(s.tick, s.ticks) > 0 {
			return m
		}
	}
	return nil
}

func (j *Job[T]) write(ctx context.Context, order <-chan *slot[T], free chan<- *slot[T]) error {
	from, to := j.ticks()
	for s := range order {
		if _, err := receive(ctx, s.compressed); err != nil {
			return err
		}
		for i := range j.Sinks {
			if err := j.Sinks[i].write(s.data[i], s.tick, s.ticks); err != nil {
				return err
			}
		}
		if j.Progress != nil {
			j.Progress(min(s.tick+s.ticks, to)-from, to-from)
		}
		if s.prev != nil {
			free <- s.prev
		}
	}
	return nil
}

func receive[T any](ctx context.Context, c <-chan T) (T, error) {
	select {
	case v := <-c:
		return v, ctx.Err()
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
