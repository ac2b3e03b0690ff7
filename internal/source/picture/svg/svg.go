// Package svg draws logos and icons: shapes and paths, strokes, gradients, clips,
// masks, reuse and plain style sheets. What it cannot draw it refuses by name,
// since a logo that is nearly right is wrong. It opens no other file.
//
// The libraries that are small enough ignore even-odd fills and clips in silence,
// and drawing programs put both in most of what they export.
package svg

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
)

// side is the longer side of the picture, in pixels.
const side = 1024

// A job is one drawing. It keeps its first error, after which every step is quick.
type job struct {
	ids   map[string]*element
	size  image.Point
	spare []*layer
	fills filler

	layers, depth int // in use
	work          int
	err           error
}

// A few lines can describe an endless drawing, so there are limits. Work counts
// in about the time to paint a pixel, and the most takes a few seconds.
const (
	mostWork   = 400_000_000
	mostDepth  = 200
	mostLayers = 40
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
	if j.work += work; j.work > mostWork {
		j.fail(errIntricate)
	}
	return j.err == nil
}

// Decode draws a file, which may be gzipped, with 1,024 pixels along its longer side.
func Decode(file []byte) (*image.RGBA, error) {
	j := &job{ids: map[string]*element{}}
	root := j.read(file)
	if j.err != nil {
		return nil, j.err
	}
	top := scope{element: root, matrix: identity, viewport: point{300, 150}}
	page := j.page(top)
	scale := side / max(page.size.x, page.size.y)
	if !(page.size.x > 0 && page.size.y > 0 && scale > 0) || math.IsInf(scale, 0) {
		j.fail(errors.New("the SVG has no area; use another"))
	}
	if j.err != nil {
		return nil, j.err
	}
	j.size = image.Pt(max(int(math.Round(scale*page.size.x)), 1), max(int(math.Round(scale*page.size.y)), 1))
	canvas := j.newLayer()
	for _, name := range []string{"background", "background-color"} {
		if c, ok := parseColor(root.get(name)); ok {
			j.fill(canvas, box{size: point{side, side}}.outline(), identity, false, flat(c, 1))
		}
	}
	top.matrix = scaling(scale, scale).after(moving(page.corner.times(-1)))
	top.matrix, top.viewport = j.fit(top, root, box{size: page.size})
	j.group(canvas, top, func(dst *layer) { j.children(dst, top) })
	if j.err != nil {
		return nil, j.err
	}
	return canvas.RGBA, nil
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
	return j.bounds(root)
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
