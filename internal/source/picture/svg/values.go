package svg

import (
	"math"
	"strconv"
	"strings"
)

const (
	blanks = " ,\t\r\n"
	degree = math.Pi / 180
)

// cutNumber takes a number off the front of s. They may touch, as in 1.5.5-2.
func cutNumber(s string) (n float64, rest string, ok bool) {
	s = strings.TrimLeft(s, blanks)
	end := 0
	skip := func(set string, most int) bool {
		start := end
		for end < len(s) && end-start < most && strings.IndexByte(set, s[end]) >= 0 {
			end++
		}
		return end > start
	}
	const digits = "0123456789"
	skip("+-", 1)
	skip(digits, len(s))
	skip(".", 1)
	skip(digits, len(s))
	if before := end; skip("eE", 1) {
		if skip("+-", 1); !skip(digits, len(s)) {
			end = before // the e of em
		}
	}
	n, err := strconv.ParseFloat(s[:end], 64)
	return n, s[end:], err == nil
}

// numbers reads a list, in which CSS may give the usual units.
func (j *job) numbers(list string) (all []float64) {
	for rest := list; strings.Trim(rest, blanks) != "" && j.spend(40); {
		n, after, ok := cutNumber(rest)
		if !ok {
			j.refuse("the numbers %.40q", list)
		}
		all, rest = append(all, n), strings.TrimPrefix(strings.TrimPrefix(after, "px"), "deg")
	}
	return all
}

var units = [...]struct {
	name   string
	pixels float64
}{{"", 1}, {"px", 1}, {"pt", 96.0 / 72}, {"pc", 16}, {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"in", 96}}

// absolute reads a length in pixels. An em will do where only proportions matter.
func absolute(s string, emWillDo bool) (float64, bool) {
	n, unit, ok := cutNumber(s)
	for _, u := range units {
		if ok && unit == u.name {
			return n * u.pixels, true
		}
	}
	if ok && emWillDo && unit == "em" {
		return 16 * n, true
	}
	return 0, false
}

// length reads one that may be a percentage of whole, or missing.
func (j *job) length(s string, whole, fallback float64) float64 {
	if !j.spend(20*len(s)) || s == "" || s == "auto" || s == "none" || s == "null" {
		return fallback
	}
	if n, unit, ok := cutNumber(s); ok && unit == "%" {
		return n * whole / 100
	}
	n, ok := absolute(s, false)
	if !ok {
		j.refuse("the length %.40q", s)
	}
	return n
}

// position reads two lengths of e, which are across and down a whole.
func (j *job) position(e *element, x, y string, whole, fallback point) point {
	return point{j.length(e.get(x), whole.x, fallback.x), j.length(e.get(y), whole.y, fallback.y)}
}

// diagonal is what a percentage is of, if it is neither across nor down.
func diagonal(whole point) float64 { return whole.length() / math.Sqrt2 }

func (j *job) opacity(s string) float64 {
	if s == "inherit" {
		return 1
	}
	return min(max(j.length(s, 1, 1), 0), 1)
}

func (j *job) transform(list string) matrix {
	m := identity
	for rest := strings.TrimPrefix(list, "none"); strings.Trim(rest, blanks) != "" && j.spend(100); {
		var call string
		call, rest, _ = strings.Cut(rest, ")")
		name, args, _ := strings.Cut(call, "(")
		step, ok := transformOf(strings.Trim(name, blanks), j.numbers(args))
		if !ok {
			j.refuse("the transform %.40q", list)
		}
		m = m.after(step)
	}
	return m
}

func transformOf(name string, n []float64) (matrix, bool) {
	switch name + strconv.Itoa(len(n)) {
	case "matrix6":
		return matrix{n[0], n[1], n[2], n[3], n[4], n[5]}, true
	case "translate1", "translateX1":
		return moving(point{x: n[0]}), true
	case "translateY1":
		return moving(point{y: n[0]}), true
	case "translate2":
		return moving(point{n[0], n[1]}), true
	case "scale1", "scale2":
		return scaling(n[0], n[len(n)-1]), true
	case "rotate1":
		return turning(n[0] * degree), true
	case "rotate3":
		return moving(point{n[1], n[2]}).after(turning(n[0] * degree)).after(moving(point{-n[1], -n[2]})), true
	case "skewX1":
		return matrix{a: 1, c: math.Tan(n[0] * degree), d: 1}, true
	case "skewY1":
		return matrix{a: 1, b: math.Tan(n[0] * degree), d: 1}, true
	}
	return identity, false
}

// words cuts s at the blanks and commas that are outside brackets.
func words(s string) []string {
	var all []string
	start, depth := 0, 0
	for i, c := range s + " " {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case i == len(s) || depth == 0 && strings.ContainsRune(blanks, c):
			if i > start {
				all = append(all, s[start:i])
			}
			start = i + 1
		}
	}
	return all
}

// cutCall takes name(args) apart.
func cutCall(s string) (name, args string) {
	name, args, _ = strings.Cut(s, "(")
	return name, strings.TrimSpace(strings.TrimSuffix(args, ")"))
}
