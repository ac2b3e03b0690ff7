package svg

import (
	"cmp"
	"errors"
	"image/color"
	"slices"
	"strings"
)

// A scope is an element where it is drawn, which for a reused one is not where
// it is written.
type scope struct {
	*element
	outer    *scope
	matrix   matrix // from its units to pixels
	viewport point  // what percentages are of
	clipping bool   // only its shape counts
}

// lineage returns the scope of e where it is written.
func lineage(e *element) *scope {
	if e == nil {
		return nil
	}
	s := scope{element: e, outer: lineage(e.parent)}.resolved()
	return &s
}

// inner returns the scope of e within s, in the same units.
func (s scope) inner(e *element) scope {
	inner := s
	inner.element, inner.outer = e, &s
	return inner.resolved()
}

// inherited returns a property that passes from a group to its members.
func (s *scope) inherited(name string) string {
	for ; s != nil; s = s.outer {
		if v := s.get(name); v != "" && v != "inherit" && v != "unset" {
			return strings.TrimPrefix(v, "initial")
		}
	}
	return ""
}

// own returns a property that only passes on if asked to.
func (s *scope) own(name string) string {
	if s.get(name) == "inherit" {
		return s.inherited(name)
	}
	return s.get(name)
}

// enter returns the scope of e within s, and whether it is shown.
func (j *job) enter(s scope, e *element) (scope, bool) {
	size := 0
	for _, value := range e.properties {
		size += len(value)
	}
	if !j.spend(500 + 20*j.depth + size) {
		return s, false
	}
	inner := s.inner(e)
	if e = inner.element; e.get("display") == "none" {
		return s, false
	}
	inner.matrix = s.matrix.after(j.transform(e.get("transform")))
	if origin := e.get("transform-origin"); e.set("transform") && (strings.Trim(origin, "0px ") != "" || e.get("transform-box") == "fill-box") {
		j.refuse("a transform-origin")
	}
	return inner, true
}

// members yields the scopes that a container draws.
func (j *job) members(s scope, yield func(scope)) {
	if j.depth++; j.depth > mostDepth {
		j.fail(errIntricate)
	}
	defer func() { j.depth-- }()
	children := s.children
	switch s.name {
	case "use":
		children = slices.DeleteFunc([]*element{j.target(s.get("href"))}, func(e *element) bool { return e == nil })
		s.matrix = j.frame(s)
	case "switch":
		i := slices.IndexFunc(children, func(e *element) bool { return e.isDrawn() && e.applies() })
		children = children[max(i, 0) : i+1]
	}
	for _, e := range children {
		if !j.spend(10) || !e.applies() || !e.isDrawn() && (e.name != "symbol" || s.name != "use") {
			continue
		}
		if inner, shown := j.enter(s, e); shown {
			yield(inner)
		}
	}
}

func (e *element) isContainer() bool {
	return slices.Contains([]string{"svg", "g", "a", "switch", "use"}, e.name)
}

func (e *element) isDrawn() bool {
	return e.isContainer() || slices.Contains([]string{
		"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "flowRoot", "textArea", "image", "foreignObject",
	}, e.name)
}

// applies reports whether e is for a plain reader of English.
func (e *element) applies() bool {
	return e.get("requiredExtensions") == "" && strings.Contains(cmp.Or(e.get("systemLanguage"), "en"), "en")
}

func (j *job) children(dst *layer, s scope) {
	j.members(s, func(member scope) { j.group(dst, member, j.draw) })
}

// draw puts an element on dst, apart from what group does.
func (j *job) draw(dst *layer, s scope) {
	switch visibility := s.inherited("visibility"); {
	case s.name == "svg" || s.name == "symbol":
		inner, port := j.nested(s)
		if overflow := s.get("overflow"); overflow == "visible" || overflow == "auto" {
			j.children(dst, inner)
			return
		}
		j.through(dst, alpha, func(l *layer) { j.children(l, inner) }, func(l *layer) { j.fill(l, port.outline(), s.matrix, false, solid()) })
	case s.isContainer():
		j.children(dst, s)
	case visibility == "hidden" || visibility == "collapse":
	case s.name == "text" || s.name == "flowRoot" || s.name == "textArea":
		if s.hasText {
			j.fail(errors.New("the SVG has text, which needs its fonts; convert the text to outlines, or export it as PNG"))
		}
	case s.name == "image":
		if !s.clipping {
			j.paintImage(dst, s)
		}
	case s.name == "foreignObject":
		j.refuse("a foreignObject, such as an angular gradient or a background blur")
	case s.clipping:
		j.fill(dst, j.shape(s), s.matrix, s.inherited("clip-rule") == "evenodd", solid())
	default:
		j.paintShape(dst, s)
	}
}

func solid() paint { return flat(color.NRGBA{A: 255}, 1) }

// nested returns the scope within an inner svg or a symbol, and its port.
func (j *job) nested(s scope) (scope, box) {
	port := box{j.position(s.element, "x", "y", s.viewport, point{}), j.position(s.element, "width", "height", s.viewport, s.viewport)}
	if s.outer.name == "use" {
		port.size = j.position(s.outer.element, "width", "height", s.viewport, port.size)
	}
	s.matrix, s.viewport = j.fit(s, s.element, port)
	return s, port
}

func (j *job) paintShape(dst *layer, s scope) {
	for _, name := range []string{"marker", "marker-start", "marker-mid", "marker-end"} {
		if j.target(strings.TrimPrefix(s.inherited(name), "none")) != nil {
			j.refuse("markers, such as arrowheads")
		}
	}
	o, order := j.shape(s), []string{"fill", "stroke"}
	if len(o) == 0 {
		return
	}
	if first, _, _ := strings.Cut(s.inherited("paint-order"), "fill"); strings.Contains(first, "stroke") {
		slices.Reverse(order)
	}
	for _, property := range order {
		switch p, ok := j.paint(s, property, o); {
		case ok && property == "fill":
			j.fill(dst, o, s.matrix, s.inherited("fill-rule") == "evenodd", p)
		case ok:
			j.fill(dst, j.stroke(s, o), s.matrix, false, p)
		}
	}
}

// bounds returns the box around the shapes of s, after m has led from pixels to other units.
func (j *job) bounds(s scope, m matrix) box {
	var around outline
	var visit func(scope)
	visit = func(s scope) {
		if s.outer != nil && (s.name == "svg" || s.name == "symbol") {
			s, _ = j.nested(s)
		}
		if o := j.shape(s); len(o) > 0 && len(o[0].points) > 0 {
			around = append(around, o.bounds(m.after(s.matrix)).outline()...).bounds(identity).outline()
		}
		if s.isContainer() || s.name == "symbol" {
			j.members(s, visit)
		}
	}
	visit(s)
	return around.bounds(identity)
}
