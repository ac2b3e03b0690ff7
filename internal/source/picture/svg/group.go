package svg

import "strings"

// group calls draw with the filters, the opacity, the mask, the clip and the blend mode of s.
func (j *job) group(dst *layer, s scope, draw func(*layer, scope)) {
	if s.clipping {
		j.clipped(s, s.element, func(l *layer) { draw(l, s) })(dst)
		return
	}
	content := func(l *layer) { j.filtered(l, s, s.filters(), draw) }
	j.blended(s, j.clipped(s, s.element, j.masked(s, content)))(dst)
}

func (s scope) filters() []string {
	if !s.set("filter") {
		return nil
	}
	return words(strings.ReplaceAll(s.get("filter"), ")", ") "))
}

func alpha(c ink) float32     { return c.a / 255 }
func luminance(c ink) float32 { return min((0.2126*c.r+0.7152*c.g+0.0722*c.b)/255, 1) }

// through draws as much of content as a stencil lets pass.
func (j *job) through(dst *layer, passes func(ink) float32, content, stencil func(*layer)) {
	if j.err != nil {
		return
	}
	l := j.newLayer(dst.Rect)
	defer j.release(l)
	content(l)
	holes := j.newLayer(dst.Rect)
	defer j.release(holes)
	stencil(holes)
	j.lay(dst, l, func(x, y int) float32 { return passes(holes.at(x, y)) })
}

// stencilOf returns the scope of the clipPath or mask that a property of e names.
// It applies to the element of s.
func (j *job) stencilOf(s scope, e *element, property, tag, units string) (scope, bool) {
	if !e.set(property) {
		return s, false
	}
	link := e.get(property)
	if !strings.HasPrefix(link, "url(") {
		j.refuse("the %s %.40q", property, link)
	}
	target := j.target(link)
	if target == nil || target.name != tag {
		return s, false
	}
	inner := *lineage(target)
	inner.matrix, inner.viewport = j.frame(s), s.viewport
	if tag == "clipPath" {
		inner.matrix, inner.clipping = inner.matrix.after(j.transform(inner.get("transform"))), true
	}
	if inner.get(units) == "objectBoundingBox" {
		inner.matrix = inner.matrix.after(j.extent(s).unit())
	}
	return inner, true
}

// frame returns the matrix of the stencils of s, which move with what a use places.
func (j *job) frame(s scope) matrix {
	if s.name == "use" {
		return s.matrix.after(moving(j.position(s.element, "x", "y", s.viewport, point{})))
	}
	return s.matrix
}

// extent returns the bounds of s within its frame.
func (j *job) extent(s scope) box { return j.bounds(s, j.frame(s).inverse()) }

// clipped applies the clip-path of e, which is the element of s or a clip of it.
func (j *job) clipped(s scope, e *element, content func(*layer)) func(*layer) {
	clip, ok := j.stencilOf(s, e, "clip-path", "clipPath", "clipPathUnits")
	if !ok {
		return content
	}
	return func(dst *layer) {
		j.through(dst, alpha, content, j.clipped(s, clip.element, func(l *layer) { j.children(l, clip) }))
	}
}

func (j *job) masked(s scope, content func(*layer)) func(*layer) {
	mask, ok := j.stencilOf(s, s.element, "mask", "mask", "maskContentUnits")
	if !ok {
		return content
	}
	passes := luminance
	if mask.get("mask-type") == "alpha" {
		passes = alpha
	}
	region, m := j.region(s, mask.element, "maskUnits")
	return func(dst *layer) {
		j.through(dst, passes, content, func(holes *layer) {
			j.through(holes, alpha, func(l *layer) { j.children(l, mask) }, func(l *layer) { j.fill(l, region.outline(), m, false, solid()) })
		})
	}
}

// region returns the box within which a mask or a filter e applies to s, and its matrix.
func (j *job) region(s scope, e *element, units string) (box, matrix) {
	m, whole := j.frame(s), s.viewport
	if e.get(units) != "userSpaceOnUse" {
		m, whole = m.after(j.extent(s).unit()), point{1, 1}
	}
	return box{j.position(e, "x", "y", whole, whole.times(-0.1)), j.position(e, "width", "height", whole, whole.times(1.2))}, m
}
