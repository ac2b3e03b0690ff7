package patfile

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

const (
	// lineWidth is where RLE and comments wrap.
	lineWidth = 70
	// maxPictureCells bounds the formats that spell out every dead cell.
	maxPictureCells = 100_000_000
)

// Write writes p in the format f. RLE, plaintext and hex draw p.Box, enlarged
// if need be to hold every cell. Only RLE and macrocell keep every state; if f
// cannot hold the cells, Write says so before it writes a byte. The marks of History
// and Super are only dropped.
func Write(w io.Writer, p *pattern.Pattern, f Format) error { return WriteWithin(w, p, f, 0) }

// WriteWithin is Write with a limit, as in Options.MaxMemory, for rearranging a tree.
func WriteWithin(w io.Writer, p *pattern.Pattern, f Format, maxMemory int64) error {
	maxMemory = Options{MaxMemory: maxMemory}.maxMemory()
	out := bufio.NewWriterSize(w, 64<<10) // keeps the first error for Flush
	if f == Macrocell {
		t, err := macrocellTree(p, maxMemory)
		if err != nil {
			return err
		}
		writeMacrocell(out, p, t)
		return out.Flush()
	}
	if !f.KeepsStates() {
		p = p.Bare()
	}
	p, err := p.Flat(maxMemory)
	if err != nil {
		return err
	}
	box := p.Box.Union(p.Cells.Bounds())
	if f == Plaintext {
		box = wholeBoard(box, p.Board)
	}
	if err := checkHolds(f, p, box); err != nil {
		return err
	}
	switch f {
	case RLE:
		writeRLE(out, p, box)
	case Plaintext:
		writePlaintext(out, p, box)
	case Life105:
		writeLife105(out, p)
	case Life106:
		writeLife106(out, p)
	case Hex:
		writeHex(out, &p.Cells.Live, box)
	default:
		return fmt.Errorf("%v can be read but not written; write RLE instead", f)
	}
	return out.Flush()
}

func checkHolds(f Format, p *pattern.Pattern, box image.Rectangle) error {
	switch {
	case f == RLE:
	case p.Cells.AllDying().TileCount() > 0:
		return fmt.Errorf("%v cannot hold the states above 1 of the rule %v; write RLE instead", f, p.Rule)
	case f == Hex && p.Cells.Live.TileCount() == 0:
		return errors.New("there are no live cells, which hex cannot express; write RLE instead")
	case (f == Hex || f == Plaintext) && !box.Empty() && box.Dx() > maxPictureCells/box.Dy():
		return fault.TooLarge.Errorf("", "%dx%d cells is too large for %v, which holds %d; write RLE instead", box.Dx(), box.Dy(), f, maxPictureCells)
	}
	return nil
}

// wholeBoard stretches box to the sides of a board, since plaintext has no
// other way to give a position.
func wholeBoard(box image.Rectangle, b rule.Board) image.Rectangle {
	if box.Empty() {
		box = image.Rect(0, 0, 1, 1)
	}
	if b.Width > 0 {
		box.Min.X, box.Max.X = min(box.Min.X, 0), max(box.Max.X, b.Width)
	}
	if b.Height > 0 {
		box.Min.Y, box.Max.Y = min(box.Min.Y, 0), max(box.Max.Y, b.Height)
	}
	return box
}

// ruleText returns the rule with its board, and whether that needs saying.
func ruleText(p *pattern.Pattern) (text string, unusual bool) {
	text = p.Rule.String() + p.Board.String()
	return text, text != rule.Life.String()
}

// writeNotes writes the name, author and comments, each line after its mark.
func writeNotes(w *bufio.Writer, p *pattern.Pattern, nameMark, authorMark, commentMark string) {
	// A script that adds cells would make LifeViewer show another pattern.
	disarm := cellCommand(append([]string{p.Name, p.Author}, p.Comments...)) != ""
	write := func(mark, text string) {
		if disarm {
			text = strings.ReplaceAll(text, "[[", "((")
		}
		for _, line := range wrapped(text, lineWidth-len(mark)) {
			fmt.Fprintln(w, strings.TrimRight(mark+line, " "))
		}
	}
	if p.Name != "" {
		write(nameMark, p.Name)
	}
	if p.Author != "" {
		write(authorMark, p.Author)
	}
	for _, comment := range p.Comments {
		for line := range strings.SplitSeq(comment, "\n") {
			write(commentMark, line)
		}
	}
}

func writePlaintext(w *bufio.Writer, p *pattern.Pattern, box image.Rectangle) {
	writeNotes(w, p, "!Name: ", "!Author: ", "! ")
	if text, unusual := ruleText(p); unusual {
		fmt.Fprintln(w, ruleLabel, text)
	}
	next := box.Min
	fill := func(to image.Point) {
		for ; next != to; next.X++ {
			if next.X == box.Max.X {
				_ = w.WriteByte('\n')
				next = image.Pt(box.Min.X-1, next.Y+1)
			} else {
				_ = w.WriteByte('.')
			}
		}
	}
	for cell := range p.Cells.Live.All() {
		fill(cell)
		_ = w.WriteByte('O')
		next.X++
	}
	fill(image.Pt(box.Min.X, box.Max.Y))
}

// writeLife105 writes blocks of a tile's size, which keeps lines within the
// format's 80 columns and lets distant cells cost nothing.
func writeLife105(w *bufio.Writer, p *pattern.Pattern) {
	fmt.Fprintln(w, "#Life 1.05")
	writeNotes(w, p, "#D Name: ", "#D Author: ", "#D ")
	text, unusual := ruleText(p)
	// The format's own spelling, which all its readers know, is S/B.
	if birth, survival, ok := strings.Cut(text[1:], "/S"); ok && text[0] == 'B' && madeOf(birth+survival, digits) {
		text = survival + "/" + birth
	}
	if unusual {
		fmt.Fprintln(w, "#R", text)
	} else {
		fmt.Fprintln(w, "#N")
	}
	topLeft := p.Cells.Live.Bounds().Min
	tiles := maps.Collect(p.Cells.Live.Moved(topLeft.Mul(-1)).Tiles())
	for _, key := range slices.SortedFunc(maps.Keys(tiles), cells.Compare) {
		writeBlock(w, tiles[key], cells.Origin(key).Add(topLeft).Sub(gollyOrigin(p.Board)))
	}
}

func writeBlock(w *bufio.Writer, t *cells.Tile, origin image.Point) {
	bounds := t.Bounds()
	at := origin.Add(bounds.Min)
	fmt.Fprintln(w, "#P", at.X, at.Y)
	for _, word := range t[bounds.Min.Y:bounds.Max.Y] {
		word >>= bounds.Min.X
		for x := range max(bits.Len64(word), 1) {
			_ = w.WriteByte(".*"[word>>x&1])
		}
		_ = w.WriteByte('\n')
	}
}

// writeLife106 leaves out comments, which many of the format's readers refuse.
func writeLife106(w *bufio.Writer, p *pattern.Pattern) {
	fmt.Fprintln(w, "#Life 1.06")
	if text, unusual := ruleText(p); unusual {
		fmt.Fprintln(w, "#R", text)
	}
	for cell := range p.Cells.Live.All() {
		cell = cell.Sub(gollyOrigin(p.Board))
		fmt.Fprintln(w, cell.X, cell.Y)
	}
}
