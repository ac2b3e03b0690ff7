package svg

import "math"

// A tint is red, green and blue from 0 to 1, whatever their alpha.
type tint struct{ r, g, b float32 }

func (c ink) tint() tint {
	if c.a <= 0 {
		return tint{}
	}
	k := 1 / c.a
	return tint{within(c.r*k, 1), within(c.g*k, 1), within(c.b*k, 1)}
}

// ink returns t at an alpha of up to 255.
func (t tint) ink(alpha float32) ink { return ink{t.r * alpha, t.g * alpha, t.b * alpha, alpha} }

func (c ink) times(k float32) ink { return ink{c.r * k, c.g * k, c.b * k, c.a * k} }
func (c ink) plus(d ink) ink      { return ink{c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a} }
func (c ink) over(below ink) ink  { return c.plus(below.times(1 - alpha(c))) }

// A mode gives the colour where two overlap, as in W3C's Compositing and Blending.
type mode func(top, below tint) tint

// on returns what top is laid on below as.
func (m mode) on(top, below ink) ink {
	return top.times(1 - alpha(below)).plus(m(top.tint(), below.tint()).ink(top.a * alpha(below)))
}

func (j *job) mode(name string) mode {
	switch name {
	case "hue":
		return func(a, b tint) tint { return a.saturated(b.saturation()).lit(b.light()) }
	case "saturation":
		return func(a, b tint) tint { return b.saturated(a.saturation()).lit(b.light()) }
	case "color":
		return func(a, b tint) tint { return a.lit(b.light()) }
	case "luminosity":
		return func(a, b tint) tint { return b.lit(a.light()) }
	}
	f := levelMode(name)
	if f == nil {
		j.refuse("the blend mode %.40q", name)
	}
	return func(a, b tint) tint { return tint{f(a.r, b.r), f(a.g, b.g), f(a.b, b.b)} }
}

// levelMode returns a mode that treats each channel alone, or nil.
func levelMode(name string) func(top, below float32) float32 {
	const tiny = 1e-9
	switch name {
	case "multiply":
		return func(a, b float32) float32 { return a * b }
	case "screen":
		return func(a, b float32) float32 { return a + b - a*b }
	case "darken":
		return func(a, b float32) float32 { return min(a, b) }
	case "lighten":
		return func(a, b float32) float32 { return max(a, b) }
	case "difference":
		return func(a, b float32) float32 { return max(a-b, b-a) }
	case "exclusion":
		return func(a, b float32) float32 { return a + b - 2*a*b }
	case "color-dodge":
		return func(a, b float32) float32 { return min(b/max(1-a, tiny), 1) }
	case "color-burn":
		return func(a, b float32) float32 { return 1 - min((1-b)/max(a, tiny), 1) }
	case "overlay":
		return func(a, b float32) float32 { return hardLight(b, a) }
	case "hard-light":
		return hardLight
	case "soft-light":
		return softLight
	}
	return nil
}

func hardLight(a, b float32) float32 {
	if a <= 0.5 {
		return 2 * a * b
	}
	return 1 - 2*(1-a)*(1-b)
}

func softLight(a, b float32) float32 {
	switch {
	case a <= 0.5:
		return b - (1-2*a)*b*(1-b)
	case b <= 0.25:
		return b + (2*a-1)*((16*b-12)*b+3)*b
	}
	return b + (2*a-1)*(float32(math.Sqrt(float64(b)))-b)
}

func (t tint) light() float32      { return 0.3*t.r + 0.59*t.g + 0.11*t.b }
func (t tint) saturation() float32 { return max(t.r, t.g, t.b) - min(t.r, t.g, t.b) }

// spread returns t with the level from moved to another, and all distances from it k times as long.
func (t tint) spread(from, to, k float32) tint {
	return tint{to + (t.r-from)*k, to + (t.g-from)*k, to + (t.b-from)*k}
}

func (t tint) saturated(saturation float32) tint {
	return t.spread(min(t.r, t.g, t.b), 0, saturation/max(t.saturation(), 1e-6))
}

// lit gives up as much saturation as it must to stay within range.
func (t tint) lit(light float32) tint {
	now := t.light()
	below, above := max(now-min(t.r, t.g, t.b), 1e-6), max(max(t.r, t.g, t.b)-now, 1e-6)
	return t.spread(now, light, min(1, light/below, (1-light)/above))
}

// blended lays content on what is below it by the opacity and the blend mode of s.
// What blends within content then sees nothing below s.
func (j *job) blended(s scope, content func(*layer)) func(*layer) {
	opacity := float32(j.opacity(s.get("opacity")))
	if opacity == 1 && !s.set("mix-blend-mode") && s.get("isolation") != "isolate" {
		return content
	}
	return func(dst *layer) {
		l := j.newLayer(dst.Rect)
		defer j.release(l)
		content(l)
		if s.set("mix-blend-mode") {
			m := j.mode(s.get("mix-blend-mode"))
			j.set(l, l.drawn, func(x, y int) ink { return m.on(l.at(x, y), dst.at(x, y)) })
		}
		j.lay(dst, l, func(int, int) float32 { return opacity })
	}
}
