package patfile

import (
	"bufio"
	"fmt"
	"image"
	"iter"
	"math/bits"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

func writeRLE(w *bufio.Writer, p *pattern.Pattern, box image.Rectangle) {
	// Golly heeds #CXRLE only on the first line.
	if box.Min != (image.Point{}) || p.Board != (rule.Board{}) || p.Generation != 0 {
		pos := box.Min.Sub(gollyOrigin(p.Board))
		fmt.Fprintf(w, "#CXRLE Pos=%d,%d", pos.X, pos.Y)
		if p.Generation != 0 {
			fmt.Fprintf(w, " Gen=%d", p.Generation)
		}
		_ = w.WriteByte('\n')
	}
	writeNotes(w, p, "#N ", "#O ", "#C ")
	fmt.Fprintf(w, "x = %d, y = %d, rule = %v%v\n", box.Dx(), box.Dy(), p.Rule, p.Board)

	tags := tagsFor(p.Rule)
	out, next := itemWriter{w: w}, box.Min
	for r := range runsOf(p.Cells) {
		if r.at.Y > next.Y {
			out.write(r.at.Y-next.Y, "$")
			next.X = box.Min.X
		}
		out.write(r.at.X-next.X, tags[0])
		out.write(r.length, tags[r.state])
		next = image.Pt(r.at.X+r.length, r.at.Y)
	}
	out.write(1, "!")
	out.endLine()
	if t := p.Rule.Table(); t != nil && t.Text != "" {
		fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(t.Text))
	}
}

// tagsFor returns the tag of each state.
func tagsFor(r rule.Rule) []string {
	if r.States() == 2 {
		return []string{"b", "o"}
	}
	tags := []string{"."}
	for n := range rune(255) {
		tag := string('A' + n%lettersPerPrefix)
		if n >= lettersPerPrefix {
			tag = string('o'+n/lettersPerPrefix) + tag
		}
		tags = append(tags, tag)
	}
	return tags
}

// An itemWriter writes counts and tags, and breaks lines only between items.
type itemWriter struct {
	w    *bufio.Writer
	line []byte
}

func (o *itemWriter) write(count int, tag string) {
	if count == 0 {
		return
	}
	start := len(o.line)
	if count > 1 {
		o.line = strconv.AppendInt(o.line, int64(count), 10)
	}
	if o.line = append(o.line, tag...); len(o.line) > lineWidth {
		item := o.line[start:]
		o.line = o.line[:start]
		o.endLine()
		o.line = append(o.line, item...)
	}
}

func (o *itemWriter) endLine() {
	_, _ = o.w.Write(o.line)
	_ = o.w.WriteByte('\n')
	o.line = o.line[:0]
}

// A run is neighbouring cells of a row that have the same state.
type run struct {
	at     image.Point
	length int
	state  uint8
}

// runsOf yields the longest runs of cells that are not dead, in reading order.
func runsOf(f *cells.Field) iter.Seq[run] {
	return func(yield func(run) bool) {
		all := &f.Live
		if dying := f.AllDying(); dying.TileCount() > 0 {
			all = dying
			all.AddSet(&f.Live, image.Point{})
		}
		var open run
		for p, word := range all.Words() {
			for r := range runsIn(f, p, word) {
				if open.state == r.state && r.at == image.Pt(open.at.X+open.length, open.at.Y) {
					open.length += r.length
					continue
				}
				if open.length > 0 && !yield(open) {
					return
				}
				open = r
			}
		}
		if open.length > 0 {
			yield(open)
		}
	}
}

// runsIn yields the runs among word, the live and dying cells of the tile row at p.
func runsIn(f *cells.Field, p image.Point, word uint64) iter.Seq[run] {
	return func(yield func(run) bool) {
		var planes [len(f.Dying)]uint64
		used := 0
		for k := range f.Dying {
			if t := f.Dying[k].Tile(cells.Key(p)); t != nil {
				planes[k], used = t[p.Y&(cells.Side-1)], k+1
			}
		}
		for word != 0 {
			x := bits.TrailingZeros64(word)
			state, same := uint8(1), word
			for k, plane := range planes[:used] {
				bit := plane >> x & 1
				state, same = state+uint8(bit)<<k, same&^(plane^-bit)
			}
			r := run{image.Pt(p.X+x, p.Y), bits.TrailingZeros64(^(same >> x)), state}
			if word &^= cells.Columns(x, x+r.length); !yield(r) {
				return
			}
		}
	}
}
