package studio

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/palette"
)

const message = `[data-setting="text"] textarea`

// wantGIF decodes a download, and checks it against the page and a palette.
func wantGIF(b *tab, file []byte, paletteName string) {
	b.t.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(file))
	check(b.t, err)
	hundredths := 0
	for _, delay := range g.Delay {
		hundredths += delay
	}
	for selector, want := range map[string]string{
		"#pixels":   fmt.Sprintf("%d × %d", g.Config.Width, g.Config.Height),
		"#duration": fmt.Sprintf("%v s", float64(hundredths)/100),
		"#size":     bytesize.Format(int64(len(file))),
	} {
		if got := b.text(selector); got != want {
			b.t.Errorf("%s is %q on the page, and %q in the file", selector, got, want)
		}
	}
	p, err := palette.Parse(paletteName)
	check(b.t, err)
	if got := color.NRGBAModel.Convert(g.Image[0].At(0, 0)); got != p.Background() || len(g.Image) < 2 {
		b.t.Errorf("got %d frames on %v, want an animation on %v", len(g.Image), got, p.Background())
	}
}

// canvas returns the pixels of the preview.
func (b *tab) canvas() []byte {
	_, data, _ := strings.Cut(eval[string](b, `$("#canvas").toDataURL()`), ",")
	m, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	check(b.t, err)
	pixels := image.NewNRGBA(m.Bounds())
	draw.Draw(pixels, pixels.Rect, m, image.Point{}, draw.Src)
	return pixels.Pix
}

func (b *tab) wantCommand(want string) {
	b.t.Helper()
	if got := b.text("#command"); got != want {
		b.t.Errorf("the command is %q, want %q", got, want)
	}
}

func TestFromMessageToDownload(t *testing.T) {
	s := start(t)
	b := openTab(t, s, "no-preference")
	b.until("the preview to play", func() bool { return eval[int](b, `$("#scrubber").valueAsNumber`) > 1 })

	b.press(message, "Hi Ada")
	b.click(`[value="lantern"]`)
	card := b.save("#download", "Hi-Ada.gif") // pressed before the file is ready
	wantGIF(b, card, "lantern")
	b.wantCommand("liferender --text 'Hi Ada' --style write --palette lantern -o Hi-Ada.gif")
	if want := ask(t, s, typed{"text": "Hi Ada", "style": "write", "palette": "lantern"}, upload{}); !bytes.Equal(card, want.file) {
		t.Error("the download is not the card that was asked for")
	}

	b.drop("my ship.rle", []byte(glider))
	b.settle("ready")
	wantGIF(b, b.save("#download", "my-ship.gif"), "lantern")
	b.wantCommand("liferender 'my ship.rle' --palette lantern -o my-ship.gif")
	b.click("#equivalent summary")
	if recipe := b.save("#recipe", "my-ship.toml"); !bytes.Contains(recipe, []byte(`seed = "my ship.rle"`)) {
		t.Errorf("the recipe is %s", recipe)
	}

	b.drop("picture.gif", card)
	b.click(`[data-setting="format"] [value="apng"]`)
	b.settle("ready")
	m, err := png.Decode(bytes.NewReader(b.save("#download", "picture.apng")))
	check(t, err)
	if got, want := b.text("#pixels"), fmt.Sprintf("%d × %d", m.Bounds().Dx(), m.Bounds().Dy()); got != want {
		t.Errorf("the page says %s, and the APNG is %s", got, want)
	}
}

func TestPage(t *testing.T) {
	s := start(t)
	b := openTab(t, s, "reduce")
	// The steps share a browser, which takes a while to start.
	for _, step := range []struct {
		name string
		run  func(*tab, *Server)
	}{
		{"reduced motion starts paused", startsPaused},
		{"every setting has a control", hasEveryControl},
		{"a narrow window does not scroll sideways", fitsNarrowWindow},
		{"an error is text, beside its control", showsError},
		{"the scrubber shows the file's frames", scrubs},
		{"a change cancels the render before", cancels},
	} {
		t.Run(step.name, func(t *testing.T) { step.run(&tab{t, b.ctx, b.downloads}, s) })
	}
}

func startsPaused(b *tab, _ *Server) {
	b.until("the first frame", func() bool { return strings.HasPrefix(b.text("#position"), "1 / ") })
	if label := eval[string](b, `$("#pause").ariaLabel`); label != "Play" {
		b.t.Errorf("the button says %q", label)
	}
}

func hasEveryControl(b *tab, s *Server) {
	placed := eval[[]string](b, `[...document.querySelectorAll(".control")].map((control) => control.dataset.setting)`)
	for name, r := range fetchRows(b.t, s) {
		if !r.IsSource && !slices.Contains(placed, name) {
			b.t.Errorf("%s has none", name)
		}
	}
}

func fitsNarrowWindow(b *tab, _ *Server) {
	b.do(chromedp.EmulateViewport(320, 640))
	defer b.do(chromedp.EmulateReset())
	if width := eval[int](b, `$("html").scrollWidth`); width > 320 {
		b.t.Errorf("the page is %d pixels wide", width)
	}
}

func showsError(b *tab, _ *Server) {
	const markup = "<img src=x>"
	b.click("#destination summary")
	b.press(`[data-setting="size"] [type="text"]`, markup)
	b.settle("failed")
	if got := b.text(`[data-setting="size"] .error`); !strings.HasPrefix(got, fmt.Sprintf("--size: %q is not a size", markup)) {
		b.t.Errorf("the error is %q", got)
	}
	if !eval[bool](b, `$("#download").disabled`) {
		b.t.Error("the last file is still on offer")
	}
	b.press(`[data-setting="size"] [type="text"]`, "200x120")
	b.settle("ready")
	if got := b.text(`[data-setting="size"] .error`); got != "" {
		b.t.Errorf("the error remains: %q", got)
	}
}

// scrubs works by keyboard alone.
func scrubs(b *tab, _ *Server) {
	b.press(`[name="source"]`, kb.ArrowRight)
	b.settle("ready")
	want := playGIF(b.t, b.save("#download", "gosper-gun.gif"))
	last := len(want) - 1
	for _, move := range []struct {
		keys  string
		frame int
	}{{kb.End, last}, {kb.ArrowLeft + kb.ArrowLeft, last - 2}, {kb.Home, 0}, {kb.ArrowRight, 1}} {
		b.press("#scrubber", move.keys)
		position := fmt.Sprintf("%d / %d", move.frame+1, len(want))
		b.until(position, func() bool { return b.text("#position") == position })
		if !bytes.Equal(b.canvas(), want[move.frame].pixels) {
			b.t.Errorf("frame %s differs from the file's", position)
		}
	}
}

func cancels(b *tab, s *Server) {
	b.click("#rest summary")
	b.press(`[data-setting="seed"] select`, "breeder")
	b.press(`[data-setting="start"] input`, endless()["start"])
	b.until("an endless render", func() bool { return strings.Contains(b.text("#command"), "breeder --start "+endless()["start"]) })
	b.press(`[data-setting="seed"] select`, kb.Home)
	b.press(`[data-setting="start"] input`, "0")
	b.settle("ready")
	b.until("every render to end", func() bool { return len(s.slots) == 0 })
}
