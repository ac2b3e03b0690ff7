package frames

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/liferender/liferender/internal/age"
	"github.com/liferender/liferender/internal/camera"
	"github.com/liferender/liferender/internal/patfile"
)

// writePattern writes the whole world at the generation of the last frame.
func (c *Clip) writePattern(ctx context.Context, w io.Writer, f Format) error {
	p := *c.seed
	if c.end() > 0 {
		p.Generation += c.end()
		world := c.early.Clone()
		if err := world.Advance(ctx, p.Generation-world.Generation()); err != nil {
			return err
		}
		p.Cells = world.Field()
		p.Box = p.Cells.Bounds()
	}
	return patfile.Write(w, &p, formats[f].pattern)
}

func (c *Clip) checkText() error {
	const side, area = 1 << 16, 1 << 24
	if size := c.subject.Size(); size.X > side || size.Y > side || size.X*size.Y > area {
		return fmt.Errorf("a view of %dx%d cells is too large for text; choose a part with --view", size.X, size.Y)
	}
	return nil
}

// writeText writes the subject of each take as rows of space and *, with an
// empty line between takes.
func (c *Clip) writeText(ctx context.Context, w io.Writer) error {
	aim := c.aim(camera.View{Anchor: c.subject.Min.Add(c.drift), Dot: 1, Span: 1})
	reel := c.newReel(age.Shades{Live: []uint8{1}, Dead: []uint8{0}}, func(take int) age.Window {
		view := aim(float64(take))
		return view.Window(view.Cells(c.subject.Size()))
	})
	var text []byte
	for shot := range c.line.Shots() {
		if shot.Mix > 0 {
			continue
		}
		snapshot, err := reel.Take(ctx, shot.From)
		if err != nil {
			return err
		}
		for row := range slices.Chunk(snapshot.Shades, snapshot.Cols) {
			for _, shade := range row {
				text = append(text, " *"[shade])
			}
			text = append(text, '\n')
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		text = append(text[:0], '\n')
	}
	return nil
}
