package figure

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/life"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// stripEntries returns one for each take that s shows, in their order, and where the
// camera goes its own way, one for each view of it. None is a blend.
func stripEntries(s *life.Draft) (all []timeline.Entry) {
	type shown struct {
		take int
		view camera.View
	}
	seen := map[shown]bool{}
	for _, entry := range s.Timeline.List() {
		this := shown{take: entry.From}
		if s.Timeline.Listed != nil {
			entry.To, entry.Mix, this.view = entry.From, 0, s.ViewOf(entry)
		}
		if entry.Mix == 0 && !seen[this] {
			seen[this], all = true, append(all, entry)
		}
	}
	return all
}

// A tile is a draft, or in a strip one entry of it.
type tile struct {
	*life.Draft
	only *timeline.Entry
}

// number returns the generation of a tile of a strip.
func (t tile) number() string {
	if t.Timeline.Loop {
		return strconv.FormatInt(t.Generation(t.only.From)-t.Generation(0), 10)
	}
	return strconv.FormatInt(t.Seed.Generation+t.Generation(t.only.From), 10)
}

// join returns the Script of the whole.
func (f *figure) join(drafts []*life.Draft, g grid) (*script.Script, error) {
	var tiles []tile
	var scene script.Scene
	for _, s := range drafts {
		g.tile = image.Pt(max(g.tile.X, s.Size().X), max(g.tile.Y, s.Size().Y))
		if f.o.Strip == option.NoStrip {
			tiles, scene.Ticks = append(tiles, tile{Draft: s}), max(scene.Ticks, s.Ticks)
			continue
		}
		for _, entry := range stripEntries(s) {
			tiles, scene.Ticks = append(tiles, tile{s, &entry}), 1
		}
	}
	first, canvas := drafts[0], image.Rectangle{Max: cmp.Or(f.o.Canvas(), g.size(len(tiles)))}
	page, own := first.Look.Palette.Background(), []script.Mark(nil)
	if mat := page; page.A != 0 && !first.Look.Clear {
		if g.gutter > 0 {
			mat = script.Over(page, script.Ink(page, matStrength))
		}
		scene.Layers = append(scene.Layers, script.Flat(mat, canvas))
	}
	for i, t := range tiles {
		r := g.place(i, len(tiles), canvas.Max)
		if scene.Layers = append(scene.Layers, t.Layers(r.Min, t.only)...); g.number > 0 {
			at := script.Point{X: float64(r.Min.X+r.Max.X) / 2, Y: float64(r.Max.Y) + float64(g.number)*0.55}
			own = append(own, script.Mark{Text: t.number(), From: at, Anchor: 0.5, Size: math.Round(float64(g.number) / 1.6), Color: script.Ink(page, 1)})
		}
	}
	if g.title.Height > 0 {
		title, err := g.title.Part(image.Rect(0, canvas.Max.Y-g.title.Height, canvas.Max.X, canvas.Max.Y), first.Look.Coloring)
		if err != nil {
			return nil, err
		}
		own = append(own, title(script.Facts{})...)
	}
	if own != nil {
		draw := func(script.Facts) []script.Mark { return own }
		scene.Layers = append(scene.Layers, script.Layer{Content: &script.Marks{Draw: draw, Page: page, Texts: []string{f.o.Caption}}, Box: canvas})
	}
	whole := first.Script()
	whole.Size, whole.Scenes, whole.Notes = canvas.Max, []script.Scene{scene}, nil
	for _, s := range drafts {
		for _, note := range s.Notes {
			if !slices.Contains(whole.Notes, note) {
				whole.Notes = append(whole.Notes, note)
			}
		}
	}
	if f.period > 0 && len(drafts) > 1 {
		whole.Summary = first.Describe(fmt.Sprintf("a perfect loop of period %d", f.period))
	}
	if f.o.Strip != option.NoStrip {
		whole.Summary = fmt.Sprintf("%d tiles of %dx%d; %s", len(tiles), g.tile.X, g.tile.Y, whole.Summary)
		whole.Loops, whole.Playback = false, script.Playback{Quality: whole.Playback.Quality}
	}
	return whole, direct.CheckCanvas("cell", whole.Size)
}
