// Package figure lays out what is drawn over cells and beside them: captions,
// counters, legends, rulers, counts and labels.
package figure

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

const (
	smallestType = 8 // pixels
	// quiet is the strength of the ink of what matters less than a caption.
	quiet = 0.75
	// BandStrength is that of the ink behind a bar.
	BandStrength = 0.05
)

// A Part gives some of the marks of a frame.
type Part func(script.Sight) []script.Mark

func text(s string, x, y, anchor, size float64, c color.NRGBA) script.Mark {
	return script.Mark{Text: s, From: script.Point{X: x, Y: y}, Anchor: anchor, Size: size, Color: c}
}

// widthOf returns that of a text of our own, which can always be set.
func widthOf(s string, size float64) float64 {
	width, _ := font.LabelWidth(s, size)
	return width
}

// Bar returns the marks of a bar that fills r.
func Bar(b script.Bar, r image.Rectangle, coloring script.Coloring) (Part, error) {
	page := coloring.Palette.Background()
	var fixed []script.Mark
	if page.A != 0 {
		fixed = append(fixed, script.Box(r, script.Ink(page, BandStrength)))
	}
	width, y := float64(r.Dx()), float64(r.Min.Y)+script.BarPadding*b.Type
	for line := range strings.Lines(b.Caption) {
		line = strings.TrimSpace(line)
		size, err := fitted(line, b.Type, 0.94*width)
		if err != nil {
			return nil, fault.Wrap("caption", err)
		}
		if line != "" {
			fixed = append(fixed, text(line, float64(r.Min.X)+width/2, y+script.LineHeight*b.Type/2, 0.5, size, script.Ink(page, 1)))
		}
		y += script.LineHeight * b.Type
	}
	if y += script.LineHeight * b.SmallType / 2; b.Legend {
		fixed = append(fixed, legend(coloring, float64(r.Min.X), y, width, b.SmallType)...)
		y += script.LineHeight * b.SmallType
	}
	if !b.Counter {
		return func(script.Sight) []script.Mark { return fixed }, nil
	}
	count, err := counter(float64(r.Min.X), y, width, b.SmallType, script.Ink(page, quiet))
	return func(s script.Sight) []script.Mark { return slices.Concat(fixed, count(s)) }, err
}

// fitted returns the size, up to the given one, at which a line fits a width.
func fitted(line string, size, room float64) (float64, error) {
	width, err := font.LabelWidth(line, size)
	if err != nil || width <= room {
		return size, err
	}
	if size *= room / width; size < smallestType {
		return 0, fmt.Errorf(`too long for %.0f pixels; shorten it, break it with \n or use a wider canvas`, room)
	}
	return size, nil
}

// counter shortens its words before it makes its letters smaller.
func counter(left, y, width, size float64, ink color.NRGBA) (Part, error) {
	words := [...]string{"generation ", "population "}
	if width < 22*size { // enough for seven digits each
		words = [...]string{"gen ", "pop "}
	}
	if size = min(size, width/9); size < smallestType-2 {
		return nil, fault.Errorf("counter", "does not fit in %.0f pixels; use a wider canvas", width)
	}
	inset := min(size, width/32)
	return func(s script.Sight) []script.Mark {
		generation, population := words[0]+strconv.FormatInt(s.Count.Generation, 10), words[1]+strconv.Itoa(s.Count.Population)
		if s.Count.Period > 0 {
			generation += " of " + strconv.FormatInt(s.Count.Period, 10)
		}
		marks := []script.Mark{text(generation, left+inset, y, 0, size, ink)}
		if 0.56*size*float64(len(generation)+len(population)) < width-2*inset {
			marks = append(marks, text(population, left+width-inset, y, 1, size, ink))
		}
		return marks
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
		marks = append(marks, m, text(word, x+swatch*size, y, 0, size, script.Ink(coloring.Palette.Background(), quiet)))
		x += (swatch+space)*size + widthOf(word, size)
	}
	return marks
}
