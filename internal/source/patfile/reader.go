package patfile

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/source/rulefile"
)

// A reader builds one pattern. Each format first takes in the file's
// description, then calls setRule, then draws.
type reader struct {
	options Options
	pattern *pattern.Pattern

	annotated   int // the states of a History or Super file whose marks are dropped, else 0
	commentSize int
}

func (r *reader) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.pattern.Warnings, warning) {
		r.pattern.Warnings = append(r.pattern.Warnings, warning)
	}
}

func (r *reader) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.pattern.Notes, note) {
		r.pattern.Notes = append(r.pattern.Notes, note)
	}
}

// setRule settles the rule and board, given what the file says, if anything.
func (r *reader) setRule(stated source) (err error) {
	p, text := r.pattern, cmp.Or(stated.text, "Life")
	if r.options.Rule == "" {
		p.Rule, p.Board, err = r.options.Rules.Named(text)
		return stated.blame(err)
	}
	if p.Rule, p.Board, err = r.options.Rules.Given(r.options.Rule); err != nil {
		return fault.Wrap("rule", err)
	}
	if !p.Rule.Stateful() {
		r.annotated = rule.AnnotatedStates(text)
	}
	_, given, _ := rulefile.CutPath(r.options.Rule)
	if _, suffix, bounded := strings.Cut(text, ":"); bounded && given == "" && !strings.HasSuffix(r.options.Rule, ":") {
		p.Board, err = p.Rule.ParseBoard(suffix)
	}
	return stated.blame(err)
}

// state returns the state of a cell that the file gives the state n.
func (r *reader) state(n int) (uint8, error) {
	switch states := cmp.Or(r.annotated, r.pattern.Rule.States()); {
	case n >= states:
		return 0, fmt.Errorf("a cell has state %d, but the rule %v has only %d states; check the rule", n, r.pattern.Rule, states)
	case r.annotated == 0:
		return uint8(n), nil
	case n == rule.Wall:
		r.warn("boundary cells (state 6), which kill their neighbours, are read as dead under %v", r.pattern.Rule)
	case n > 1:
		r.note("%v has no marks, so those of the file are dropped", r.pattern.Rule)
	}
	return uint8(n & 1), nil
}

// gollyOrigin returns the cell of a board that Golly calls 0,0.
func gollyOrigin(b rule.Board) image.Point { return image.Pt(b.Width/2, b.Height/2) }

// corner returns where Golly puts the top left of a drawing of the given size
// that has no position: centred on a board that it fits, otherwise at 0,0.
func corner(b rule.Board, size image.Point) image.Point {
	fits := func(size, side int) bool { return size > 0 && (size <= side || side == 0) }
	if b == (rule.Board{}) || !fits(size.X, b.Width) || !fits(size.Y, b.Height) {
		return image.Point{}
	}
	return gollyOrigin(b).Sub(size.Div(2))
}

// setGeneration reads the number of the file's generation.
func (r *reader) setGeneration(s source) error {
	text := strings.ReplaceAll(s.text, ",", "")
	n, err := strconv.ParseInt(text, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) || !madeOf(text, "+-"+digits) {
		return s.errorf("%.30q is not a generation number", s.text)
	}
	if n < 0 || n > cells.MaxCoordinate {
		n = int64(text[len(text)-1] & 1) // B0 rules tell odd generations from even
		r.warn("the file's generation number is out of range, and is read as %d", n)
	}
	r.pattern.Generation = n
	return nil
}

// parsePoint reads two integers with blanks or a comma between them.
func parsePoint(text string) (image.Point, error) {
	first, second := cutWord(strings.Replace(text, ",", " ", 1))
	x, errX := strconv.Atoi(first)
	y, errY := strconv.Atoi(second)
	if errors.Is(errX, strconv.ErrSyntax) || errors.Is(errY, strconv.ErrSyntax) {
		return image.Point{}, fmt.Errorf("%.30q is not a position; it takes two whole numbers", text)
	}
	if p := image.Pt(x, y); cells.InRange(p) {
		return p, nil
	}
	return image.Point{}, errTooFar
}

func (r *reader) warnOffBoard() { r.warn("cells outside the board %v were dropped", r.pattern.Board) }

// finish drops what lies outside the board, and completes the box.
func (r *reader) finish() {
	p := r.pattern
	board, bounds := p.Board.Rect(), p.Bounds()
	if !bounds.In(board) {
		p.Cells = p.Cells.Cropped(board)
		bounds = p.Cells.Bounds()
		r.warnOffBoard()
	}
	p.Box = p.Box.Intersect(board).Union(bounds)
	if p.Rule.Stateful() {
		p.Cells = p.Cells.Counting(p.Rule.Living())
	}
	if command := cellCommand(p.Comments); command != "" {
		r.warn("the LifeViewer command %s, which changes cells, is ignored", command)
	} else if hasScript(p.Comments) {
		r.note("the LifeViewer script in the comments is ignored")
	}
	if name := rulefile.NameOf(r.options.Rules.Embedded); name != "" && name != p.Rule.String() && r.options.Rule == "" {
		r.warn("the rule table at line %d is ignored; it is called %.40q, and the pattern's rule is %v", r.options.Rules.EmbeddedAt, name, p.Rule)
	}
}
