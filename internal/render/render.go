// Package render plays a Script: as pictures, or encoded into files. It knows
// nothing of why the Script is as it is.
//
// Life is deterministic, so no frame is kept: each pass runs the world again.
package render

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"runtime"
	"slices"
	"sync"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/render/pipeline"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
)

// Config is what a render needs besides its Script. None of it changes a picture.
type Config struct {
	// Formats are those that must work. Without a pictorial one, no other does.
	Formats format.Set
	FFmpeg  string
	// Workers is 0 for one a core. MaxMemory bounds the frames in flight.
	Workers   int
	MaxMemory int64
}

// A Renderer plays one Script, from any number of goroutines.
type Renderer struct {
	script *script.Script
	config Config
	panels []*panel // by tile
	canvas *paint.Canvas
	// hard, if not nil, plays the Script for formats that cannot hold its soft edges.
	hard *Renderer

	mu      sync.Mutex
	learned *paint.Canvas // see indexedCanvas
}

// ErrNoPictures is the error for pictures of a clip that was planned for none.
var ErrNoPictures = errors.New("the clip was planned without pictures; add a picture format to Options.Formats")

// New returns a renderer, or says why the Script cannot be played.
func New(s *script.Script, c Config) (_ *Renderer, err error) {
	r := newRenderer(s, c, false)
	for _, f := range c.Formats {
		if err := r.Check(f); err != nil {
			return nil, err
		}
	}
	if r.config.Workers, err = r.workerCount(); r.canvas.Transparent() {
		r.hard = newRenderer(s, r.config, true)
	}
	return r, err
}

func newRenderer(s *script.Script, c Config, hardEdges bool) *Renderer {
	r, made := &Renderer{script: s, config: c}, map[*script.Script]*panel{}
	for _, tile := range s.Tiles() {
		if made[tile.Script] == nil {
			made[tile.Script] = newPanel(tile.Script, hardEdges, c.MaxMemory)
		}
		r.panels = append(r.panels, made[tile.Script])
	}
	r.canvas = r.newCanvas(func(p *panel) *paint.Kit { return p.kit })
	return r
}

func (r *Renderer) newCanvas(kitOf func(*panel) *paint.Kit) *paint.Canvas {
	var stages []paint.Stage
	var texts []string
	for i, tile := range r.script.Tiles() {
		look := &tile.Script.Look
		stages = append(stages, paint.Stage{Kit: kitOf(r.panels[i]), At: tile.At.Add(look.Inset), Panel: image.Rectangle{Max: look.Size()}.Add(tile.At)})
		texts = append(texts, tile.Script.Texts...)
	}
	var mat color.NRGBA
	if f := r.script.Figure; f != nil {
		mat = f.Mat
		for _, m := range f.Marks {
			texts = append(texts, m.Text)
		}
	}
	return paint.NewCanvas(r.script.Size(), stages, mat, r.marked(), texts)
}

// marked reports whether the canvas has more on it than one stage.
func (r *Renderer) marked() bool { return r.script.Figure != nil || r.script.Marks != nil }

// Notes returns what may surprise in the pictures.
func (r *Renderer) Notes() (notes []string) {
	if slices.Contains(r.config.Formats, format.SVG) && slices.ContainsFunc(r.panels, func(p *panel) bool { return !p.kit.HasShapes() }) {
		notes = append(notes, "in the SVG the cells are pixels, not vectors, as they have light around them or are too small to have a shape")
	}
	for _, f := range r.config.Formats {
		if f.Is(format.Pattern) && !f.PatternFormat().KeepsStates() && r.script.Seed.Rule.Family() == rule.Annotated {
			notes = append(notes, fmt.Sprintf("%v has only live cells, so the marks of %v are dropped; RLE keeps them", f, r.script.Seed.Rule))
		}
	}
	if r.config.Formats.Any(format.Pictorial) && slices.ContainsFunc(r.panels, func(p *panel) bool { return p.kit.Faint() }) {
		notes = append(notes, "some cells hardly show on this background; try a palette made for it, from liferender list palettes")
	}
	return notes
}

