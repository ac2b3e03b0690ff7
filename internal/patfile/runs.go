package patfile

import (
	"errors"
	"image"
	"strings"

	"github.com/liferender/liferender/internal/cells"
)

// lettersPerPrefix is the number of states, A to X, that each prefix covers.
const lettersPerPrefix = 24

var errRunTooLong = errors.New("the run count is too large; cells must lie within 2^60 of the origin")

// A decoder draws the run-length data of RLE or MCell.
type decoder struct {
	canvas *canvas
	body   source
	// tag reads the cell tag at the start of text; a size of 0 means none.
	tag func(text string) (state, size int)
	// state turns a state of the file into one of the rule.
	state func(int) (uint8, error)
	// quick is true if b and o are dead and live, as they are in RLE.
	quick bool

	left   int         // the x at which rows start
	at     image.Point // the next cell
	offset int         // the next byte
	count  int         // the digits read so far
}

func (r *reader) rleDecoder(c *canvas, body source, origin image.Point) *decoder {
	d := &decoder{canvas: c, body: body, tag: rleTag, state: r.state, quick: true, left: origin.X, at: origin}
	states := max(r.annotated, r.pattern.Rule.States())
	hasCapitals := strings.Contains(body.text, "B") || strings.Contains(body.text, "O")
	if states == 2 && hasCapitals && bodyMadeOf(body, "boBO$"+digits+blanks) {
		d.tag = func(text string) (int, int) { return rleTag(strings.ToLower(text[:1])) }
	}
	return d
}

func rleTag(text string) (state, size int) {
	switch c := text[0]; {
	case c == 'b':
		return 0, 1
	case c == 'o':
		return 1, 1
	case 'p' <= c && c <= 'z':
		if state, size = prefixedTag(text, 'p'); size > 0 {
			return state, size
		}
		return 1, 1 // old files mark live cells with other letters
	}
	return capitalTag(text)
}

// capitalTag reads "." and "A" to "X", the states 0 to 24.
func capitalTag(text string) (state, size int) {
	switch {
	case strings.HasPrefix(text, "."):
		return 0, 1
	case text != "" && 'A' <= text[0] && text[0] <= 'X':
		return int(text[0]-'A') + 1, 1
	}
	return 0, 0
}

// prefixedTag reads a state above 24: a prefix from first up, and a capital,
// which wrapping may have put on the next line.
func prefixedTag(text string, first byte) (state, size int) {
	rest := strings.TrimPrefix(text[1:], "\n")
	if state, _ = capitalTag(rest); state == 0 {
		return 0, 0
	}
	return state + lettersPerPrefix*int(text[0]-first+1), len(text) - len(rest) + 1
}

// decode draws the whole body. Only a body that was properly ended may close
// with a count.
func (d *decoder) decode(ended bool) error {
	for {
		var err error
		if d.quick {
			err = d.quickItems()
		}
		if err == nil && d.offset == len(d.body.text) {
			break
		}
		if err == nil {
			err = d.item()
		}
		if err != nil {
			return d.body.from(d.offset).blame(err)
		}
	}
	if d.count > 0 && !ended {
		end := len(strings.TrimRight(d.body.text, blanks+"\n"))
		return d.body.from(end).errorf("the data ends in a count; check that the file was copied whole")
	}
	return nil
}

// item reads one digit, blank, comment or tag.
func (d *decoder) item() error {
	const longestRun = 2 * cells.MaxCoordinate
	text := d.body.text[d.offset:]
	size := 1
	switch c := text[0]; {
	case isDigit(c):
		if d.count > longestRun/10 {
			return errRunTooLong
		}
		d.count = 10*d.count + int(c-'0')
	case c == ' ' || c == '\t' || c == '\n':
	case c == '#' && d.atLineStart():
		comment, _, _ := strings.Cut(text, "\n")
		size = len(comment)
	case c == '$':
		d.at, d.count = image.Pt(d.left, d.at.Y+max(d.count, 1)), 0
	default:
		var state int
		if state, size = d.tag(text); size == 0 {
			return source{text: text}.unexpected("run-length data has only counts, cell letters and $")
		}
		if err := d.cells(state); err != nil {
			return err
		}
	}
	// Cells are checked as they are drawn; this keeps blanks from overflowing.
	if max(d.at.X, d.at.Y) > longestRun {
		return errTooFar
	}
	d.offset += size
	return nil
}

func (d *decoder) atLineStart() bool {
	before := strings.TrimRight(d.body.text[:d.offset], blanks)
	return before == "" || before[len(before)-1] == '\n'
}

// cells draws the pending count of cells in a state of the file.
func (d *decoder) cells(fileState int) error {
	state, err := d.state(fileState)
	if err != nil {
		return err
	}
	at, n := d.at, max(d.count, 1)
	d.at.X, d.count = at.X+n, 0
	return d.canvas.run(at, n, state)
}

// A quickByte tells fillWord what a byte does, in masks so that it need not
// branch: a soup's runs are too random to predict.
type quickByte struct {
	scale, digit uint8 // count becomes count*scale + digit
	tag, live    int8  // all ones for a tag, and for a live one
	known        bool
}

var quickBytes = [256]quickByte{
	'0': {10, 0, 0, 0, true}, '1': {10, 1, 0, 0, true}, '2': {10, 2, 0, 0, true}, '3': {10, 3, 0, 0, true},
	'4': {10, 4, 0, 0, true}, '5': {10, 5, 0, 0, true}, '6': {10, 6, 0, 0, true}, '7': {10, 7, 0, 0, true},
	'8': {10, 8, 0, 0, true}, '9': {10, 9, 0, 0, true},
	'\n': {scale: 1, known: true},
	'b':  {tag: -1, known: true},
	'o':  {tag: -1, live: -1, known: true},
}

// quickItems does what item does for short runs of b and o, gathering them into
// whole rows of tiles, and stops before anything else.
func (d *decoder) quickItems() error {
	var carried uint64
	for {
		start := image.Pt(d.at.X&^(cells.Side-1), d.at.Y)
		word, beyond := d.fillWord()
		if err := d.canvas.word(start, word|carried); err != nil || d.at.X < start.X+cells.Side {
			return err
		}
		carried = beyond
	}
}

// fillWord reads short runs until one reaches the next tile. It returns the
// live cells in this tile's row, and those of the last run that lie beyond it.
func (d *decoder) fillWord() (word, beyond uint64) {
	text, offset, count := d.body.text, d.offset, d.count
	first := d.at.X & (cells.Side - 1)
	x := first
	var live uint64
	for ; offset < len(text) && x < cells.Side; offset++ {
		b := &quickBytes[text[offset]]
		if !b.known || count >= cells.Side {
			break
		}
		n := max(count, 1) & int(b.tag)
		live = (1<<(n&63) - 1) & uint64(b.live)
		word |= live << (x & 63)
		x += n
		count = count*int(b.scale) + int(b.digit)
	}
	d.at.X, d.offset, d.count = d.at.X+x-first, offset, count
	if x > cells.Side && live != 0 {
		beyond = cells.Columns(0, x-cells.Side)
	}
	return word, beyond
}
