// Package marks lays out what is drawn over cells and beside them: captions,
// counters, legends, graphs, rulers, counts and labels.
package marks

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

const (
	smallestType, narrowestGraph = 8, 100 // pixels
	// bandStrength is that of the ink behind a bar.
	bandStrength = 0.05
)

// A Part gives some of the marks of a frame.
type Part func(script.Facts) []script.Mark

// Join returns the marks of all the parts.
func Join(parts []Part) Part {
	return func(facts script.Facts) (all []script.Mark) {
		for _, part := range parts {
			all = append(all, part(facts)...)
		}
		return all
	}
}

// A Sheet is what marks lie on: a stage, with room for rulers to its left and above.
type Sheet struct {
	*script.Look
	Inset image.Point
}

func text(s string, x, y, anchor, size float64, c color.NRGBA) script.Mark {
	return script.Mark{Text: s, From: script.Point{X: x, Y: y}, Anchor: anchor, Size: size, Color: c}
}

// widthOf returns that of a text of our own, which can always be set.
func widthOf(s string, size float64) float64 {
	width, _ := font.LabelWidth(s, nil, size)
	return width
}

// A Bar holds the caption, the counter, a legend and room for a graph below the stage, where they cover no cell.
type Bar struct {
	Caption                string
	Font                   *font.Font
	Counter, Legend, Graph bool
	// Bare leaves out the band behind it.
	Bare bool
	// Height is in pixels; 0 for no bar. Type is the size of the caption's letters,
	// and SmallType that of the others.
	Height          int
	Type, SmallType float64
	lines           []string
}

// The proportions of a bar, in units of the size of its type, and the share of its width that a line may take.
const barPadding, lineHeight, lineShare = 0.35, 1.4, 0.94

// Readable returns the size of letters that are 10 pixels once a canvas is as narrow as a phone, and 19 in a page's column.
func Readable(width int) float64 { return max(float64(width)/36, 12) }

// TypeFor returns the size in pixels of the letters that suit a canvas. A low banner has no room for readable ones.
func TypeFor(canvas image.Point) float64 {
	return max(math.Sqrt(float64(canvas.X*canvas.Y))/32, min(Readable(canvas.X), float64(canvas.Y)/12), 12)
}

// Sized returns b with type of about the given size, and its caption wrapped to a width.
func (b Bar) Sized(size float64, width int) (_ Bar, err error) {
	if b.Caption = strings.TrimSpace(b.Caption); b.Caption == "" && !b.Counter && !b.Legend && !b.Graph {
		return Bar{}, nil
	}
	if b.Graph && width < narrowestGraph {
		return b, fault.Errorf("graph", "needs a width of %d pixels, and has %d; use a wider canvas", narrowestGraph, width)
	}
	b.Type, b.SmallType = size, size
	if b.Caption != "" {
		// A little smaller is better than a line more.
		smaller := max(0.82*size, min(size, 11))
		if b.lines, err = wrapped(b.Caption, b.Font, smaller, lineShare*float64(width)); err != nil {
			return b, fault.Wrap("caption", err)
		}
		if len(b.lines) > 1+strings.Count(b.Caption, "\n") {
			b.Type = smaller
		}
	}
	height := b.Type * (2*barPadding + lineHeight*float64(len(b.lines)))
	for _, small := range []bool{b.Counter, b.Legend} {
		if small {
			height += lineHeight * b.SmallType
		}
	}
	if b.Height = int(height) &^ 1; b.Graph {
		b.Height = int(height-2*barPadding*b.Type)&^1 + GraphHeight(size)
	}
	return b, nil
}

// wrapped returns a text in even lines that fit so many pixels.
func wrapped(text string, f *font.Font, size, room float64) (lines []string, err error) {
	shaped, err := font.Shape(text, f)
	if err != nil {
		return nil, err
	}
	for _, line := range shaped.Wrapped(room / size / font.LabelCapital) {
		lines = append(lines, line.String())
	}
	return lines, nil
}

