package svg

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A field gives the ink of each pixel.
type field func(x, y int) ink

// An effect is one step of a filter.
type effect struct {
	scope
	light light
	reach float64 // in pixels
	// of returns the result within r. input finds an earlier one by its name.
	of func(input func(name string) field, r image.Rectangle) field
}

func (j *job) effect(filter scope, tag *element) effect {
	s := filter.inner(tag)
	e := effect{scope: s, light: s.inherited("color-interpolation-filters") != "sRGB"}
	one := func(f func(in field, r image.Rectangle) field) {
		e.of = func(input func(string) field, r image.Rectangle) field { return f(input(s.get("in")), r) }
	}
	each := func(f func(ink) ink) {
		one(func(in field, _ image.Rectangle) field { return func(x, y int) ink { return f(in(x, y)) } })
	}
	two := func(f func(top, below ink) ink) {
		e.of = func(input func(string) field, _ image.Rectangle) field {
			top, below := input(s.get("in")), input(s.get("in2"))
			return func(x, y int) ink { return f(top(x, y), below(x, y)) }
		}
	}
	switch s.name {
	case "feFlood":
		flood := j.flood(e)
		e.of = func(func(string) field, image.Rectangle) field { return func(int, int) ink { return flood } }
	case "feColorMatrix":
		each(j.colorMatrix(s))
	case "feComponentTransfer":
		each(j.transfer(s))
	case "feComposite":
		two(j.composite(s))
	case "feBlend":
		if two(ink.over); s.set("mode") {
			m := j.mode(s.get("mode"))
			two(func(top, below ink) ink { return m.on(top, below).over(below) })
		}
	case "feMerge":
		e.of = func(input func(string) field, r image.Rectangle) field { return j.merged(s, input, r) }
	case "feOffset":
		by := j.offset(s, 0)
		e.reach = by.length()
		one(func(in field, _ image.Rectangle) field { return moved(in, by) })
	case "feGaussianBlur":
		deviation := j.radii(s, "stdDeviation", "0")
		e.reach = 3 * max(deviation.x, deviation.y)
		one(func(in field, r image.Rectangle) field { return j.swept(in, r, deviation, blur) })
	case "feMorphology":
		radius, sweep := j.radii(s, "radius", "0"), erode
		if s.get("operator") == "dilate" {
			sweep = dilate
		}
		e.reach = max(radius.x, radius.y)
		one(func(in field, r image.Rectangle) field { return j.swept(in, r, radius, sweep) })
	case "feDropShadow":
		by, deviation, flood := j.offset(s, 2), j.radii(s, "stdDeviation", "2"), j.flood(e)
		e.reach = by.length() + 3*max(deviation.x, deviation.y)
		one(func(in field, r image.Rectangle) field {
			shadow := j.swept(moved(in, by), r, deviation, blur)
			return func(x, y int) ink { return in(x, y).over(flood.times(alpha(shadow(x, y)))) }
		})
	default:
		j.refuse("the filter %.40q", s.name)
	}
	return e
}

func (j *job) flood(e effect) ink {
	return e.light.from(inkOf(j.color(e.scope, e.own("flood-color")), j.opacity(e.own("flood-opacity"))))
}

func (j *job) offset(s scope, fallback float64) point {
	by := j.position(s.element, "dx", "dy", s.viewport, point{fallback, fallback})
	return point{by.x * s.matrix.a, by.y * s.matrix.d}
}

// radii reads one length for both axes, or one for each, and returns them in pixels.
func (j *job) radii(s scope, name, fallback string) point {
	n := j.numbers(cmp.Or(s.get(name), fallback))
	if len(n) == 0 || slices.Min(n) < 0 {
		return point{}
	}
	return point{n[0] * s.matrix.scales().x, n[len(n)-1] * s.matrix.scales().y}
}

func moved(in field, by point) field {
	dx, dy := int(math.Floor(by.x)), int(math.Floor(by.y))
	right, down := float32(by.x-math.Floor(by.x)), float32(by.y-math.Floor(by.y))
	return func(x, y int) ink { return in.between(x-dx-1, y-dy-1, 1-right, 1-down) }
}

func (j *job) merged(s scope, input func(string) field, r image.Rectangle) field {
	var all []field
	for _, node := range s.children {
		if node.name == "feMergeNode" && j.spend(100+2*r.Dx()*r.Dy()) {
			all = append(all, input(node.get("in")))
		}
	}
	return func(x, y int) (c ink) {
		for _, in := range all {
			c = in(x, y).over(c)
		}
		return c
	}
}

func (j *job) composite(s scope) func(a, b ink) ink {
	switch s.get("operator") {
	case "in":
		return func(a, b ink) ink { return a.times(alpha(b)) }
	case "out":
		return func(a, b ink) ink { return a.times(1 - alpha(b)) }
	case "atop":
		return func(a, b ink) ink { return a.times(alpha(b)).plus(b.times(1 - alpha(a))) }
	case "xor":
		return func(a, b ink) ink { return a.times(1 - alpha(b)).plus(b.times(1 - alpha(a))) }
	case "lighter":
		return ink.plus
	case "arithmetic":
		k1, k2, k3, k4 := j.number(s.element, "k1", 0), j.number(s.element, "k2", 0), j.number(s.element, "k3", 0), j.number(s.element, "k4", 0)
		return func(a, b ink) ink {
			level := func(u, v float32) float32 { return k1*u*v/255 + k2*u + k3*v + k4*255 }
			return ink{level(a.r, b.r), level(a.g, b.g), level(a.b, b.b), level(a.a, b.a)}
		}
	}
	return ink.over
}

func (j *job) number(e *element, name string, fallback float64) float32 {
	return float32(j.length(e.get(name), 1, fallback))
}
