package svg

import (
	"math"
	"strings"
)

// pointWork is the work of making a point, and what bounds their memory.
const pointWork = 60

// shape returns the outline of an element, or nil if it has none.
func (j *job) shape(s scope) outline {
	e, port, scale := s.element, s.viewport, s.matrix.stretch()
	at := func(x, y string) point { return j.position(e, x, y, port, point{}) }
	radii := func() point { // either stands for both
		r := j.position(e, "rx", "ry", port, point{-1, -1})
		return j.position(e, "rx", "ry", port, point{r.y, r.x})
	}
	switch e.name {
	case "path":
		return j.path(e.get("d"), scale)
	case "line":
		return outline{{points: []point{at("x1", "y1"), at("x2", "y2")}}}
	case "polyline", "polygon":
		c := contour{closed: e.name == "polygon"}
		for n := j.numbers(e.get("points")); len(n) >= 2; n = n[2:] {
			c.points = append(c.points, point{n[0], n[1]})
		}
		return outline{c}
	case "image":
		return rectangle(j.port(s), point{}, scale)
	case "rect":
		return rectangle(box{at("x", "y"), at("width", "height")}, radii(), scale)
	case "circle", "ellipse":
		r := radii()
		if e.name == "circle" {
			r.x = j.length(e.get("r"), diagonal(port), 0)
			r.y = r.x
		}
		if r.x > 0 && r.y > 0 {
			m := moving(at("cx", "cy")).after(scaling(r.x, r.y))
			return outline{{appendArc([]point{m.of(point{x: 1})}, m, 0, 2*math.Pi, scale), true}}
		}
	}
	return nil
}

func rectangle(b box, radii point, scale float64) outline {
	if !(b.size.x > 0 && b.size.y > 0) {
		return nil
	}
	r := point{min(radii.x, b.size.x/2), min(radii.y, b.size.y/2)}
	if r.x <= 0 || r.y <= 0 {
		return b.outline()
	}
	centres := box{b.corner.plus(r), b.size.minus(r.times(2))}.outline()[0].points
	var points []point
	for i := range 4 {
		angle := float64(i-1) * math.Pi / 2
		before, corner := moving(centres[i]).after(scaling(r.x, r.y)), moving(centres[(i+1)%4]).after(scaling(r.x, r.y))
		start := turning(angle).of(point{x: 1})
		points = appendArc(append(points, before.of(start), corner.of(start)), corner, angle, math.Pi/2, scale)
	}
	return outline{{points, true}}
}

// A pen follows the commands of a path.
type pen struct {
	done    outline
	points  []point // of the contour in hand
	at      point
	control point // the last of the latest curve
	scale   float64
}

// path reads path data. scale is the pixels in a unit.
func (j *job) path(data string, scale float64) outline {
	const commands, counts = "mlhvcsqtaz", "2211644270"
	p := pen{scale: scale, points: []point{{}}}
	var command, before byte
	for rest := strings.TrimPrefix(data, "none"); j.err == nil; before = command | ' ' {
		if rest = strings.TrimLeft(rest, blanks); rest == "" {
			break
		}
		switch {
		case strings.IndexByte(commands, rest[0]|' ') >= 0:
			command, rest = rest[0], rest[1:]
		case before == 'm':
			command-- // further pairs are lines: L or l
		case command == 0 || before == 'z':
			j.refuse("a path that is damaged at %.20q", rest)
			return nil
		}
		var n [7]float64
		for i := range int(counts[strings.IndexByte(commands, command|' ')] - '0') {
			rest = strings.TrimLeft(rest, blanks)
			text, after := rest, ""
			if command|' ' == 'a' && (i == 3 || i == 4) && rest != "" {
				text, after = rest[:1], rest[1:] // flags need no space after them
			}
			var ok bool
			if n[i], text, ok = cutNumber(text); !ok {
				j.refuse("a path that is damaged at %.20q", rest)
			}
			rest = text + after
		}
		had := len(p.points)
		p.obey(command, before, n)
		j.spend(pointWork * max(len(p.points)-had, 1))
	}
	p.lift(false, point{})
	return p.done
}

func (p *pen) obey(command, before byte, n [7]float64) {
	var origin point
	if command >= 'a' {
		origin = p.at
	}
	arg := func(i int) point { return origin.plus(point{n[i], n[i+1]}) }
	mirrored := func(after string) point {
		if strings.IndexByte(after, before) < 0 {
			return p.at
		}
		return p.control.toward(p.at, 2)
	}
	switch command | ' ' {
	case 'm':
		p.lift(false, arg(0))
	case 'z':
		p.lift(true, p.points[0])
	case 'l':
		p.line(arg(0))
	case 'h':
		p.line(point{origin.x + n[0], p.at.y})
	case 'v':
		p.line(point{p.at.x, origin.y + n[0]})
	case 'c':
		p.cubic(arg(0), arg(2), arg(4))
	case 's':
		p.cubic(mirrored("cs"), arg(0), arg(2))
	case 'q':
		p.quadratic(arg(0), arg(2))
	case 't':
		p.quadratic(mirrored("qt"), arg(0))
	case 'a':
		p.arc(point{math.Abs(n[0]), math.Abs(n[1])}, n[2]*math.Pi/180, n[3] != 0, n[4] != 0, arg(5))
	}
}

// lift ends the contour, and starts another.
func (p *pen) lift(closed bool, next point) {
	if len(p.points) > 1 || closed {
		p.done = append(p.done, contour{p.points, closed})
	}
	p.points, p.at = []point{next}, next
}

func (p *pen) line(to point) { p.points, p.at = append(p.points, to), to }

func (p *pen) cubic(b, c, d point) {
	a := p.at
	n := pieces(1.5 * p.scale * max(a.toward(c, 0.5).minus(b).length(), b.toward(d, 0.5).minus(c).length()))
	for i := 1; i < n; i++ {
		t := float64(i) / float64(n)
		ab, bc, cd := a.toward(b, t), b.toward(c, t), c.toward(d, t)
		p.line(ab.toward(bc, t).toward(bc.toward(cd, t), t))
	}
	p.line(d)
	p.control = c
}

func (p *pen) quadratic(control, to point) {
	p.cubic(p.at.toward(control, 2.0/3), to.toward(control, 2.0/3), to)
	p.control = control
}

func (p *pen) arc(radii point, tilt float64, large, clockwise bool, to point) {
	if radii.x == 0 || radii.y == 0 || to == p.at {
		p.line(to)
		return
	}
	// Work where the ellipse is the unit circle. One that is too small grows.
	ellipse := moving(p.at.toward(to, 0.5)).after(turning(tilt)).after(scaling(radii.x, radii.y))
	end := ellipse.inverse().of(to)
	if half := end.length(); half > 1 {
		ellipse, end = ellipse.after(scaling(half, half)), end.times(1/half)
	}
	half := min(end.length(), 1)
	centre, sweep := point{-end.y, end.x}.times(math.Sqrt(1-half*half)/half), 2*math.Asin(half)
	if large == clockwise {
		centre = centre.times(-1)
	}
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	start := end.times(-1).minus(centre)
	p.points = appendArc(p.points, ellipse.after(moving(centre)), math.Atan2(start.y, start.x), sweep, p.scale)
	p.points[len(p.points)-1], p.at = to, to
}
