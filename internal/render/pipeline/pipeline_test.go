package pipeline

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
)

const frames = 60

// newJob has a row of cells in which frame k lights cell k, and lasts 1 + k%3 ticks.
func newJob(workers int, sinks ...Sink) *Job[int] {
	return &Job[int]{
		Size: image.Pt(frames, 1), Sinks: sinks, Workers: workers,
		Frames: func(yield func(script.Frame) bool) {
			for k := 0; k < frames && yield(script.Frame{Scene: k, Ticks: 1 + k%3}); k++ {
			}
		},
		Read: func(_ context.Context, f script.Frame, lit *int) error {
			*lit = f.Scene
			return nil
		},
		NewPainter: func() func(*int, *raster.Image, *raster.Image) error {
			return func(lit *int, indexed, _ *raster.Image) error {
				indexed.Reset(frames, 1, raster.Indexed)
				clear(indexed.AddRow())
				indexed.Row(0)[*lit] = 1
				return nil
			}
		},
	}
}

// A teller compresses a picture to the cells that it and the one before light.
type teller struct{}

func (teller) Compress(dst []byte, prev, cur *raster.Image) []byte {
	before, now := -1, slices.Index(cur.Row(0), 1)
	if prev != nil {
		before = slices.Index(prev.Row(0), 1)
	}
	time.Sleep(time.Duration(now*7%5) * 100 * time.Microsecond) // so that workers overtake each other
	return fmt.Appendf(dst, "%d>%d", before, now)
}

type writerFunc func(data []byte, ticks int) error

func (f writerFunc) WriteFrame(data []byte, ticks int) error { return f(data, ticks) }
func (writerFunc) Close() error                              { return nil }

func newSink(from, to int, write writerFunc) Sink {
	return Sink{Depth: raster.Indexed, NewCompressor: func() codec.Compressor { return teller{} }, Writer: write, From: from, To: to}
}

func logTo(log *[]string) writerFunc {
	return func(data []byte, ticks int) error {
		*log = append(*log, fmt.Sprintf("%s x%d", data, ticks))
		return nil
	}
}

func TestWorkersWriteInOrderAgainstTheFrameBefore(t *testing.T) {
	var want []string
	for k := range frames {
		want = append(want, fmt.Sprintf("%d>%d x%d", k-1, k, 1+k%3))
	}
	for _, workers := range []int{1, 2, 7} {
		var whole, slice []string
		var told [][2]int
		part := newSink(4, 8, logTo(&slice))
		part.Progress = func(done, total int) { told = append(told, [2]int{done, total}) }
		if err := newJob(workers, newSink(0, 2*frames, logTo(&whole)), part).Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(whole, want) {
			t.Errorf("%d workers wrote %q", workers, whole)
		}
		// Shot 2 has ticks 3 to 5, and frame 4 has 7 and 8.
		if !slices.Equal(slice, []string{"-1>2 x2", "2>3 x1", "3>4 x1"}) || !slices.Equal(told, [][2]int{{2, 4}, {3, 4}, {4, 4}}) {
			t.Errorf("%d workers wrote the slice %q, and told of %v", workers, slice, told)
		}
	}
}

func TestWorkersStopAtTheFirstErrorAndNeverRunFarAhead(t *testing.T) {
	failure, written := errors.New("full"), 0
	job := newJob(2, newSink(0, 2*frames, func([]byte, int) error {
		if written++; written < 10 {
			return nil
		}
		time.Sleep(20 * time.Millisecond) // time for the rest to run ahead if it could
		return failure
	}))
	var exposed atomic.Int32
	expose := job.Read
	job.Read = func(ctx context.Context, frame script.Frame, f *int) error {
		exposed.Add(1)
		return expose(ctx, frame, f)
	}
	if err := job.Run(t.Context()); !errors.Is(err, failure) || written != 10 || int(exposed.Load()) > 10+Slots(2, job.Size) {
		t.Errorf("got %v after %d writes and %d frames", err, written, exposed.Load())
	}

	job = newJob(2, newSink(0, 2*frames, logTo(new([]string))))
	job.Read = func(context.Context, script.Frame, *int) error { return failure }
	if err := job.Run(t.Context()); !errors.Is(err, failure) {
		t.Errorf("got %v from a frame that fails", err)
	}
}
