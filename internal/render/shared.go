package render

import (
	"context"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/render/pipeline"
)

// Shared is the work that the cards of a set have in common, when all that moves on
// them is the same. They have one palette, and their GIFs differ in the first frame alone.
// The first renderer that has it fills it in, and must Prepare before others start.
type Shared struct {
	claimed bool
	palette []color.NRGBA
	// later has the GIF's compressed frames, from the second on, once it is whole.
	later []compressed
	whole bool
}

type compressed struct {
	data  []byte
	ticks int
}

// A recorder keeps the frames that go to a writer, unless they are too many to hold.
type recorder struct {
	codec.Writer
	frames []compressed
	size   int
}

const mostRecorded = 64 << 20

func (r *recorder) WriteFrame(data []byte, ticks int) error {
	if r.size += len(data); r.size <= mostRecorded {
		r.frames = append(r.frames, compressed{slices.Clone(data), ticks})
	}
	return r.Writer.WriteFrame(data, ticks)
}

// runShared runs a job whose one sink is a GIF. It records that, or if there is a record, makes only its first frame.
func (r *Renderer) runShared(ctx context.Context, job *pipeline.Job[reading], shared *Shared) error {
	sink := &job.Sinks[0]
	if !shared.whole {
		record := &recorder{Writer: sink.Writer}
		sink.Writer = record
		err := job.Run(ctx)
		if r.leads && err == nil && record.size <= mostRecorded {
			shared.later, shared.whole = record.frames[1:], true
		}
		return err
	}
	total, progress := sink.To, sink.Progress
	for _, f := range shared.later {
		sink.To -= f.ticks
	}
	job.Workers, job.Progress, sink.Progress = 1, nil, nil
	err := job.Run(ctx)
	for i := 0; i < len(shared.later) && err == nil; i++ {
		err = sink.Writer.WriteFrame(shared.later[i].data, shared.later[i].ticks)
	}
	Progress(progress).Tell(total, total)
	return err
}
