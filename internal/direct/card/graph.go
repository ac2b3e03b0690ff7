package card

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/script"
)

// addGraphs gives each scene of a card its own, at the foot of the bar.
func (d *director) addGraphs(ctx context.Context, s *script.Script) error {
	size := marks.TypeFor(s.Size)
	box := image.Rect(0, s.Size.Y-marks.GraphHeight(size), s.Size.X, s.Size.Y)
	for i := range s.Scenes {
		_, lead := s.Scenes[i].Lead()
		g, err := marks.NewGraph(ctx, lead.Run, d.o.Limits, 0)
		if err != nil {
			return err
		}
		lead.Counter.Shown = true
		s.Scenes[i].Layers = append(s.Scenes[i].Layers, g.Layer(lead, marks.Plot{Box: box, Size: size, Palette: d.theme.palette, Counts: !d.o.Counter}))
	}
	return nil
}