// Check reports whether f can hold the clip.
func (r *Renderer) Check(f format.Format) error {
	if f.Is(format.Pictorial) && !r.config.Formats.Any(format.Pictorial) {
		return ErrNoPictures
	}
	if err := script.CheckLength(r.script.TicksIn(f)); err != nil {
		return err
	}
	if f.Is(format.HardEdged) && r.canvas.Transparent() && slices.ContainsFunc(r.panels, func(p *panel) bool { return p.script.Look.Glow > 0 }) {
		return fault.Errorf("glow", "cannot be transparent in a GIF, whose pixels are opaque or clear; use WebP or APNG, or give a background")
	}
	if r.script.Figure != nil && !f.Is(format.Pictorial) {
		return fault.Errorf("", "%v holds one world, not panels or a strip; name a picture as the output", f)
	}
	if f == format.Text {
		return checkText(r.script.Subject(0).Size())
	}
	if err := f.Check(stream(r.script, r.canvas, f)); err != nil {
		return fault.Errorf("", "%v", err)
	}
	return nil
}

func stream(s *script.Script, canvas *paint.Canvas, f format.Format) codec.Stream {
	st := codec.Stream{
		Width: s.Size().X, Height: s.Size().Y, Depth: raster.Indexed,
		Palette: canvas.Palette(), Transparent: canvas.Transparent(), Slack: slack(&s.Look),
		Frames: s.Shots * s.Repeats(f), Rate: s.RateIn(f), Plays: s.Playback.Plays,
	}
	if canvas.TrueColor() && !f.Is(format.Timed) {
		st.Depth, st.Palette = raster.TrueColor, nil
	}
	return st
}

// slack returns codec.Stream.Slack. Grain shows more in the wide glow of large cells.
func slack(look *script.Look) int {
	switch {
	case look.Glow == 0:
		return 0
	case look.Cell > 8:
		return 4
	}
	return 7
}

// workerCount returns how many workers the cores and the memory allow.
func (r *Renderer) workerCount() (int, error) {
	size := r.script.Size()
	workers, room := r.config.Workers, r.config.MaxMemory
	if need := r.memory(size, 1); r.config.Formats.Any(format.Pictorial) && need > max(room, 64<<20) {
		return 0, (fault.Usage | fault.Memory).Errorf("max-memory",
			"is too low for frames of %dx%d, which need about %d MiB; raise it or use a smaller canvas", size.X, size.Y, need>>20)
	}
	if workers == 0 {
		// Many cores should not be a reason to take all the memory allowed.
		workers, room = runtime.GOMAXPROCS(0), room/4
	}
	for workers > 1 && r.memory(size, workers) > room {
		workers--
	}
	return workers, nil
}

// memory returns about the bytes that so many workers need.
func (r *Renderer) memory(size image.Point, workers int) int64 {
	// A slot holds a picture and its encodings; a worker, its scratch pictures.
	pixels := int64(size.X * size.Y)
	slot, worker := 4*pixels, 4*pixels
	if r.canvas.TrueColor() {
		slot, worker = 5*pixels, 20*pixels+paint.TableBytes*int64(min(len(r.panels), 4))
	}
	return slot*int64(pipeline.Slots(workers, size)) + worker*int64(workers)
}

// indexedCanvas returns one for pictures with one palette. Where a look has more
// colours than that, the first call paints a few frames to choose among them.
func (r *Renderer) indexedCanvas(ctx context.Context) (_ *paint.Canvas, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.learned != nil {
		return r.learned, nil
	}
	kits, spare := map[*panel]*paint.Kit{}, 0
	if r.marked() {
		spare = paint.MarkColors
	}
	for _, p := range r.panels {
		if kits[p] != nil {
			continue
		}
		if kits[p] = p.kit; p.kit.Learns() {
			if kits[p], err = p.learn(ctx, spare); err != nil {
				return nil, err
			}
		}
	}
	r.learned = r.newCanvas(func(p *panel) *paint.Kit { return kits[p] })
	return r.learned, nil
}
