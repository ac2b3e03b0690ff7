// Package render plays a Script: as pictures, or encoded into files. It knows
// nothing of why the Script is as it is.
//
// Life is deterministic, so no frame is kept: each pass runs the world again.
package render

import (
	"context"
	"errors"
	"image"
	"runtime"
	"slices"
	"sync"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/engine/lineage"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/render/pipeline"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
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
	script  *script.Script
	config  Config
	kit     *paint.Kit
	lineage *lineage.Run // nil unless inherited colours must be followed

	// hard, if not nil, plays the Script for formats that cannot hold its soft edges.
	hard *Renderer

	mu      sync.Mutex
	learned *paint.Kit // see indexedKit
}

// ErrNoPictures is the error for pictures of a clip that was planned for none.
var ErrNoPictures = errors.New("the clip was planned without pictures; add a picture format to Options.Formats")

// New returns a renderer, or says why the Script cannot be played.
func New(s *script.Script, c Config) (*Renderer, error) {
	kit, err := paint.NewKit(s.Look)
	if err != nil {
		return nil, err
	}
	r := &Renderer{script: s, config: c, kit: kit}
	if look := &s.Look; look.Lineage != nil && look.Lineage.Known == nil {
		r.lineage = &lineage.Run{Seed: s.Seed, First: look.Lineage.First, Remember: look.Dying + look.Trail, MaxMemory: c.MaxMemory}
	}
	if kit.Transparent() && !s.Look.HardEdges {
		plain := *s
		plain.Look.HardEdges = true
		if r.hard, err = New(&plain, c); err != nil {
			return nil, err
		}
	}
	for _, f := range c.Formats {
		if err := r.Check(f); err != nil {
			return nil, err
		}
	}
	r.config.Workers, err = r.workerCount()
	return r, err
}

// Notes returns what may surprise in the pictures.
func (r *Renderer) Notes() []string {
	if r.config.Formats.Any(format.Pictorial) && r.kit.Faint() {
		return []string{"some cells hardly show on this background; try a palette made for it, from liferender list palettes"}
	}
	return nil
}

// Check reports whether f can hold the clip.
func (r *Renderer) Check(f format.Format) error {
	if f.Is(format.Pictorial) && !r.config.Formats.Any(format.Pictorial) {
		return ErrNoPictures
	}
	if err := script.CheckLength(r.script.TicksIn(f)); err != nil {
		return err
	}
	if f.Is(format.HardEdged) && r.kit.Transparent() && r.script.Look.Glow > 0 {
		return fault.Errorf("glow", "cannot be transparent in a GIF, whose pixels are opaque or clear; use WebP or APNG, or give a background")
	}
	if f == format.Text {
		return checkText(r.script.Subject(0).Size())
	}
	if err := f.Check(stream(r.script, r.kit, f)); err != nil {
		return fault.Errorf("", "%v", err)
	}
	return nil
}

func stream(s *script.Script, kit *paint.Kit, f format.Format) codec.Stream {
	st := codec.Stream{
		Width: s.Size().X, Height: s.Size().Y, Depth: raster.Indexed,
		Palette: kit.Palette(), Transparent: kit.Transparent(),
		Frames: s.Shots * s.Repeats(f), Rate: s.RateIn(f), Plays: s.Playback.Plays,
	}
	if kit.TrueColor() && !f.Is(format.Timed) {
		st.Depth, st.Palette = raster.TrueColor, nil
	}
	return st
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
	if r.kit.TrueColor() {
		slot, worker = 9*pixels, 16*pixels+paint.TableBytes
	}
	return slot*int64(pipeline.Slots(workers, size)) + worker*int64(workers)
}

// indexedKit returns a kit for pictures with one palette. Where the look has more
// colours than that, the first call paints a few frames to choose among them.
func (r *Renderer) indexedKit(ctx context.Context) (*paint.Kit, error) {
	if !r.kit.Learns() {
		return r.kit, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.learned == nil {
		census, err := r.sampleColors(ctx)
		if err != nil {
			return nil, err
		}
		r.learned = r.kit.Learned(census)
	}
	return r.learned, nil
}

func (r *Renderer) sampleColors(ctx context.Context) (*paint.Census, error) {
	const samples = 6
	s := r.script
	var shots []timeline.Shot
	index := 0
	for shot := range s.Timeline.Shots() {
		// With blends alone, the other frames have their colours already.
		if index >= len(shots)*s.Shots/samples && (shot.Mix > 0 || !r.kit.Inked()) {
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

	sampler, painter, frame := r.newSampler(s, false), r.kit.NewPainter(), paint.NewFrame()
	census := r.kit.NewCensus()
	var picture raster.Image
	for _, shot := range shots {
		if err := sampler.expose(ctx, shot, &frame); err != nil {
			return nil, err
		}
		if shot == opening && sampler.lineage != nil {
			sampler.lineage.Mark()
		}
		if err := painter.Paint(frame, nil, &picture); err != nil {
			return nil, err
		}
		census.Add(&picture)
	}
	return census, nil
}
