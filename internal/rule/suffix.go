package rule

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
)

// edgeLetters holds Golly's letter for each Edge.
const edgeLetters = "PTKCS"

// longestSide is the largest width or height that Golly gives a board.
const longestSide = 2_000_000_000

// String returns the suffix that Golly adds to a rule for this board, such as
// ":T30,20". It is empty for the plane.
func (b Board) String() string {
	switch {
	case b.Width == 0 && b.Height == 0:
		return ""
	case b.Edge == Sphere:
		return fmt.Sprintf(":S%d", b.Width)
	}
	width := measure{b.Width, b.Shift.X, b.Edge == Klein && b.TwistTop}
	height := measure{b.Height, b.Shift.Y, b.Edge == Klein && !b.TwistTop}
	return fmt.Sprintf(":%c%v,%v", edgeLetters[b.Edge], width, height)
}

// A measure is one of the two in a suffix: "30", "30+5" or "30*+1".
type measure struct {
	size, shift int
	twisted     bool
}

func (s measure) String() string {
	text := strconv.Itoa(s.size)
	if s.twisted {
		text += "*"
	}
	if s.shift != 0 {
		text += fmt.Sprintf("%+d", s.shift)
	}
	return text
}

var errSuffix = errors.New("write a board as :P, :T, :K, :C or :S and its size, as in :T30,20")

func parseMeasure(text string) (s measure, err error) {
	digits, rest := cutDigits(text)
	if s.size, err = strconv.Atoi("0" + digits); err != nil || s.size > longestSide {
		return s, fmt.Errorf("a board's side is at most %d cells", longestSide)
	}
	if rest, s.twisted = strings.CutPrefix(rest, "*"); rest == "" || rest == "+" || rest == "-" {
		return s, nil
	}
	if s.shift, err = strconv.Atoi(rest); err != nil || isDigit(rest[0]) {
		return s, errSuffix
	}
	if s.size > 0 {
		s.shift %= s.size
	}
	return s, nil
}

// ParseBoard reads what follows the colon in a rule, as a board for r. As in Golly,
// that of a Wide rule is at least twice its range a side.
func (r Rule) ParseBoard(text string) (Board, error) {
	b, err := parseBoard(withoutSpaces(text))
	if err != nil {
		return b, err
	}
	for _, side := range []*int{&b.Width, &b.Height} {
		if *side > 0 {
			*side = max(*side, 2*r.reach)
		}
	}
	// With no suffix, a board may yet be given in another way.
	if text == "" {
		return b, nil
	}
	return b, r.Suits(b)
}

func parseBoard(text string) (Board, error) {
	text = strings.ToUpper(text)
	if len(text) <= 1 && strings.Contains(edgeLetters, text) {
		return Board{}, nil
	}
	edge := strings.IndexByte(edgeLetters, text[0])
	if edge < 0 {
		return Board{}, errSuffix
	}
	first, second, _ := strings.Cut(text[1:], ",")
	width, err := parseMeasure(first)
	height := measure{size: width.size}
	if err == nil && second != "" {
		height, err = parseMeasure(second)
	}
	if err != nil {
		return Board{}, err
	}
	return boardOf(Edge(edge), width, height)
}

func boardOf(edge Edge, width, height measure) (Board, error) {
	b := Board{Edge: edge, Width: width.size, Height: height.size, Shift: image.Pt(width.shift, height.shift), TwistTop: width.twisted}
	shifted := b.Shift != image.Point{}
	switch {
	case !b.Finite() && (shifted || edge != Dead && edge != Torus):
		return Board{}, errors.New("only :P and :T without a shift can have a size of 0")
	case edge == Sphere && b.Width != b.Height:
		return Board{}, errors.New("a sphere has one size, as in :S30")
	case edge != Klein && (width.twisted || height.twisted), width.twisted && height.twisted:
		return Board{}, errors.New("only :K has a twist, on one of its sizes, as in :K30*,20")
	case shifted && edge != Torus && edge != Klein, b.Shift.X != 0 && b.Shift.Y != 0:
		return Board{}, errors.New("only :T and :K have a shift, on one of their sizes, as in :T30+5,20")
	case edge == Klein && shifted && b.TwistTop != (b.Shift.X != 0):
		return Board{}, errors.New("a Klein bottle's shift goes on its twisted size, as in :K30*+1,20")
	case b.Width == 0 && b.Height == 0:
		return Board{}, nil
	case edge == Klein:
		b.Shift = image.Pt(width.kleinShift(), height.kleinShift())
	}
	return b, nil
}

// kleinShift follows Golly: any shift acts as 1, and as none on an odd size.
func (s measure) kleinShift() int {
	if s.shift != 0 && s.size%2 == 0 {
		return 1
	}
	return 0
}
