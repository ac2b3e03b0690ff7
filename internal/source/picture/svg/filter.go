package svg

import (
	"cmp"
	"image"
	"math"
	"strconv"
	"strings"
)

// A filter is a list of effects, in pixels that lie along the axes of an element.
type filter struct {
	scope           // of the filter, with the matrix of its lengths
	region  outline // in those pixels; nil if there is no limit
	effects []effect
}

// filtered draws s through a list of filters.
func (j *job) filtered(dst *layer, s scope, list []string, draw func(*layer, scope)) {
	if len(list) == 0 || !j.spend(2000) {
		draw(dst, s)
		return
	}
	last, upright := len(list)-1, s
	if m := s.matrix; m.b != 0 || m.c != 0 {
		upright.matrix = scaling(m.scales().x, m.scales().y)
	}
	f, ok := j.filter(upright, list[last])
	if !ok {
		j.filtered(dst, s, list[:last], draw)
		return
	}
	// What lies beyond the page may cast a shadow on it.
	reach, back := f.reach(), s.matrix.after(upright.matrix.inverse())
	r := boxOf(dst.Rect).outline().pixels(back.inverse(), anywhere).Inset(-reach)
	if f.region != nil {
		r = f.region.pixels(identity, r)
	}
	if r.Empty() || !j.hasRoom(r) {
		return
	}
	source := j.newLayer(r)
	defer j.release(source)
	j.filtered(source, upright, list[:last], draw)
	if f.region == nil {
		r = r.Intersect(source.drawn.Inset(-reach))
	}
	if result := j.apply(f, source, r); upright.matrix == s.matrix {
		result.drawn = result.drawn.Intersect(dst.Rect)
		j.lay(dst, result, func(int, int) float32 { return 1 })
	} else {
		j.fill(dst, boxOf(r).outline(), back, false, texture(result, back, clamped))
	}
}

// filter reads one item of the filter property of s. A link to nothing is ignored.
func (j *job) filter(s scope, item string) (f filter, ok bool) {
	if !strings.HasPrefix(item, "url(") {
		f.scope = scope{element: &element{properties: map[string]string{"color-interpolation-filters": "sRGB"}}, outer: &s, matrix: s.matrix}
		f.effects = []effect{j.effect(f.scope, j.shorthand(item))}
		return f, true
	}
	e := j.target(item)
	if e == nil || e.name != "filter" {
		return f, false
	}
	f.scope = *lineage(e)
	f.matrix, f.viewport = j.frame(s), s.viewport
	region, m := j.region(s, f.element, "filterUnits")
	f.region = region.outline().bounds(m).outline()
	if f.get("primitiveUnits") == "objectBoundingBox" {
		f.matrix, f.viewport = f.matrix.after(j.extent(s).unit()), point{1, 1}
	}
	for _, child := range e.children {
		if strings.HasPrefix(child.name, "fe") && j.spend(5000) {
			f.effects = append(f.effects, j.effect(f.scope, child))
		}
	}
	return f, true
}

// reach returns the most pixels by which f moves anything.
func (f filter) reach() int {
	pixels := 1.0
	for _, e := range f.effects {
		pixels += e.reach
	}
	if !(pixels < float64(anywhere.Max.X)) {
		return anywhere.Max.X
	}
	return int(math.Ceil(pixels))
}

// apply returns the part r of what f makes of source.
func (j *job) apply(f filter, source *layer, r image.Rectangle) *layer {
	named, latest := map[string]*layer{"SourceGraphic": source}, source
	if len(f.effects) == 0 {
		return blank(image.Rectangle{})
	}
	for _, e := range f.effects {
		if !j.spend(r.Dx() * r.Dy()) {
			break
		}
		input := func(name string) field {
			switch name {
			case "SourceAlpha":
				return func(x, y int) ink { return ink{a: source.inside(r, x, y).a} }
			case "BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint":
				if named[name] == nil {
					j.refuse("a filter that reads %s", name)
				}
			}
			l := cmp.Or(named[name], latest)
			return func(x, y int) ink { return e.light.from(l.inside(r, x, y)) }
		}
		out, result := e.of(input, r), blank(r)
		j.set(result, j.subregion(e.scope, f.region, r), func(x, y int) ink { return e.light.to(out(x, y)) })
		if latest = result; e.get("result") != "" {
			named[e.get("result")] = result
		}
	}
	return latest
}

// subregion returns the part of r to which an effect keeps.
func (j *job) subregion(e scope, region outline, r image.Rectangle) image.Rectangle {
	if region == nil {
		return r
	}
	whole := region.bounds(e.matrix.inverse())
	b := box{j.position(e.element, "x", "y", e.viewport, whole.corner), j.position(e.element, "width", "height", e.viewport, whole.size)}
	return b.outline().pixels(e.matrix, r)
}

// shorthand returns the effect that a function of CSS stands for, such as blur(2px).
func (j *job) shorthand(call string) *element {
	name, args := cutCall(call)
	tag := func(name string, properties map[string]string) *element {
		return &element{name: name, properties: properties}
	}
	text := func(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) }
	amount := func() float64 { return j.length(args, 1, 1) }
	levels := func(slope, intercept float64) *element {
		k, n := text(slope), text(intercept)
		return tag("feColorMatrix", map[string]string{"values": k + " 0 0 0 " + n + " 0 " + k + " 0 0 " + n + " 0 0 " + k + " 0 " + n + " 0 0 0 1 0"})
	}
	switch name {
	case "blur":
		return tag("feGaussianBlur", map[string]string{"stdDeviation": text(j.length(args, 0, 0))})
	case "drop-shadow":
		color, lengths := "currentColor", []string{}
		for _, word := range words(args) {
			if _, _, isNumber := cutNumber(word); isNumber {
				lengths = append(lengths, text(j.length(word, 0, 0)))
			} else {
				color = word
			}
		}
		lengths = append(lengths, "0", "0", "0")
		return tag("feDropShadow", map[string]string{"dx": lengths[0], "dy": lengths[1], "stdDeviation": lengths[2], "flood-color": color})
	case "brightness":
		return levels(amount(), 0)
	case "contrast":
		return levels(amount(), (1-amount())/2)
	case "invert":
		return levels(1-2*min(amount(), 1), min(amount(), 1))
	case "saturate":
		return tag("feColorMatrix", map[string]string{"type": "saturate", "values": text(amount())})
	case "grayscale":
		return tag("feColorMatrix", map[string]string{"type": "saturate", "values": text(1 - min(amount(), 1))})
	case "hue-rotate":
		return tag("feColorMatrix", map[string]string{"type": "hueRotate", "values": args})
	}
	return tag(name, nil)
}
