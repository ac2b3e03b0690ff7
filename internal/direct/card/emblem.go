package card

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// A figure is a line or a solid of a drawing that is 100 high and about x = 0.
// Its path is made of these, with y downwards and angles clockwise from the top:
//
//	M x y                  start a line
//	L x y                  go straight on
//	Q x y x y              curve, by one point to another
//	C x y x y x y          curve, by two points to another
//	A x y radius from to   go round an arc
//	S x y radius points    a star
type figure struct {
	color uint32
	path  string
	kind  figureKind
}

type figureKind int

const (
	line     figureKind = 0
	solid    figureKind = 1 << iota // filled; all of it must be in sight of its middle
	mirrored                        // drawn on both sides of x = 0
)

// lines returns the figure as straight pieces.
func (f figure) lines() (all [][]vector) {
	words := strings.Fields(f.path)
	number := func() float64 {
		v, _ := strconv.ParseFloat(words[0], 64) // a test draws every figure
		words = words[1:]
		return v
	}
	point := func() vector { return vector{number(), number()} }
	around := func(centre vector, radius, degrees float64) vector {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		return centre.plus(vector{sin, -cos}, radius)
	}
	for len(words) > 0 {
		verb := words[0]
		if words = words[1:]; verb == "M" || verb == "S" || len(all) == 0 {
			all = append(all, nil)
		}
		l := &all[len(all)-1]
		switch verb {
		case "M", "L":
			*l = append(*l, point())
		case "Q":
			*l = append(*l, curve((*l)[len(*l)-1], point(), point())...)
		case "C":
			*l = append(*l, curve((*l)[len(*l)-1], point(), point(), point())...)
		case "A":
			centre, radius, from, to := point(), number(), number(), number()
			for i := range curveSteps*2 + 1 {
				*l = append(*l, around(centre, radius, from+(to-from)*float64(i)/(2*curveSteps)))
			}
		case "S":
			centre, radius, points := point(), number(), number()
			for i := range 2 * int(points) {
				*l = append(*l, around(centre, radius*[2]float64{1, 0.4}[i%2], float64(i)*180/points))
			}
		}
	}
	if f.kind&mirrored != 0 {
		for _, l := range all {
			all = append(all, transform(l, func(v vector) vector { return vector{-v.x, v.y} }))
		}
	}
	return all
}

const curveSteps = 16

// curve returns points along a Bézier curve, after the first.
func curve(controls ...vector) (points []vector) {
	for i := range curveSteps {
		rest := slices.Clone(controls)
		for ; len(rest) > 1; rest = rest[:len(rest)-1] {
			for j := range len(rest) - 1 {
				rest[j] = rest[j].toward(rest[j+1], float64(i+1)/curveSteps)
			}
		}
		points = append(points, rest[0])
	}
	return points
}

func transform[T any](points []vector, f func(vector) T) []T {
	out := make([]T, len(points))
	for i, v := range points {
		out[i] = f(v)
	}
	return out
}

// An Emblem is a drawing beside or above a message. Its dots lie along its lines,
// rather than on a grid, so its light can be as smooth as they are.
type Emblem struct {
	figures []figure
	// The drawing is height cells high, with its x = 0 and y = 0 at a cell.
	height, pitch int
	at            image.Point
	flipped       bool
	palette       palette.Palette
}

func (e Emblem) place(v vector) vector {
	if e.flipped {
		v.x = -v.x
	}
	return at(e.at).plus(v, float64(e.height)/100)
}

func (e Emblem) bounds() (r image.Rectangle) {
	for _, f := range e.figures {
		for _, v := range slices.Concat(f.lines()...) {
			r = r.Union(image.Rect(0, 0, e.pitch, e.pitch).Add(e.place(v).cell()).Sub(inset(e.pitch)))
		}
	}
	return r
}

func (v vector) cell() image.Point { return image.Pt(int(math.Round(v.x)), int(math.Round(v.y))) }

// A bead is a dot of an emblem, with its share of the drawing.
type bead struct {
	dot
	lines, areas [][]vector
}

// beads returns dots that are at least the pitch apart, across or down.
func (e Emblem) beads() (all []bead) {
	// nearest returns a bead that leaves no room for one at v, and adds one if there is none.
	nearest := func(v vector, c color.NRGBA) *bead {
		i := slices.IndexFunc(all, func(b bead) bool { return distance(b.at, v.cell()) < e.pitch })
		if i < 0 {
			i, all = len(all), append(all, bead{dot: dot{v.cell(), c}})
		}
		return &all[i]
	}
	for _, f := range e.figures {
		c := Visible(rgb(f.color), e.palette)
		for _, l := range f.lines() {
			if l = transform(l, e.place); f.kind&solid != 0 {
				var middle vector
				for _, v := range l {
					middle = middle.plus(v, 1/float64(len(l)))
				}
				b := nearest(middle, c)
				for i, v := range l {
					b.areas = append(b.areas, []vector{middle, v, l[(i+1)%len(l)]})
				}
				continue
			}
			var own *bead
			for _, piece := range steps(l) {
				// Where lines cross, the dot that is there already may have another colour.
				if b := nearest(piece[0], c); b.color == c || own == nil {
					own = b
				} else {
					own = &all[slices.IndexFunc(all, func(b bead) bool { return b.at == own.at })]
				}
				own.lines = append(own.lines, piece)
			}
		}
	}
	return all
}

// steps cuts a line into pieces of at most a cell.
func steps(l []vector) (all [][]vector) {
	if len(l) == 1 {
		return [][]vector{l}
	}
	for i, to := range l[1:] {
		n := math.Ceil(math.Hypot(to.x-l[i].x, to.y-l[i].y))
		for k := range int(n) {
			all = append(all, []vector{l[i].toward(to, float64(k)/n), l[i].toward(to, float64(k+1)/n)})
		}
	}
	return all
}

func (e Emblem) dots() (all []dot) {
	for _, b := range e.beads() {
		all = append(all, b.dot)
	}
	return all
}

func (e Emblem) lamps(light Light, object image.Point) (all []script.Lamp) {
	place := func(v vector) script.Point {
		return script.Point{X: v.x + float64(object.X)/2, Y: v.y + float64(object.Y)/2}
	}
	pitch, least := float64(e.pitch), fitting(object)
	for _, b := range e.beads() {
		l := script.Lamp{Color: b.color, Centre: place(at(b.at)), Spacing: pitch, Radius: max(0.34*pitch, least), Matte: e.pitch == 1, Off: script.Never}
		for _, area := range b.areas {
			l.Areas, l.Radius = append(l.Areas, transform(area, place)), 0.1*pitch
		}
		if light == Tube {
			for _, piece := range b.lines {
				l.Lines = append(l.Lines, transform(piece, place))
			}
		} else if l.Areas == nil {
			l.Lines, l.Radius = [][]script.Point{{l.Centre}}, max(0.44*pitch, least)
		}
		all = append(all, l)
	}
	return all
}

func rgb(c uint32) color.NRGBA { return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }
