package studio

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"net/url"
	"strings"

	"github.com/liferender/liferender/internal/source/font/fonttest"
)

func fitsPhone(b *tab) {
	b.open("", "playing")
	b.click("#pause")
	for _, selector := range []string{control("occasion", "input"), message, "[name=photo]", "#share", "#download"} {
		if !eval[bool](b, `((e, box = e.getBoundingClientRect()) => document.elementFromPoint(box.x + box.width / 2, box.bottom - 4) === e)($(%q))`, selector) {
			b.t.Errorf("%s is not on the first screen", selector)
		}
	}
	if width := eval[int](b, `$("html").scrollWidth`); width > 360 {
		b.t.Errorf("the page is %d pixels wide", width)
	}
	wantLargeTargets(b)
}

func wantLargeTargets(b *tab) {
	for _, small := range eval[[]string](b, `((drawers) => {
		drawers.forEach((drawer) => (drawer.open = true));
		const small = [...document.querySelectorAll("button, input, select, textarea, summary, a")].filter((e) => {
			const {width, height} = (e.closest("label") ?? e).getBoundingClientRect();
			return e.checkVisibility() && Math.min(width, height) < 43.9;
		});
		drawers.forEach((drawer) => (drawer.open = false));
		return small.map((e) => e.outerHTML);
	})(document.querySelectorAll("details"))`) {
		b.t.Errorf("too small for a finger: %s", small)
	}
}

// takesPhotograph has one of 12 megapixels, which lies on its side as a phone's does.
func takesPhotograph(b *tab) {
	m := image.NewRGBA(image.Rect(0, 0, 4032, 3024))
	draw.Draw(m, m.Rect, image.NewUniform(color.RGBA{0, 0, 255, 255}), image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(0, 0, 1000, 3024), image.NewUniform(color.RGBA{255, 0, 0, 255}), image.Point{}, draw.Src)
	var plain bytes.Buffer
	check(b.t, jpeg.Encode(&plain, m, nil))
	const turnRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	photo := upload{"us.jpg", append([]byte("\xff\xd8"+turnRight), plain.Bytes()[2:]...)}

	b.visit("#v=1&text=Hi&style=auto&size=240x400", "--text Hi --style auto --size 240x400 -o Hi.gif")
	b.choose("[name=photo]", photo)
	b.await("--text Hi --style auto --photo us.jpg --size 240x400 -o Hi.gif")
	first, err := gif.Decode(bytes.NewReader(b.save("#download", "Hi.gif")))
	check(b.t, err)
	if red, _, blue, _ := first.At(200, 10).RGBA(); red < 0xc000 || blue > 0x4000 {
		b.t.Errorf("the top of the photograph is %v, and not its red side", first.At(200, 10))
	}
	if link := b.share(); link != "" || !b.shows("#save-file") {
		b.t.Errorf("a card with a photograph is offered as %q", link)
	}
}

// drawsAnyLanguage goes by the ink of letters whose shapes are the same in any font.
func drawsAnyLanguage(b *tab) {
	for _, name := range []string{"NotoSansArabic-Regular.ttf", "NotoSansCJK-Regular.ttc", "NotoColorEmoji.ttf"} {
		fonttest.Path(b.t, name)
	}
	// strokes counts the runs of columns that have ink, and returns the most common colour of that.
	strokes := func(text string) (count int, usual [3]uint8) {
		query := url.Values{"text": {text}, "style": {"fireworks"}, "size": {"300x300"}, "background": {"black"}, "ink": {"white"}, "palette": {"black"}, "duration": {"1s"}}
		eval[bool](b, `(location.hash = %q, true)`, "v=1&"+query.Encode())
		b.awaitText("#command", text)
		b.settle("ready")
		b.awaitFrame()
		pixels, seen, wasInk := b.canvas(), map[[3]uint8]int{}, false
		for x := range 300 {
			isInk := false
			for y := 110; y < 190; y++ {
				if c := [3]uint8(pixels[4*(300*y+x):]); c[0] > 200 {
					c = [3]uint8{c[0] / 128, c[1] / 128, c[2] / 128}
					if isInk, seen[c] = true, seen[c]+1; seen[c] > seen[usual] {
						usual = c
					}
				}
			}
			if isInk && !wasInk {
				count++
			}
			wasInk = isInk
		}
		return count, usual
	}
	for text, want := range map[string]string{"川": "3 [1 1 1]", "سبب": "1 [1 1 1]", "💯": "1 [1 0 0]"} {
		if count, usual := strokes(text); fmt.Sprint(count, " ", usual) != want {
			b.t.Errorf("%s has %d strokes in %v, want %s", text, count, usual, want)
		}
	}
	eval[bool](b, `(location.hash = "v=1&text=%%CD%%B8", true)`)
	if b.settle("failed"); !strings.Contains(b.text("#notice"), "no font here has") {
		b.t.Errorf("of a character that is in no font, the page says %q", b.text("#notice"))
	}
}
