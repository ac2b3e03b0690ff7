package patfile

import (
	"image"
	"math/bits"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
)

// lettersPerPrefix is the number of states, A to X, that each prefix covers.
const lettersPerPrefix = 24

var errRunTooLong = fault.TooLarge.Errorf("", "the run count is too large; cells must lie within 2^60 of the origin")

// A decoder draws the run-length data of RLE or MCell.
type decoder struct {
	canvas *canvas
	body   source
	// tag reads the cell tag at the start of text; a size of 0 means none.
	tag func(text string) (state, size int)
	// state turns a state of the file into one of the rule.
	state func(int) (uint8, error)

	left   int         // the x at which rows start
	at     image.Point // the next cell
	offset int         // the next byte
	count  int         // the digits read so far

	quick [256]quickByte
	row   row
}

func (r *reader) rleDecoder(c *canvas, body source, origin image.Point) *decoder {
	d := &decoder{canvas: c, body: body, tag: rleTag, state: r.state, left: origin.X, at: origin}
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
		err := d.quickItems()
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
		d.quick[c] = quickByte{known: true, scale: 10, digit: c - '0'}
	case c == ' ' || c == '\t' || c == '\n':
		d.quick[c] = quickByte{known: true, scale: 1}
	case c == '#' && d.atLineStart():
		comment, _, _ := strings.Cut(text, "\n")
		size = len(comment)
	case c == '$':
		d.at, d.count = image.Pt(d.left, d.at.Y+max(d.count, 1)), 0
	default:
		var err error
		if size, err = d.run(text); err != nil {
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

// run draws the pending count of the tag that opens text, and returns its size.
func (d *decoder) run(text string) (size int, err error) {
	fileState, size := d.tag(text)
	if size == 0 {
		return 0, source{text: text}.unexpected("run-length data has only counts, cell letters and $")
	}
	state, err := d.state(fileState)
	if err != nil {
		return 0, err
	}
	if c := text[0]; size == 1 && c < 'p' { // from p on, a letter may be a prefix next time
		d.quick[c] = quickByte{known: true, tag: -1, state: state}
	}
	at, n := d.at, max(d.count, 1)
	d.at.X, d.count = at.X+n, 0
	return size, d.canvas.run(at, n, state)
}

// A quickByte tells fillRow what a byte does, as arithmetic so that it need not
// branch: a soup's runs are too random to predict.
type quickByte struct {
	known        bool
	scale, digit uint8 // count becomes count*scale + digit
	tag          int8  // all ones for a cell tag
	state        uint8
}

// A row is one row of a tile, as a word for each state of a one-letter tag.
type row struct {
	words  [32]uint64
	states uint32 // a bit for each word that may have cells
}

// quickItems does what item does for short runs of the bytes that item has met
// before, gathering them into whole rows of tiles. It stops at anything else.
func (d *decoder) quickItems() error {
	for {
		start := image.Pt(d.at.X&^(cells.Side-1), d.at.Y)
		last := d.fillRow()
		for left := d.row.states &^ 1; left != 0; left &= left - 1 {
			state := bits.TrailingZeros32(left)
			if err := d.canvas.stateWord(start, d.row.words[state], uint8(state)); err != nil {
				return err
			}
			d.row.words[state] = 0
		}
		d.row.states = 0
		beyond := d.at.X - start.X - cells.Side
		if beyond < 0 {
			return nil
		}
		d.row.words[last], d.row.states = cells.Columns(0, beyond), 1<<last
	}
}

// fillRow reads short runs until one reaches the next tile, and returns the
// state of the last.
func (d *decoder) fillRow() (state uint8) {
	text, offset, count, states := d.body.text, d.offset, d.count, d.row.states
	first := d.at.X & (cells.Side - 1)
	x := first
	for ; offset < len(text) && x < cells.Side; offset++ {
		b := &d.quick[text[offset]]
		if !b.known || count >= cells.Side {
			break
		}
		n := max(count, 1) & int(b.tag)
		state = b.state & 31
		d.row.words[state] |= (1<<(n&63) - 1) << (x & 63)
		states |= 1 << state
		x += n
		count = count*int(b.scale) + int(b.digit)
	}
	d.at.X, d.offset, d.count, d.row.states = d.at.X+x-first, offset, count, states
	return state
}
