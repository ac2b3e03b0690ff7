package card

import (
	"context"

	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/script"
)

// addGraphs gives each scene of a card its own, at the foot of the bar.
func (d *director) addGraphs(ctx context.Context, s *script.Script) error {
	plot := marks.InBar(s.Size, marks.TypeFor(s.Size), d.theme.palette, d.o.Counter)
	for i := range s.Scenes {
		_, lead := s.Scenes[i].Lead()
		g, err := marks.NewGraph(ctx, lead.Run, d.o.Limits, 0)
		if err != nil {
			return err
		}
		lead.Counter.Shown = true
		s.Scenes[i].Layers = append(s.Scenes[i].Layers, g.Layer(lead, plot))
	}
	return nil
}
