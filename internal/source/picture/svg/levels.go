package svg

import (
	"math"
	"slices"
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// inkFrom takes levels from 0 to 1 that are not premultiplied.
func inkFrom(r, g, b, a float32) ink {
	return tint{within(r, 1), within(g, 1), within(b, 1)}.ink(255 * within(a, 1))
}

func (j *job) colorMatrix(s scope) func(ink) ink {
	n, m := j.numbers(s.get("values")), [20]float32{0: 1, 6: 1, 12: 1, 18: 1}
	grey := [3]float64{0.213, 0.715, 0.072}
	turn := func(cos, sin float64) {
		quarter := [9]float64{-0.213, -0.715, 0.928, 0.143, 0.140, -0.283, -0.787, 0.715, 0.072}
		for i, v := range quarter {
			at := i/3*5 + i%3
			m[at] = float32(grey[i%3] + cos*(float64(m[at])-grey[i%3]) + sin*v)
		}
	}
	switch kind := s.get("type"); {
	case kind == "luminanceToAlpha":
		m = [20]float32{15: 0.2126, 0.7152, 0.0722}
	case kind == "saturate" && len(n) == 1:
		turn(n[0], 0)
	case kind == "hueRotate" && len(n) == 1:
		turn(math.Cos(n[0]*degree), math.Sin(n[0]*degree))
	case len(n) == len(m):
		for i, v := range n {
			m[i] = float32(v)
		}
	}
	return func(c ink) ink {
		t, a := c.tint(), alpha(c)
		row := func(i int) float32 { return m[i]*t.r + m[i+1]*t.g + m[i+2]*t.b + m[i+3]*a + m[i+4] }
		return inkFrom(row(0), row(5), row(10), row(15))
	}
}

func (j *job) transfer(s scope) func(ink) ink {
	curves := [4]func(float32) float32{unchanged, unchanged, unchanged, unchanged}
	for _, e := range s.children {
		if i := slices.Index([]string{"feFuncR", "feFuncG", "feFuncB", "feFuncA"}, e.name); i >= 0 && j.spend(500) {
			curves[i] = j.curve(e)
		}
	}
	return func(c ink) ink {
		t := c.tint()
		return inkFrom(curves[0](t.r), curves[1](t.g), curves[2](t.b), curves[3](alpha(c)))
	}
}

func unchanged(v float32) float32 { return v }

func (j *job) curve(e *element) func(float32) float32 {
	table := j.numbers(e.get("tableValues"))
	switch kind, last := e.get("type"), len(table)-1; {
	case kind == "linear":
		slope, intercept := j.number(e, "slope", 1), j.number(e, "intercept", 0)
		return func(v float32) float32 { return slope*v + intercept }
	case kind == "gamma":
		amplitude, exponent, offset := j.number(e, "amplitude", 1), j.number(e, "exponent", 1), j.number(e, "offset", 0)
		return func(v float32) float32 { return amplitude*float32(math.Pow(float64(v), float64(exponent))) + offset }
	case kind == "discrete" && last >= 0:
		return func(v float32) float32 { return float32(table[min(int(within(v, 1)*float32(last+1)), last)]) }
	case kind == "table" && last >= 0:
		return func(v float32) float32 {
			i, part := math.Modf(float64(within(v, 1)) * float64(last))
			return float32(table[int(i)]*(1-part) + table[min(int(i)+1, last)]*part)
		}
	}
	return unchanged
}

// light says whether an effect works on linear light, as most do, or on sRGB.
// Results are kept in sRGB, where eight bits are enough for dark colours.
type light bool

const gammaSteps = 1 << 14

var gammaTables = sync.OnceValues(func() (toLinear, toSRGB *[gammaSteps + 1]float32) {
	toLinear, toSRGB = new([gammaSteps + 1]float32), new([gammaSteps + 1]float32)
	for i := range toLinear {
		v := float64(i) / gammaSteps
		linear, _, _ := colorful.Color{R: v}.LinearRgb()
		toLinear[i], toSRGB[i] = float32(linear), float32(colorful.LinearRgb(v, 0, 0).R)
	}
	return toLinear, toSRGB
})

func (linear light) from(c ink) ink {
	if !linear {
		return c
	}
	table, _ := gammaTables()
	return c.lookedUp(table)
}

func (linear light) to(c ink) ink {
	if !linear {
		return c
	}
	_, table := gammaTables()
	return c.clamped().lookedUp(table)
}

func (c ink) lookedUp(table *[gammaSteps + 1]float32) ink {
	t := c.tint()
	return tint{table[int(t.r*gammaSteps+0.5)], table[int(t.g*gammaSteps+0.5)], table[int(t.b*gammaSteps+0.5)]}.ink(c.a)
}
