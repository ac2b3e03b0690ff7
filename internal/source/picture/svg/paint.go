package svg

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"strings"
)

type paint struct {
	at   field
	work int // for each pixel
}

func inkOf(c color.NRGBA, opacity float64) ink {
	alpha := float32(opacity) * float32(c.A) / 255
	return ink{float32(c.R) * alpha, float32(c.G) * alpha, float32(c.B) * alpha, 255 * alpha}
}

func flat(c color.NRGBA, opacity float64) paint {
	only := inkOf(c, opacity)
	return paint{at: func(int, int) ink { return only }}
}

func (j *job) color(s scope, value string) color.NRGBA {
	if strings.EqualFold(value, "currentColor") {
		value = s.inherited("color")
	}
	if !j.spend(20*len(value)) || value == "" || strings.EqualFold(value, "currentColor") {
		return color.NRGBA{A: 255}
	}
	c, ok := parseColor(value)
	if !ok {
		j.refuse("the colour %.40q", value)
	}
	return c
}

// paint returns what the fill or the stroke of a shape is done in, if anything.
func (j *job) paint(s scope, property string, o outline) (paint, bool) {
	value, opacity := s.inherited(property), j.opacity(s.inherited(property+"-opacity"))
	if strings.HasPrefix(value, "url(") {
		switch server := j.target(value); {
		case server == nil:
		case server.name == "linearGradient" || server.name == "radialGradient":
			return j.gradient(s, j.withTemplates(server), o, opacity)
		case server.name == "pattern":
			return j.pattern(s, j.withTemplates(server), o, opacity)
		default:
			j.refuse("a %.40s as its %s", server.name, property)
		}
		_, fallback, _ := strings.Cut(value, ")")
		value = cmp.Or(strings.TrimSpace(fallback), "none")
	}
	if value == "none" || value == "" && property == "stroke" {
		return paint{}, false
	}
	c := j.color(s, value)
	return flat(c, opacity), c.A > 0 && opacity > 0
}

// withTemplates returns a gradient or a pattern with what it takes from those that it links to.
func (j *job) withTemplates(g *element) *element {
	whole := &element{name: g.name, properties: map[string]string{}, parent: g.parent}
	for range 16 {
		if g == nil || !j.spend(50*(len(g.properties)+len(whole.properties)+len(g.children))) {
			break
		}
		nearer := whole.properties
		whole.properties = maps.Clone(g.properties)
		maps.Copy(whole.properties, nearer)
		if whole.children == nil {
			for _, child := range g.children {
				if child.name == "stop" || whole.name == "pattern" && child.isDrawn() {
					whole.children = append(whole.children, child)
				}
			}
		}
		g = j.target(g.get("href"))
	}
	return whole
}

func (j *job) gradient(s scope, g *element, o outline, opacity float64) (paint, bool) {
	if len(g.children) == 0 || !j.spend(2000+300*len(g.children)) {
		return paint{}, false
	}
	m, whole := s.matrix, s.viewport
	if g.get("gradientUnits") != "userSpaceOnUse" {
		bounds := o.bounds(identity)
		if bounds.size.x == 0 || bounds.size.y == 0 {
			return paint{}, false
		}
		m, whole = m.after(bounds.unit()), point{1, 1}
	}
	back := m.after(j.transform(g.get("gradientTransform"))).inverse()
	along, inks, spread := j.course(g, whole), j.inks(g.children, opacity), g.get("spreadMethod")
	return paint{work: 2, at: func(x, y int) ink {
		t := along(back.of(centre(x, y)))
		switch spread {
		case "repeat":
			t -= math.Floor(t)
		case "reflect":
			t = math.Abs(t - 2*math.Round(t/2))
		}
		if math.IsNaN(t) {
			return ink{}
		}
		return inks[int(min(max(t, 0), 1)*float64(len(inks)-1)+0.5)]
	}}, true
}

// course returns how far along a gradient each point is, or NaN if it is not on it.
func (j *job) course(g *element, whole point) func(point) float64 {
	last := func(point) float64 { return 1 }
	if g.name == "linearGradient" {
		from := j.position(g, "x1", "y1", whole, point{})
		d := j.position(g, "x2", "y2", whole, point{x: whole.x}).minus(from)
		if d == (point{}) {
			return last
		}
		return func(p point) float64 { return p.minus(from).dot(d) / d.dot(d) }
	}
	// Circles grow from one around the focus to the outer one.
	middle := j.position(g, "cx", "cy", whole, whole.times(0.5))
	focus, inner := j.position(g, "fx", "fy", whole, middle), j.length(g.get("fr"), diagonal(whole), 0)
	d, growth := middle.minus(focus), j.length(g.get("r"), diagonal(whole), diagonal(whole)/2)-inner
	if growth+inner == 0 {
		return last
	}
	return func(p point) float64 {
		p = p.minus(focus)
		a, b, c := d.dot(d)-growth*growth, p.dot(d)+inner*growth, p.dot(p)-inner*inner
		t := c / (2 * b)
		if math.Abs(a) > 1e-9*growth*growth {
			t = b/a + math.Sqrt(b*b-a*c)/math.Abs(a)
		}
		if inner+t*growth < 0 {
			return math.NaN()
		}
		return t
	}
}

// inks returns the colours of a gradient, at even steps.
func (j *job) inks(stops []*element, opacity float64) []ink {
	inks := make([]ink, 1024)
	var before color.NRGBA
	i, from := 0, 0.0
	for n, stop := range stops {
		s := lineage(stop)
		c := j.color(*s, s.own("stop-color"))
		if c.A = uint8(math.Round(float64(c.A) * j.opacity(s.own("stop-opacity")))); n == 0 {
			before = c
		}
		to := min(max(j.length(stop.get("offset"), 1, 0), from), 1) * float64(len(inks)-1)
		for start := from * float64(len(inks)-1); float64(i) < to; i++ {
			mix := func(a, b uint8) uint8 {
				return uint8(float64(a) + (float64(b)-float64(a))*(float64(i)-start)/(to-start) + 0.5)
			}
			inks[i] = inkOf(color.NRGBA{mix(before.R, c.R), mix(before.G, c.G), mix(before.B, c.B), mix(before.A, c.A)}, opacity)
		}
		before, from = c, to/float64(len(inks)-1)
	}
	for ; i < len(inks); i++ {
		inks[i] = inkOf(before, opacity)
	}
	return inks
}
