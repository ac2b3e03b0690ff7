package render

import (
	"context"
	"slices"

	"github.com/liferender/liferender/internal/engine/lineage"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A panel is what all passes over one world share. The tiles of a strip have the same.
type panel struct {
	script  *script.Script
	kit     *paint.Kit
	lineage *lineage.Run // nil unless inherited colours must be followed
}

func newPanel(s *script.Script, hardEdges bool, maxMemory int64) *panel {
	look := s.Look
	look.HardEdges = hardEdges
	p := &panel{script: s, kit: paint.NewKit(look)}
	if look.Lineage != nil && look.Lineage.Known == nil && look.Lineage.States == nil {
		p.lineage = &lineage.Run{Seed: s.Seed, First: look.Lineage.First, Remember: look.Dying + look.Trail, MaxMemory: maxMemory}
	}
	return p
}

// learn paints a few frames, and returns a kit that suits them and has some colours to spare.
func (p *panel) learn(ctx context.Context, spare int) (*paint.Kit, error) {
	const samples = 6
	s := p.script
	var shots []timeline.Shot
	index := 0
	for shot := range s.Timeline.Shots() {
		// With blends alone, the other frames have their colours already.
		if index >= len(shots)*s.Shots/samples && (shot.Mix > 0 || !p.kit.Inked()) {
			shots = append(shots, shot)
		}
		if index++; len(shots) == samples {
			break
		}
	}
	opening := timeline.Shot{From: -1}
	if len(shots) > 0 {
		opening = shots[0]
	}
	// The world runs forwards most quickly.
	slices.SortStableFunc(shots, func(a, b timeline.Shot) int { return a.From - b.From })

	sampler, painter, frame := p.newSampler(false), p.kit.NewPainter(), paint.NewFrame()
	census := p.kit.NewCensus()
	var picture raster.Image
	for _, shot := range shots {
		if err := sampler.expose(ctx, shot, &frame); err != nil {
			return nil, err
		}
		if shot == opening && sampler.tints != nil {
			sampler.tints.Mark()
		}
		painter.Paint(frame, nil, &picture)
		census.Add(&picture)
	}
	return p.kit.Learned(census, spare), nil
}
