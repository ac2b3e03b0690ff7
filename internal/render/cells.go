package render

import (
	"context"
	"image"
	"iter"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/reel"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/source/patfile"
)

// writePattern writes the whole world at the generation of the last frame.
func writePattern(ctx context.Context, s *script.Run, out Output) error {
	p := s.Seed
	if s.End() > 0 {
		world, err := engine.Later(ctx, s.World, p.Generation+s.End()-s.World.Generation())
		if err != nil {
			return err
		}
		p = engine.Pattern(world, p)
	}
	if err := patfile.WriteWithin(out.Writer, p, out.Format.PatternFormat(), engine.Budget(s.World).Limit()); err != nil {
		return err
	}
	out.Progress.Tell(1, 1)
	return nil
}

func checkText(size image.Point) error {
	const side, area = 1 << 16, 1 << 24
	if size.X > side || size.Y > side || size.X*size.Y > area {
		return (fault.Usage | fault.TooLarge).Errorf("", "a view of %dx%d cells is too large for text; choose a part with --view", size.X, size.Y)
	}
	return nil
}

// writeText writes the subject of each take as rows of space and *, with an
// empty line between takes.
func writeText(ctx context.Context, whole *script.Script, out Output) error {
	s := whole.Lead()
	takes := reel.New(reel.RunOf(s, age.Shades{Live: []uint8{1}, Dead: []uint8{0}}, func(take int) camera.Window {
		r := s.Subject(take)
		return camera.Window{Origin: r.Min, Cols: r.Dx(), Rows: r.Dy(), Bin: 1}
	}))
	var text []byte
	for f, take := range textTakes(whole) {
		if take >= 0 {
			snapshot, err := takes.Take(ctx, take)
			if err != nil {
				return err
			}
			for row := range slices.Chunk(snapshot.Shades, snapshot.Cols) {
				for _, shade := range row {
					text = append(text, " *"[shade])
				}
				text = append(text, '\n')
			}
			if _, err := out.Writer.Write(text); err != nil {
				return err
			}
			text = append(text[:0], '\n')
		}
		out.Progress.Tell(f.Tick+f.Ticks, whole.Ticks())
	}
	return nil
}

// textTakes yields each frame of s with the take that text has for it, or -1 for none.
func textTakes(s *script.Script) iter.Seq2[script.Frame, int] {
	return func(yield func(script.Frame, int) bool) {
		last := int64(-1)
		for f := range s.Frames() {
			i, lead := s.Scenes[f.Scene].Lead()
			entry, take := f.Cues[i].Entry, -1
			// A camera or another layer may move while a generation stays.
			if g := lead.Generation(entry.From); entry.Mix == 0 && (g != last || lead.Timeline.Listed == nil && len(f.Cues) == 1) {
				last, take = g, entry.From
			}
			if !yield(f, take) {
				return
			}
		}
	}
}

// TextFrames returns how many generations s has as text.
func TextFrames(s *script.Script) (n int) {
	for _, take := range textTakes(s) {
		n += min(take+1, 1)
	}
	return n
}
