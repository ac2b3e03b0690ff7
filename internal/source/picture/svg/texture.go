package svg

import (
	"encoding/base64"
	"fmt"
	"image"
	"math"
	"strings"
)

// A Raster is a picture that a file holds within it.
type Raster struct {
	Size   image.Point
	Scaled func(size image.Point) *image.RGBA
}

// An Opener decodes the file of a Raster.
type Opener func(file []byte) (Raster, error)

// raster returns the picture in a data: link.
func (j *job) raster(link string) (Raster, bool) {
	if r, ok := j.rasters[link]; ok || link == "" || j.err != nil {
		return r, ok
	}
	kind, data, _ := strings.Cut(link, ",")
	if !strings.HasPrefix(kind, "data:") {
		j.fail(fmt.Errorf("the SVG links to the picture %.40q; embed that, or export it all as PNG", link))
		return Raster{}, false
	}
	file, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(data), ""), "="))
	if err != nil || Sniff(file) {
		j.refuse("an embedded %.40q", kind)
		return Raster{}, false
	}
	r, err := j.open(file)
	if err != nil {
		j.fail(fmt.Errorf("in the SVG: %w", err))
	}
	j.rasters[link] = r
	return r, j.spend(4 * r.Size.X * r.Size.Y)
}

// port returns where an image element lies. A side that it leaves out follows from its picture.
func (j *job) port(s scope) box {
	r, ok := j.raster(s.get("href"))
	if !ok {
		return box{}
	}
	own, size := pointOf(r.Size), j.position(s.element, "width", "height", s.viewport, point{-1, -1})
	switch {
	case size.x < 0 && size.y < 0:
		size = own
	case size.x < 0:
		size.x = size.y * own.x / own.y
	case size.y < 0:
		size.y = size.x * own.y / own.x
	}
	return box{j.position(s.element, "x", "y", s.viewport, point{}), size}
}

func (j *job) paintImage(dst *layer, s scope) {
	port, r := j.port(s), j.rasters[s.get("href")]
	if port.size.x <= 0 || port.size.y <= 0 || !j.spend(r.Size.X*r.Size.Y) {
		return
	}
	whole := box{size: pointOf(r.Size)}
	place := whole.into(port, s.get("preserveAspectRatio"))
	m := s.matrix.after(place)
	size := pixelsOf(point{whole.size.x * min(m.scales().x, 1), whole.size.y * min(m.scales().y, 1)})
	m = m.after(scaling(whole.size.x/float64(size.X), whole.size.y/float64(size.Y)))
	picture := &layer{RGBA: r.Scaled(size)}
	p := texture(picture, m, clamped)
	if how := s.inherited("image-rendering"); how == "pixelated" || how == "crisp-edges" {
		back := m.inverse()
		p.at = func(x, y int) ink {
			at := back.of(centre(x, y))
			return picture.at(clamped(int(at.x), 0, size.X), clamped(int(at.y), 0, size.Y))
		}
	}
	j.fill(dst, port.meeting(whole.outline().bounds(place)).outline(), s.matrix, false, p)
}

// pattern draws one tile, at the size at which it is seen, and repeats it.
func (j *job) pattern(s scope, e *element, o outline, opacity float64) (paint, bool) {
	inner := *lineage(e)
	bounds, whole := o.bounds(identity), s.viewport
	if inner.get("patternUnits") != "userSpaceOnUse" {
		whole = point{1, 1}
	}
	tile := box{j.position(inner.element, "x", "y", whole, point{}), j.position(inner.element, "width", "height", whole, point{})}
	if inner.get("patternUnits") != "userSpaceOnUse" {
		tile = box{bounds.unit().of(tile.corner), point{tile.size.x * bounds.size.x, tile.size.y * bounds.size.y}}
	}
	m := s.matrix.after(j.transform(inner.get("patternTransform"))).after(tile.unit())
	r := image.Rectangle{Max: pixelsOf(m.scales())}
	if !(tile.size.x > 0 && tile.size.y > 0) || !j.hasRoom(r) || !j.spend(r.Dx()*r.Dy()) {
		return paint{}, false
	}
	inner.matrix, inner.viewport = box{size: tile.size}.into(boxOf(r), "none"), s.viewport
	if _, ok := j.viewBox(inner.element); ok {
		inner.matrix, inner.viewport = j.fit(inner, inner.element, box{size: tile.size})
	} else if inner.get("patternContentUnits") == "objectBoundingBox" {
		inner.matrix = inner.matrix.after(scaling(bounds.size.x, bounds.size.y))
	}
	picture := j.newLayer(r)
	j.children(picture, inner)
	j.layers-- // the paint keeps its memory
	p := texture(picture, m.after(boxOf(r).unit().inverse()), repeated)
	return paint{work: p.work, at: func(x, y int) ink { return p.at(x, y).times(float32(opacity)) }}, true
}

// texture paints with a picture, under m. edge brings a position within it.
func texture(picture *layer, m matrix, edge func(i, from, to int) int) paint {
	back, r := m.inverse(), picture.Rect
	if r.Empty() {
		return paint{at: func(int, int) ink { return ink{} }}
	}
	var at field = func(x, y int) ink { return picture.at(edge(x, r.Min.X, r.Max.X), edge(y, r.Min.Y, r.Max.Y)) }
	return paint{work: 5, at: func(x, y int) ink {
		p := back.of(centre(x, y)).minus(centre(0, 0))
		left, top := math.Floor(p.x), math.Floor(p.y)
		return at.between(int(left), int(top), within(float32(p.x-left), 1), within(float32(p.y-top), 1))
	}}
}

func clamped(i, from, to int) int  { return min(max(i, from), to-1) }
func repeated(i, from, to int) int { return from + ((i-from)%(to-from)+to-from)%(to-from) }

// between returns the ink a part of the way from a pixel to the next, right and down.
func (f field) between(x, y int, right, down float32) ink {
	above := f(x, y).times(1 - right).plus(f(x+1, y).times(right))
	below := f(x, y+1).times(1 - right).plus(f(x+1, y+1).times(right))
	return above.times(1 - down).plus(below.times(down))
}
