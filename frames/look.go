package frames

import (
	"image"
	"iter"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/palette"
)

// A Look is how a clip's cells are drawn, whether that was given or chosen.
type Look struct {
	Palette palette.Palette
	Trail   int
	Glow    float64
}

// Look returns that of the first cells in c.
func (c *Clip) Look() Look {
	if !c.empty() {
		for _, scene := range c.planned.Script.Scenes {
			if _, life := scene.Lead(); life != nil {
				return Look{life.Look.Palette, life.Look.Trail, life.Look.Glow}
			}
		}
	}
	return Look{}
}

// A Writing is a line of a label, a caption or a ruler, and the pixels that it covers.
type Writing struct {
	Text string
	Box  image.Rectangle
}

// Writings yields those of each picture of [Clip.Views], and paints nothing.
func (c *Clip) Writings() iter.Seq[[]Writing] {
	return func(yield func([]Writing) bool) {
		if c.empty() {
			return
		}
		s, widths := c.planned.Script, map[string]float64{}
		for f := range s.Frames() {
			var all []Writing
			for i, layer := range s.Scenes[f.Scene].Layers {
				if marks, ok := layer.Content.(*script.Marks); ok && marks.Of != nil && len(marks.Texts) > 0 {
					entry := f.Cues[i].Entry
					for _, m := range marks.Draw(script.Facts{Generation: marks.Of.GenerationOf(entry), View: marks.Of.ViewOf(entry)}) {
						if m.Kind == script.TextMark {
							if widths[m.Text] == 0 {
								widths[m.Text], _ = font.LabelWidth(m.Text, m.Font, m.Size) // it was set when the clip was planned
							}
							width := widths[m.Text]
							box := image.Rect(0, 0, int(width), int(m.Size)).Add(image.Pt(int(m.From.X-m.Anchor*width), int(m.From.Y-m.Size/2)))
							all = append(all, Writing{m.Text, box.Add(layer.Box.Min)})
						}
					}
				}
			}
			if !yield(all) {
				return
			}
		}
	}
}
