package pipeline

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

const shots = 60

// newJob has a row of cells in which shot k lights cell k, and lasts 1 + k%3 ticks.
func newJob(workers int, sinks ...Sink) *Job {
	kit := paint.NewKit(script.Look{Coloring: script.Coloring{MaxAge: 1}, Stage: image.Pt(shots, 1), Cell: 1})
	return &Job{
		Canvas: paint.NewCanvas(image.Pt(shots, 1), []paint.Stage{{Kit: kit}}, color.NRGBA{}, false, nil), Sinks: sinks, Workers: workers,
		Shots: func(yield func(timeline.Shot) bool) {
			for k := 0; k < shots && yield(timeline.Shot{From: k, To: k, Ticks: 1 + k%3}); k++ {
			}
		},
		Expose: func(_ context.Context, shot timeline.Shot, scene *paint.Scene) error {
			f := &scene.Frames[0]
			f.From.View = camera.View{Pixels: 1, Bin: 1}
			f.From.Snapshot.Window = camera.Window{Origin: image.Pt(shot.From, 0), Cols: 1, Rows: 1, Bin: 1}
			f.From.Snapshot.Shades = kit.Shades().Live
			return nil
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
	for k := range shots {
		want = append(want, fmt.Sprintf("%d>%d x%d", k-1, k, 1+k%3))
	}
	for _, workers := range []int{1, 2, 7} {
		var whole, slice []string
		var told [][2]int
		part := newSink(4, 8, logTo(&slice))
		part.Progress = func(done, total int) { told = append(told, [2]int{done, total}) }
		if err := newJob(workers, newSink(0, 2*shots, logTo(&whole)), part).Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(whole, want) {
			t.Errorf("%d workers wrote %q", workers, whole)
		}
		// Shot 2 has ticks 3 to 5, and shot 4 has 7 and 8.
		if !slices.Equal(slice, []string{"-1>2 x2", "2>3 x1", "3>4 x1"}) || !slices.Equal(told, [][2]int{{2, 4}, {3, 4}, {4, 4}}) {
			t.Errorf("%d workers wrote the slice %q, and told of %v", workers, slice, told)
		}
	}
}

func TestWorkersStopAtTheFirstErrorAndNeverRunFarAhead(t *testing.T) {
	failure, written := errors.New("full"), 0
	job := newJob(2, newSink(0, 2*shots, func([]byte, int) error {
		if written++; written < 10 {
			return nil
		}
		time.Sleep(20 * time.Millisecond) // time for the rest to run ahead if it could
		return failure
	}))
	var exposed atomic.Int32
	expose := job.Expose
	job.Expose = func(ctx context.Context, shot timeline.Shot, f *paint.Scene) error {
		exposed.Add(1)
		return expose(ctx, shot, f)
	}
	if err := job.Run(t.Context()); !errors.Is(err, failure) || written != 10 || int(exposed.Load()) > 10+Slots(2, job.Canvas.Size()) {
		t.Errorf("got %v after %d writes and %d frames", err, written, exposed.Load())
	}

	job = newJob(2, newSink(0, 2*shots, logTo(new([]string))))
	job.Expose = func(context.Context, timeline.Shot, *paint.Scene) error { return failure }
	if err := job.Run(t.Context()); !errors.Is(err, failure) {
		t.Errorf("got %v from a frame that fails", err)
	}
}
