package figure

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/life"
	"github.com/liferender/liferender/internal/direct/marks"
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
	for entry := range s.Timeline.Entries() {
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

// numbers returns those under the tiles of a strip. Where they would crowd, only some tiles have one.
func (g grid) numbers(tiles []tile, canvas image.Point, ink color.NRGBA) (all []script.Mark) {
	if g.number == 0 {
		return nil
	}
	digits := 0
	for _, t := range tiles {
		digits = max(digits, len(t.number()))
	}
	size := min(g.typeSize, float64(canvas.X)/(0.6*float64(digits)))
	every := int(math.Ceil(size * 0.6 * float64(digits+1) / float64(g.pitch().X)))
	for i, t := range tiles {
		if r, half := g.place(i, len(tiles), canvas), 0.29*size*float64(len(t.number())); i%g.columns%every == 0 {
			x := float64(r.Min.X+r.Max.X) / 2
			if inside := min(max(x, half), float64(canvas.X)-half); i%g.columns == 0 || inside == x {
				all = append(all, script.Mark{Text: t.number(), From: script.Point{X: inside, Y: float64(r.Max.Y) + float64(g.number)*0.55}, Anchor: 0.5, Size: size, Color: ink})
			}
		}
	}
	return all
}

// stripGraphs returns one below the tiles for each world that has one, with a dot for each of its frames.
func (f *figure) stripGraphs(drafts []*life.Draft, g grid, canvas image.Point) (all []script.Layer) {
	top := canvas.Y - g.title.Height - g.graphs
	for i, s := range drafts {
		if s.Graph == nil {
			continue
		}
		p := marks.Plot{Box: image.Rect(0, top, canvas.X, top+marks.GraphHeight(g.typeSize)), Size: g.typeSize, Mat: matStrength, Name: f.worlds[i].Options.Caption}
		if g.gutter == 0 {
			p.Mat = 0
		}
		p.Palette = s.Look.Palette.WithBackground(drafts[0].Look.Palette.Background())
		for _, entry := range stripEntries(s) {
			p.Dots = append(p.Dots, s.Generation(entry.From))
		}
		all, top = append(all, s.Graph.Layer(nil, p)), p.Box.Max.Y
	}
	return all
}

// frame returns a hairline along the inside of r.
func frame(r image.Rectangle, ink color.NRGBA) []script.Mark {
	in := r.Inset(1)
	return []script.Mark{
		script.Box(image.Rect(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), ink), script.Box(image.Rect(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y), ink),
		script.Box(image.Rect(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), ink), script.Box(image.Rect(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y), ink),
	}
}

// join returns the Script of the whole.
func (f *figure) join(drafts []*life.Draft, g grid) (*script.Script, error) {
	var tiles []tile
	var scene script.Scene
	var graphs []*marks.Graph
	for _, s := range drafts {
		if s.Graph != nil {
			graphs = append(graphs, s.Graph)
		}
		g.tile = image.Pt(max(g.tile.X, s.Size().X), max(g.tile.Y, s.Size().Y))
		if f.o.Strip == option.NoStrip {
			tiles, scene.Ticks = append(tiles, tile{Draft: s}), max(scene.Ticks, s.Ticks)
			continue
		}
		for _, entry := range stripEntries(s) {
			tiles, scene.Ticks = append(tiles, tile{s, &entry}), 1
		}
	}
	marks.ShareScale(graphs...)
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
		if scene.Layers = append(scene.Layers, t.Layers(r.Min, t.only)...); page.A == 0 && g.gutter > 0 {
			own = append(own, frame(r.Inset(-1), script.Ink(page, frameStrength))...)
		}
	}
	own = append(own, g.numbers(tiles, canvas.Max, script.Ink(page, 1))...)
	if g.graphs > 0 {
		scene.Layers = append(scene.Layers, f.stripGraphs(drafts, g, canvas.Max)...)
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
			whole.Notes.Add("%s", note)
		}
	}
	if f.period > 0 && len(drafts) > 1 {
		whole.Summary = first.Describe(fmt.Sprintf("a perfect loop of period %d", f.period))
	} else if f.o.Endless && len(drafts) > 1 {
		whole.Summary = "an endless loop"
	}
	if f.o.Strip != option.NoStrip {
		whole.Summary = fmt.Sprintf("%d tiles of %dx%d; %s", len(tiles), g.tile.X, g.tile.Y, whole.Summary)
		whole.Loops, whole.Playback = false, script.Playback{Quality: whole.Playback.Quality}
	}
	return whole, direct.CheckCanvas("cell", whole.Size)
}
