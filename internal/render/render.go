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
	"io"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/pipeline"
	"github.com/liferender/liferender/internal/render/quantize"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
)

// Config is what a render needs besides its Script. Only Sound and Shared change a file.
type Config struct {
	// Formats are those that must work. Without a pictorial one, no other does.
	Formats format.Set
	FFmpeg  string
	Sound   Sound
	// Workers is 0 for one a core. MaxMemory bounds the frames in flight.
	Workers   int
	MaxMemory int64
	// Shared, if not nil, is for a Script that is Common.
	Shared *Shared
}

// A Renderer plays one Script, from any number of goroutines.
type Renderer struct {
	script *script.Script
	config Config
	canvas *canvas
	// hard, if not nil, plays the Script for formats that cannot hold its soft edges.
	hard *Renderer
	// leads is true if it is the one to fill in Config.Shared.
	leads bool

	mu      sync.Mutex
	learned *canvas // see indexedCanvas
}

// ErrNoPictures is the error for pictures of a clip that was planned for none.
var ErrNoPictures = errors.New("the clip was planned without pictures; add a picture format to Options.Formats")

var errClearGlow = fault.Errorf("glow", "cannot be transparent in a GIF, whose pixels are opaque or clear; use WebP or APNG, or give a background")

// New returns a renderer, or says why the Script cannot be played.
func New(s *script.Script, c Config) (_ *Renderer, err error) {
	r := newRenderer(s, c, false)
	// A GIF stores each frame that is see-through whole.
	if !s.Common || r.canvas.transparent() {
		r.config.Shared = nil
	}
	r.leads = r.config.Shared != nil && !c.Shared.claimed
	if r.leads {
		c.Shared.claimed = true
	}
	for _, f := range c.Formats {
		if err := r.Check(f); err != nil {
			return nil, err
		}
	}
	if r.config.Workers, err = r.workerCount(); r.canvas.transparent() {
		r.hard = newRenderer(s, r.config, true)
	}
	return r, err
}

func newRenderer(s *script.Script, c Config, hardEdges bool) *Renderer {
	return &Renderer{script: s, config: c, canvas: newCanvas(s, hardEdges, c.MaxMemory)}
}

// anyWorld reports whether something is so of any world of the canvas.
func (c *canvas) anyWorld(is func(*world) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.worlds)), is)
}

// Prepare does the work that other cards of a set will share, unless that is done.
func (r *Renderer) Prepare(ctx context.Context) (err error) {
	if r.leads && r.config.Formats.Any(format.Timed) {
		_, err = r.indexedCanvas(ctx)
	}
	if err == nil && r.leads && !r.config.Shared.whole && slices.Contains(r.config.Formats, format.GIF) {
		err = r.encodePictures(ctx, nil, []Output{{Format: format.GIF, Writer: io.Discard}}, nil)
	}
	r.leads = false
	return err
}

// Notes returns what may surprise in the pictures.
func (r *Renderer) Notes() (notes []string) {
	if slices.Contains(r.config.Formats, format.SVG) && r.canvas.anyWorld(func(w *world) bool { return !w.kit.HasShapes() }) {
		notes = append(notes, "in the SVG the cells are pixels, not vectors, as they have light around them or are too small to have a shape")
	}
	for _, f := range r.config.Formats {
		if f.Is(format.Pattern) && !f.PatternFormat().KeepsStates() && r.script.Lead().Seed.Rule.Family() == rule.Annotated {
			notes = append(notes, fmt.Sprintf("%v has only live cells, so the marks of %v are dropped; RLE keeps them", f, r.script.Lead().Seed.Rule))
		}
	}
	if r.config.Formats.Any(format.Pictorial) && r.canvas.anyWorld(func(w *world) bool { return w.kit.Faint() }) {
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
	if f.Is(format.HardEdged) && r.canvas.transparent() && r.canvas.anyWorld(func(w *world) bool { return w.Look.Glow > 0 }) {
		return errClearGlow
	}
	if !r.script.OneWorld() && !f.Is(format.Pictorial) {
		return fault.Errorf("", "%v holds one world, and this clip has several; name a picture as the output", f)
	}
	if f == format.Text {
		return checkText(r.script.Lead().Subject(0).Size())
	}
	if err := f.Check(r.canvas.stream(f)); err != nil {
		return fault.Errorf("", "%v", err)
	}
	return nil
}

func (c *canvas) stream(f format.Format) codec.Stream {
	st := codec.Stream{
		Width: c.Size.X, Height: c.Size.Y, Depth: raster.Indexed,
		Palette: c.palette, Transparent: c.transparent(), Slack: c.slack(), OnlyChanges: !c.complete && c.alone == nil,
		Frames: c.frames * c.Repeats(f), Rate: c.RateIn(f), Plays: c.Playback.Plays, Decoder: c.Playback.Decoder,
	}
	if !c.exact && !c.Paletted(f) {
		st.Depth, st.Palette = raster.TrueColor, nil
	}
	return st
}

// slack returns codec.Stream.Slack. Grain shows more in the wide glow of large cells.
func (c *canvas) slack() int {
	switch {
	case c.Film() != nil:
		return 4
	case !c.anyWorld(func(w *world) bool { return w.Look.Glow > 0 }):
		return 0
	case c.Lead().Look.Cell > 8:
		return 4
	}
	return 7
}

// workerCount returns how many workers the cores and the memory allow.
func (r *Renderer) workerCount() (int, error) {
	size := r.script.Size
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
	if !r.canvas.exact {
		slot, worker = 5*pixels, 20*pixels+quantize.TableBytes
	}
	return slot*int64(pipeline.Slots(workers, size)) + worker*int64(workers)
}

// indexedCanvas returns one for pictures with one palette. Where a look has more
// colours than that, the first call paints a few frames to choose among them.
func (r *Renderer) indexedCanvas(ctx context.Context) (_ *canvas, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.canvas.complete {
		return r.canvas, nil
	}
	switch shared := r.config.Shared; {
	case r.learned != nil:
	case shared != nil && shared.palette != nil:
		r.learned = new(*r.canvas)
		r.learned.palette = shared.palette
	default:
		if r.learned, err = r.canvas.learned(ctx); err == nil && r.leads {
			shared.palette = r.learned.palette
		}
	}
	return r.learned, err
}
