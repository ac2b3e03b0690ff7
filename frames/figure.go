package frames

import (
	"cmp"
	"context"
	"image"
	"strings"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/figure"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/seeds"
)

// A Label points at some cells. It finds its own place, clear of the action and of
// other labels. In a loop it speaks of the first period, and comes back in each.
type Label struct {
	Text string
	// At is the cell that its arrow points at. With a Size, it is the top left of
	// some cells, and the arrow points at their outline.
	At, Size image.Point
	// From and To are the first and last generations in which it shows; a To of 0 is no end.
	From, To int64
	// It moves by Shift every Period generations, and is at At in generation From.
	Shift  image.Point
	Period int
}

// A Strip says whether the frames stand side by side in one still.
type Strip int

// The kinds of strip. The zero value is none.
const (
	// StripNumbered parts the frames, and writes its generation under each.
	StripNumbered = Strip(option.NumberedStrip)
	// StripBare has tiles of one size and nothing else, as a sprite sheet does.
	StripBare = Strip(option.BareStrip)
)

// A Panel is one of several worlds that a clip shows side by side.
type Panel struct {
	Seed *seeds.Seed
	// Options has its view and its look: the fields from Cell to Rulers, and Font. Its others
	// are not read.
	Options Options
}

// PlanPanels directs a clip of up to 64 panels, in step and at one size of cell. It
// loops if they all do. o has the time, the Size, the Columns, the output, and the background,
// titles and logo of the whole, and its Caption goes below them all. A Frame tells of the first panel.
func PlanPanels(ctx context.Context, panels []Panel, o Options) (*Clip, error) {
	if len(panels) > 0 {
		o.Palette = panels[0].Options.Palette
	}
	return o.plan(ctx, nil, func() (direct.Director, error) { return o.panelsDirector(ctx, panels) })
}

func (o Options) panelsDirector(ctx context.Context, panels []Panel) (direct.Director, error) {
	const most = 64
	if len(panels) == 0 || len(panels) > most {
		return nil, fault.Errorf("panel", "must be given from 1 to %d times", most)
	}
	whole, all := o, make([]figure.World, len(panels))
	for i, p := range panels {
		own := whole.withViewOf(p.Options)
		if err := cmp.Or(own.Check(), fault.If((own.Camera == CameraReveal) != (o.Camera == CameraReveal), "camera", "reveal is for all panels or none")); err != nil {
			return nil, err
		}
		if p.Seed == nil {
			return nil, errNoSeed
		}
		all[i] = figure.World{Seed: patternOf(p.Seed), Options: own.clip()}
	}
	whole.Palette = panels[0].Options.Palette
	return whole.decorated(ctx, true, func(adapt func(*option.Clip)) (direct.Director, error) {
		settled := whole.clip()
		adapt(&settled)
		for i := range all {
			adapt(&all[i].Options)
		}
		return figure.New(ctx, all, settled)
	})
}

func (o Options) checkFigure() error {
	const mostLabels, longest, fastest = 100, 200, 1 << 20
	if len(o.Labels) > mostLabels {
		return fault.Errorf("label", "may be given %d times", mostLabels)
	}
	for _, l := range o.Labels {
		switch n := utf8.RuneCountInString(strings.TrimSpace(l.Text)); {
		case n == 0 || n > longest:
			return fault.Errorf("label", "needs a text of 1 to %d characters", longest)
		case !isView(image.Rectangle{l.At, l.At.Add(cmp.Or(l.Size, image.Pt(1, 1)))}):
			return fault.Errorf("label", "%q must point at one cell or more, within 10^18 cells of 0,0", l.Text)
		case l.From < 0 || l.From > survey.MaxSkip || l.To != 0 && l.To < l.From:
			return fault.Errorf("label", "%q must last from one generation to a later one, up to 10^15", l.Text)
		case l.Shift != image.Point{} && (l.Period < 1 || l.Period > fastest || !l.Shift.In(image.Rect(-l.Period, -l.Period, l.Period+1, l.Period+1))):
			return fault.Errorf("label", "%q may move a cell a generation at most, with a period of up to 2^20", l.Text)
		}
	}
	heat := o.ColorBy == ColorByHeat
	const instead = "has no meaning with --color-by fate or heat, which show no ages"
	return cmp.Or(
		fault.Range("strip", o.Strip, 0, StripBare),
		fault.Range("columns", o.Columns, 0, figure.MaxTiles),
		fault.If(heat && (o.Reverse || o.Bounce), "color-by", "heat builds up as time goes on, so it cannot go with --reverse or --bounce"),
		fault.If((heat || o.ColorBy == ColorByFate) && o.MaxAge > 0, "max-age", instead),
		fault.If((heat || o.ColorBy == ColorByFate) && o.AgeScale != nil, "age-scale", instead),
		fault.If((heat || o.ColorBy == ColorByFate) && option.Or(o.Trail, 0) > 0, "trail", instead),
	)
}
