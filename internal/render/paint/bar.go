package paint

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// A Count is what the counter shows. In a loop it must repeat too, so the
// generation counts within Period and the population within the view.
type Count struct {
	Generation, Period int64
	Population         int
}

const smallestType = 8 // pixels

// A bar is a script.Bar, in inks.
type bar struct {
	script.Bar
	width  int
	ramp   [8]uint8 // from the bar's own colour to the text's
	pixels []uint8  // with the caption set

	counterSize float64
	counterY    int // the middle of its line
}

func newBar(l script.Bar, width int, in *inks) (*bar, error) {
	b := &bar{Bar: l, width: width, pixels: make([]uint8, width*l.Height)}
	for i := range b.ramp {
		switch share := float64(i) / float64(len(b.ramp)-1); {
		case !in.transparent():
			b.ramp[i] = in.add(mix(in.colors[0], in.contrast(), 0.05+0.95*share), solid)
		case in.soft && i > 0:
			b.ramp[i] = in.add(faded(in.contrast(), share), solid)
		case share > 0.4:
			b.ramp[i] = in.add(in.contrast(), solid)
		}
	}
	for i := range b.pixels {
		b.pixels[i] = b.ramp[0]
	}

	size := l.TypeSize()
	y := script.BarPadding * size
	if l.Caption != "" {
		emoji := image.NewRGBA(image.Rect(0, 0, width, l.Height))
		for line := range strings.SplitSeq(l.Caption, "\n") {
			if err := b.setCaption(line, size, int(y+script.LineHeight*size/2), emoji); err != nil {
				return nil, fault.Wrap("caption", err)
			}
			y += script.LineHeight * size
		}
		b.setEmoji(emoji, in)
	}
	// Wide enough for "generation 1234567" and "population 1234567".
	b.counterSize = min(script.CounterSize*size, float64(width)/22)
	b.counterY = int(y + script.LineHeight*script.CounterSize*size/2)
	if l.Counter && b.counterSize < smallestType*script.CounterSize {
		return nil, fault.Errorf("counter", "does not fit in %d pixels; use a wider canvas", width)
	}
	return b, nil
}

// setCaption sets one line, and draws its emoji on a picture of the bar.
func (b *bar) setCaption(line string, size float64, y int, emoji *image.RGBA) error {
	if strings.TrimSpace(line) == "" {
		return nil
	}
	text, pictures, err := font.ColorLabel(line, size)
	if err != nil {
		return err
	}
	if room := 0.94 * float64(b.width); float64(text.Rect.Dx()) > room {
		size *= room / float64(text.Rect.Dx())
		if size < smallestType {
			return fmt.Errorf(`too long for %d pixels; shorten it, break it with \n or use a wider canvas`, b.width)
		}
		if text, pictures, err = font.ColorLabel(line, size); err != nil {
			return err
		}
	}
	left := (b.width - text.Rect.Dx()) / 2
	b.set(b.pixels, text, left, y, 1)
	if pictures != nil {
		draw.Draw(emoji, pictures.Rect.Add(image.Pt(left, y-text.Rect.Dy()/2)), pictures, image.Point{}, draw.Over)
	}
	return nil
}

// setEmoji lays a picture over the bar, in the few inks that suit it best.
func (b *bar) setEmoji(emoji *image.RGBA, in *inks) {
	census, colors := Census{counts: map[uint32]int{}}, map[int]color.NRGBA{}
	for i := range b.pixels {
		c := color.NRGBAModel.Convert(emoji.RGBAAt(i%b.width, i/b.width)).(color.NRGBA)
		if c.A == 0 || in.transparent() && c.A < 0x80 {
			continue
		}
		if cover := float64(c.A) / 0xff; !in.transparent() {
			c = mix(in.colors[b.pixels[i]], color.NRGBA{c.R, c.G, c.B, 0xff}, cover)
		}
		c.A = 0xff
		colors[i] = c
		census.counts[pack(c, c.A)]++
	}
	choice := census.extend(in.colors, min(len(in.colors)+32, paletteSize-lateColors))
	among := labs(choice)
	for i := range b.pixels {
		if c, ok := colors[i]; ok {
			l := toLab(c)
			nearest, _ := l.nearest(among)
			b.pixels[i] = in.add(choice[nearest], solid)
		}
	}
}

// paint returns the bar's pixels for one frame, in dst's memory.
func (b *bar) paint(dst []uint8, c Count) ([]uint8, error) {
	dst = append(dst[:0], b.pixels...)
	if !b.Counter {
		return dst, nil
	}
	generation := "generation " + strconv.FormatInt(c.Generation, 10)
	if c.Period > 0 {
		generation += " of " + strconv.FormatInt(c.Period, 10)
	}
	left, err := font.Label(generation, b.counterSize)
	if err != nil {
		return nil, err
	}
	right, err := font.Label("population "+strconv.Itoa(c.Population), b.counterSize)
	if err != nil {
		return nil, err
	}
	const quiet = 0.75 // the caption comes first
	inset := int(b.counterSize)
	b.set(dst, left, inset, b.counterY, quiet)
	b.set(dst, right, b.width-inset-right.Rect.Dx(), b.counterY, quiet)
	return dst, nil
}

// set draws text from x = left on, centred on y = middle.
func (b *bar) set(pixels []uint8, text *image.Alpha, left, middle int, strength float64) {
	offset := image.Pt(left, middle-text.Rect.Dy()/2).Sub(text.Rect.Min)
	r := text.Rect.Add(offset).Intersect(image.Rect(0, 0, b.width, b.Height))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			cover := float64(text.AlphaAt(x-offset.X, y-offset.Y).A) / 255
			if step := int(cover*strength*float64(len(b.ramp)-1) + 0.5); step > 0 {
				pixels[y*b.width+x] = b.ramp[step]
			}
		}
	}
}
