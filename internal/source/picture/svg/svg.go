// Package svg draws logos and icons: shapes and paths, strokes, gradients, patterns,
// clips, masks, shadows, reuse and plain style sheets. What it cannot draw it
// refuses by name, since a logo that is nearly right is wrong. It opens no other file.
//
// The libraries that are small enough ignore even-odd fills and clips in silence,
// and drawing programs put both in most of what they export.
package svg

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
)

// side is the longer side of the picture, in pixels.
const side = 1024

// A job is one drawing. It keeps its first error, after which every step is quick.
type job struct {
	ids     map[string]*element
	open    Opener
	rasters map[string]Raster // by their links
	scans   int               // how many lines cross each row of pixels; along them, cover is exact
	spare   [][]uint8         // the memory of layers, cleared
	fills   filler

	layers, depth int // in use
	work, allowed int
	err           error
}

// A few lines can describe an endless drawing, so there are limits. Work counts
// in about the time to paint a pixel, and the most takes a few seconds.
var mostWork = 400_000_000

const (
	mostDepth  = 200
	mostLayers = 40
	mostPixels = 32 << 20 // in a filter or a tile
)

var errIntricate = fault.TooLarge.Errorf("", "the SVG is too intricate to draw here; export it as PNG")

func (j *job) fail(err error) {
	if j.err == nil {
		j.err = err
	}
}

// refuse fails for a feature that is not drawn.
func (j *job) refuse(feature string, args ...any) {
	j.fail(fmt.Errorf("the SVG has %s, which cannot be drawn here; export it as PNG", fmt.Sprintf(feature, args...)))
}

// spend counts work, and reports whether to go on.
func (j *job) spend(work int) bool {
	if j.work += work; j.work > j.allowed {
		j.fail(errIntricate)
	}
	return j.err == nil
}

// A Drawing is the picture of a file, which can be drawn again at another size.
type Drawing struct {
	*image.RGBA
	root    *element
	ids     map[string]*element
	open    Opener
	rasters map[string]Raster
	page    box
}

// Decode draws a file, which may be gzipped, with 1,024 pixels along its longer side.
func Decode(file []byte, open Opener) (*Drawing, error) {
	j := &job{ids: map[string]*element{}, open: open, rasters: map[string]Raster{}, allowed: mostWork, scans: 4}
	root := j.read(file)
	if j.err != nil {
		return nil, j.err
	}
	d := &Drawing{root: lineage(root).element, ids: j.ids, open: open, rasters: j.rasters}
	d.page = j.page(scope{element: d.root, matrix: identity, viewport: point{300, 150}})
	scale := d.scale()
	if !(d.page.size.x > 0 && d.page.size.y > 0 && scale > 0) || math.IsInf(scale, 0) {
		j.fail(errors.New("the SVG has no area; use another"))
	}
	if j.err != nil {
		return nil, j.err
	}
	if d.RGBA = j.render(d, identity, pixelsOf(d.page.size.times(scale))); j.err != nil {
		return nil, j.err
	}
	return d, nil
}

// Draw draws the part from of d afresh, at a size. It fails if that is too much work.
func (d *Drawing) Draw(from image.Rectangle, size image.Point) (*image.RGBA, error) {
	// These pixels are seen as they are, so their edges are smoothed more finely.
	j := &job{ids: d.ids, open: d.open, rasters: maps.Clone(d.rasters), allowed: 4 * mostWork, scans: 16}
	m := j.render(d, boxOf(from).into(boxOf(image.Rectangle{Max: size}), "none"), size)
	return m, j.err
}

// scale returns the pixels of d in a unit of its page.
func (d *Drawing) scale() float64 { return side / max(d.page.size.x, d.page.size.y) }

// render draws d on a new picture, to which view leads from the pixels of d.
func (j *job) render(d *Drawing, view matrix, size image.Point) *image.RGBA {
	canvas := j.newLayer(image.Rectangle{Max: size})
	for _, name := range []string{"background", "background-color"} {
		if c, ok := parseColor(d.root.get(name)); ok {
			j.fill(canvas, boxOf(canvas.Rect).outline(), identity, false, flat(c, 1))
		}
	}
	top := scope{element: d.root, matrix: view.after(scaling(d.scale(), d.scale())).after(moving(d.page.corner.times(-1)))}
	top.viewport = d.page.size
	j.group(canvas, top, func(dst *layer, s scope) {
		s.matrix, s.viewport = j.fit(s, d.root, box{size: d.page.size})
		j.children(dst, s)
	})
	return canvas.RGBA
}

// page returns the rectangle that the file asks for, or else that of its drawing.
func (j *job) page(root scope) box {
	stated := func(name string) float64 {
		n, _ := absolute(root.get(name), true)
		return n
	}
	size := point{stated("width"), stated("height")}
	if size.x > 0 && size.y > 0 {
		return box{size: size}
	}
	if view, ok := j.viewBox(root.element); ok {
		return box{size: view.size}
	}
	return j.bounds(root, identity)
}

func (j *job) viewBox(e *element) (box, bool) {
	n := j.numbers(e.get("viewBox"))
	if len(n) != 4 {
		return box{}, false
	}
	return box{point{n[0], n[1]}, point{n[2], n[3]}}, true
}

// fit returns the matrix and the viewport within e, whose viewBox goes in port.
func (j *job) fit(s scope, e *element, port box) (matrix, point) {
	view, ok := j.viewBox(e)
	if !ok {
		return s.matrix.after(moving(port.corner)), port.size
	}
	return s.matrix.after(view.into(port, e.get("preserveAspectRatio"))), view.size
}
