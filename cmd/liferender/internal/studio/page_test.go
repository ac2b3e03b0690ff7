package studio

import (
	"bytes"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/palette"
)

var thorough = flag.Bool("thorough", false, "also run the slower tests of the page, as .ci/run does")

const message = `[data-setting="text"] textarea`

// tiny is a card that is quick to make, and tinyCommand the end of its command.
const (
	tiny        = "#v=1&text=Hi&style=write&size=200x120"
	tinyCommand = "--style write --size 200x120 -o Hi.gif"
)

func needsThorough(t *testing.T) {
	if !*thorough {
		t.Skip("it takes a while; give -thorough")
	}
}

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
	// A card's ground is lit in its middle, and a trace of that reaches the corner.
	got, want := color.NRGBAModel.Convert(g.Image[0].At(0, 0)).(color.NRGBA), p.Background()
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || len(g.Image) < 2 {
		b.t.Errorf("got %d frames on %v, want an animation on %v", len(g.Image), got, want)
	}
}

// awaitFrame waits until the preview shows a frame of a clip, and not a sketch.
func (b *tab) awaitFrame() {
	b.t.Helper()
	b.until("a frame", func() bool { return eval[bool](b, `Boolean($("#scrubber").ariaValueText)`) })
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

// wantSame checks a download against what the server makes, which is what the command does.
func (b *tab) wantSame(file []byte, values settings.Values, files ...upload) {
	b.t.Helper()
	want := askFor(b.t, b.server, "render", values, files...)
	if want.wantFile(b.t); !bytes.Equal(file, want.file) {
		b.t.Errorf("the download has %d bytes unlike the %d of %s", len(file), len(want.file), want.Equivalent.Command)
	}
}

// mainPath goes from the first screen to a file, and then to the link of the card.
func mainPath(b *tab) {
	b.open("", "ready")
	b.until("the preview to play", func() bool { return eval[int](b, `$("#scrubber").valueAsNumber`) > 1 })
	b.click("#pause") // with no GPU, playing takes as long as rendering
	b.click(control("occasion", `[value="thanks"]`))
	b.until("the occasion's own message", func() bool { return strings.HasSuffix(b.text("#command"), "--occasion thanks -o Thank-you.gif") })
	b.press(message, "Hi Ada")
	b.click(control("occasion", `[value="eid"]`))
	b.click(`[value="lantern"]`)
	card := b.save("#download", "Hi-Ada.gif") // pressed before the file is ready
	wantGIF(b, card, "lantern")
	const command = "--text 'Hi Ada' --style auto --occasion eid --palette lantern -o Hi-Ada.gif"
	b.await(command)
	b.wantSame(card, settings.Values{"text": {"Hi Ada"}, "style": {"wreath"}, "occasion": {"eid"}, "palette": {"lantern"}})

	b.openShared()
	b.await(command)
	if b.shows("#controls") || !b.shows("#canvas") {
		b.t.Error("the link does not show the card alone")
	}
	b.click("#edit")
	b.until("the controls", func() bool { return b.shows("#controls") })
}

// share presses Share, and returns the link that it gives, if any.
func (b *tab) share() string {
	b.t.Helper()
	b.click("#share")
	b.until("an offer", func() bool { return b.text("#link-remarks") != "Preparing…" })
	return b.text("#link")
}

func (b *tab) openShared() {
	b.t.Helper()
	b.open(strings.TrimPrefix(b.share(), b.address), "ready")
}

func TestBrowserMainPath(t *testing.T) { mainPath(openChromium(t, "no-preference")) }

func TestBrowserMainPathInFirefox(t *testing.T) { inOtherBrowser(t, openFirefox) }
func TestBrowserMainPathInWebKit(t *testing.T)  { inOtherBrowser(t, openWebKit) }

func inOtherBrowser(t *testing.T, open func(*testing.T) *tab) {
	needsThorough(t)
	b := open(t)
	mainPath(b)
	drawsAnyLanguage(b)
	makesVideo(b)
}

func TestBrowserOnAPhone(t *testing.T) {
	needsThorough(t)
	b := openChromium(t, "no-preference")
	phone := b.chromium()
	phone.touch = true
	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	fitsPhone(b)
	takesPhotograph(b)

	b.visit("#v=1&seed=block&view=-12,-6,24x12", "block --view -12,-6,24x12 -o block.gif")
	wantLargeTargets(b)
	b.awaitFrame()
	at, err := phone.middle("#canvas")
	left, right := func(by float64) spot { return spot{at.X - by, at.Y} }, func(by float64) spot { return spot{at.X + by, at.Y} }
	check(t, errors.Join(err, phone.fingers("touchStart", left(40), right(40)), phone.fingers("touchMove", left(80), right(80)), phone.fingers("touchEnd")))
	b.await("block --view -6,-3,12x6 -o block.gif")
}

// A step is a test that shares its browser, which takes a while to start.
type step struct {
	name string
	run  func(*tab)
}

func runSteps(t *testing.T, steps ...step) {
	shared := openChromium(t, "reduce")
	for _, s := range steps {
		t.Run(s.name, func(t *testing.T) {
			b := *shared
			b.t = t
			s.run(&b)
		})
	}
}

func TestBrowserPage(t *testing.T) {
	runSteps(t,
		step{"a link of version 1 opens", opensFirstLink},
		step{"every setting has a control", hasEveryControl},
		step{"a narrow window does not scroll sideways", fitsNarrowWindow},
		step{"an error is text, beside its control", showsError},
		step{"the scrubber shows the file's frames", scrubs},
		step{"a change cancels the render before", cancels},
	)
}

// opensFirstLink has a link that people may have kept. Never change it.
func opensFirstLink(b *tab) {
	b.open("#v=1&studio.show=card&text=Zo%C3%AB+%26%0A%3Cb%3E&style=write&light=lamp&from=Ada&then=1%2B1&then=Bye%2e"+
		"&size=240x160&palette=%23ffd700%2Cred&format=webp", "ready")
	b.await(`--text 'Zoë &\n<b>' --style write --light lamp --from Ada --then 1+1 --then Bye. --size 240x160 --palette '#ffd700,red' -o 'Zoë-b.webp'`)
	if b.shows("#controls") {
		b.t.Error("the card is not alone")
	}
	if *site != "" {
		b.open("#v=1&seed=ship.rle&frames=2&file.ship.rle=eCA9IDMsIHkgPSAzCmJvJDJibyQzbyEK", "ready")
		b.wantSame(b.save("#download", "ship.gif"), settings.Values{"seed": {"ship.rle"}, "frames": {"2"}}, upload{"ship.rle", []byte(glider)})
	}
}

func hasEveryControl(b *tab) {
	b.open(tiny, "ready")
	placed := eval[[]string](b, `[...document.querySelectorAll(".control")].map((control) => control.dataset.setting)`)
	for name := range fetchRows(b.t, b.server) {
		if !slices.Contains(placed, name) {
			b.t.Errorf("%s has none", name)
		}
	}
	if words := b.text("#controls"); regexp.MustCompile(`--\w|Lwss|Github|\b[KDNG]\b`).MatchString(words) {
		b.t.Errorf("the controls speak as the command does: %s", words)
	}
}

func fitsNarrowWindow(b *tab) {
	b.open(tiny, "ready")
	b.do(chromedp.EmulateViewport(320, 640))
	defer b.do(chromedp.EmulateReset())
	if width := eval[int](b, `$("html").scrollWidth`); width > 320 {
		b.t.Errorf("the page is %d pixels wide", width)
	}
}

func showsError(b *tab) {
	const markup = "<img src=x>"
	b.open(tiny, "ready")
	b.click("#destination summary")
	b.press(control("size", `[type="text"]`), markup)
	b.until("the error", func() bool {
		return strings.HasPrefix(b.text(control("size", ".error")), fmt.Sprintf("Canvas: %q is not a size", markup))
	})
	if !eval[bool](b, `$("#download").disabled`) {
		b.t.Error("the last file is still on offer")
	}
	b.press(control("size", `[type="text"]`), "200x120")
	if got := b.text(control("size", ".error")); got != "" {
		b.t.Errorf("the error remains during the render: %q", got)
	}
	b.await("--text Hi " + tinyCommand)
}

// scrubs works by keyboard alone.
func scrubs(b *tab) {
	b.open(tiny, "ready")
	b.until("the first frame", func() bool { return strings.HasPrefix(b.text("#position"), "1 / ") })
	if label := eval[string](b, `$("#pause").ariaLabel`); label != "Play" {
		b.t.Errorf("under reduced motion the button says %q", label)
	}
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

func cancels(b *tab) {
	b.open("#v=1&seed=breeder&engine=tiles&start="+endless()["start"], "working")
	b.until("an endless render", func() bool { return strings.Contains(b.text("#command"), "breeder --start") })
	b.click("#in-force .all")
	b.click(control("seed", `[value="block"]`))
	b.await("block -o block.gif")
	b.until("every render to end", func() bool { return len(b.server.slots) == 0 })
}

func TestBrowserAccessibility(t *testing.T) {
	needsThorough(t)
	axe, err := os.ReadFile("../../../../.ci/web/node_modules/axe-core/axe.min.js")
	if err != nil {
		testenv.Missing(t, "axe-core is not installed; run npm ci in .ci/web")
	}
	b := openChromium(t, "reduce")
	for _, screen := range []struct{ scheme, fragment, state, opener string }{
		{"light", tiny + "&then=Yo&palette=red,gold&trail=2&background=transparent", "ready", ""},
		{"dark", "#v=1&seed=block&label=a+at+0,0&grid=true", "ready", ""},
		{"light", "#v=1&soup=8x8&board=x", "failed", ""},
		{"dark", "#v=1&studio.tab=file", "empty", ""},
		{"light", "#v=1&seed=block", "ready", "#canvas"},
		{"dark", tiny, "ready", "#share"},
		{"light", tiny + "&studio.show=card", "ready", ""},
	} {
		b.prefer("reduce", screen.scheme)
		b.open(screen.fragment, screen.state)
		if screen.opener != "" {
			b.click(screen.opener)
			b.until("a dialog", func() bool { return eval[bool](b, `Boolean($("dialog[open]"))`) })
		}
		_, err := chromedp.Run(b.chromium().ctx, chromedp.Evaluate[bool](string(axe)+`;document.querySelectorAll("details").forEach((d) => (d.open = true)), true`))
		check(t, err)
		for _, fault := range eval[[]string](b, `axe.run({preload: false}).then(({violations}) => violations.flatMap(({id, nodes}) => nodes.map((n) => id + ": " + n.html + n.failureSummary)))`) {
			t.Errorf("%s in %s: %s", screen.fragment, screen.scheme, fault)
		}
	}
}