// Part returns the marks of a bar that fills r.
func (b Bar) Part(r image.Rectangle, coloring script.Coloring) (Part, error) {
	page := coloring.Palette.Background()
	var fixed []script.Mark
	if page.A != 0 && !b.Bare {
		fixed = append(fixed, script.Box(r, script.Ink(page, bandStrength)))
	}
	width, y := float64(r.Dx()), float64(r.Min.Y)+barPadding*b.Type
	size, err := fitted(b.lines, b.Font, b.Type, lineShare*width)
	if err != nil {
		return nil, fault.Wrap("caption", err)
	}
	for _, line := range b.lines {
		if m := text(line, float64(r.Min.X)+width/2, y+lineHeight*b.Type/2, 0.5, size, script.Ink(page, 1)); line != "" {
			m.Font = b.Font
			fixed = append(fixed, m)
		}
		y += lineHeight * b.Type
	}
	if y += lineHeight * b.SmallType / 2; b.Legend {
		fixed = append(fixed, legend(coloring, float64(r.Min.X), y, width, b.SmallType)...)
		y += lineHeight * b.SmallType
	}
	if !b.Counter {
		return func(script.Facts) []script.Mark { return fixed }, nil
	}
	count, err := counter(float64(r.Min.X), y, width, b.SmallType, script.QuietInk(page))
	return func(s script.Facts) []script.Mark { return slices.Concat(fixed, count(s)) }, err
}

// fitted returns the size, up to the given one, at which some lines fit a width.
func fitted(lines []string, f *font.Font, size, room float64) (float64, error) {
	for _, line := range lines {
		width, err := font.LabelWidth(line, f, size)
		if err != nil {
			return 0, err
		}
		if size *= min(room/width, 1); size < smallestType {
			return 0, fmt.Errorf("has a word that is too long for %.0f pixels; shorten it, or use a wider canvas", room)
		}
	}
	return size, nil
}

// counter shortens its words before it makes its letters smaller.
func counter(left, y, width, size float64, ink color.NRGBA) (Part, error) {
	words := [...]string{"generation ", "population "}
	if width < 22*size { // enough for seven digits each
		words = [...]string{"gen ", "pop "}
	}
	if size = min(size, max(width/12, min(width/9, 12))); size < smallestType-2 {
		return nil, fault.Errorf("counter", "does not fit in %.0f pixels; use a wider canvas", width)
	}
	inset := min(size, width/32)
	return func(s script.Facts) []script.Mark {
		generation, population := words[0]+strconv.FormatInt(s.Count.Generation, 10), words[1]+strconv.Itoa(s.Count.Population)
		if s.Count.Period > 0 {
			generation += " of " + strconv.FormatInt(s.Count.Period, 10)
		}
		fits := min(size, (width-2*inset)/(0.56*float64(len(generation)+len(population))))
		if fits < min(size, smallestType) {
			return []script.Mark{text(generation, left+inset, y, 0, size, ink)}
		}
		return []script.Mark{text(generation, left+inset, y, 0, fits, ink), text(population, left+width-inset, y, 1, fits, ink)}
	}, nil
}

// legend returns a line that says what the colours of fates mean.
func legend(coloring script.Coloring, left, y, width, size float64) (marks []script.Mark) {
	fates := coloring.FateColors()
	words, colors := [...]string{"lives on", "dies", "is born"}, [...]color.NRGBA{fates.Lives, fates.Dies, fates.Born}
	// In sizes of type: a swatch with its gap, and the space between two entries.
	const swatch, space = 1.3, 1.2
	length := 3*swatch + 2*space + widthOf(strings.Join(words[:], ""), 100)/100
	size = max(min(size, 0.94*width/length), 1)
	x := left + (width-length*size)/2
	for i, word := range words {
		r := image.Rect(0, 0, int(0.85*size), int(0.85*size)).Add(image.Pt(int(x), int(y-0.42*size)))
		m := script.Box(r, colors[i])
		if i == len(words)-1 {
			m = script.Mark{Kind: script.OutlineMark, From: script.PointAt(r.Inset(1).Min), To: script.PointAt(r.Inset(1).Max), Size: 2, Color: colors[i]}
		}
		marks = append(marks, m, text(word, x+swatch*size, y, 0, size, script.QuietInk(coloring.Palette.Background())))
		x += (swatch+space)*size + widthOf(word, size)
	}
	return marks
}
