package studio

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestBrowserControls(t *testing.T) {
	needsThorough(t)
	runSteps(t,
		step{"a pause keeps its moment", keepsMoment},
		step{"a download waits through a change, and comes once", downloadsOnce},
		step{"settings in force are marked, and stay with their seed", marksSettings},
		step{"an error stays with its cause", keepsBlame},
		step{"a destination brings its canvas", takesDestination},
		step{"own colours open in view", picksColours},
		step{"a link's pattern is in view", revealsPattern},
		step{"a pattern is pasted without a click", pastes},
		step{"the drop overlay goes at a key", liftsVeil},
		step{"the preview sets a view, a key and a label", points},
		step{"the preview knows where a hexagon is", pointsAtHexagons},
		step{"a sixfold soup brings its rule", bringsRule},
		step{"messages are in the page's words", rewords},
		step{"an idle page says that its server has stopped", noticesStop},
	)
}

func keepsMoment(b *tab) {
	// The frame, and the generation.
	moment := func() (frame, generation int) {
		b.until("a frame", func() bool {
			return eval[bool](b, `$("#position").textContent === $("#scrubber").value + " / " + $("#scrubber").max`)
		})
		_, err := fmt.Sscanf(eval[string](b, `$("#scrubber").ariaValueText`), "Frame %d, generation %d", &frame, &generation)
		check(b.t, err)
		return frame, generation
	}
	b.open(tiny, "ready")
	b.press("#scrubber", kb.End+strings.Repeat(kb.ArrowLeft, 12))
	frame, generation := moment()

	// As a limit of size does for a card with glow, this leaves fewer frames.
	b.click("#rest summary")
	b.press(control("step", "input"), "5")
	b.await("--text Hi --style write --step 5 --size 200x120 -o Hi.gif")
	if f, g := moment(); f == frame || max(g-generation, generation-g) > 3 {
		b.t.Errorf("frame %d of generation %d became frame %d of %d", frame, generation, f, g)
	}
	b.click(control("step", ".reset"))
	b.await("--text Hi " + tinyCommand)
	if f, _ := moment(); f != frame {
		b.t.Errorf("frame %d came back as %d", frame, f)
	}
}

func downloadsOnce(b *tab) {
	b.open(tiny, "ready")
	eval[bool](b, `(["[value=ember]", "#download", "[value=ocean]"].forEach((selector) => $(selector).click()), true)`)
	wantGIF(b, b.saved("Hi.gif"), "ocean")

	eval[bool](b, `(window.saves = 0, HTMLAnchorElement.prototype.click = () => saves++, true)`)
	at, err := b.chromium().middle("#download")
	check(b.t, err)
	b.mouse(at, at, 1)
	b.mouse(at, at, 2)
	if n := eval[int](b, "saves"); n != 1 {
		b.t.Errorf("a double click saves %d files", n)
	}
}

func marksSettings(b *tab) {
	b.open("#v=1&soup=8x8&rule=maze&board=16x16&frames=2&quality=50", "ready")
	b.await("--soup 8x8 --rule maze --board 16x16 --frames 2 -o soup.gif")
	if got := b.text("#in-force") + b.text("#rest .count"); !strings.Contains(got, "Rule: Maze") || !strings.HasSuffix(got, "Reset all3") {
		b.t.Errorf("the marks are %q", got)
	}
	b.click(`[name="source"][value="pattern"]`)
	b.await("gosper-gun -o gosper-gun.gif")
	b.click(`[name="source"][value="soup"]`)
	b.click("#in-force button")
	b.await("--soup 8x8 --board 16x16 --frames 2 -o soup.gif")
}

func keepsBlame(b *tab) {
	b.open("#v=1&seed=gosper-gun&frames=2", "ready")
	b.click("#rest summary")
	for _, c := range []struct{ setting, value string }{{"cell", "200"}, {"add", "nothing at 0,0"}} {
		if c.setting == "add" {
			b.click(control("add", ".more"))
		}
		b.press(control(c.setting, ":is(input, textarea)"), c.value)
		b.until("the error", func() bool {
			return strings.Contains(b.text("#command"), c.value) && b.text(control(c.setting, ".error")) != ""
		})
		for _, other := range []string{control("palette", `:not(:checked)[value]`), control("format", `:not(:checked)[value]`)} {
			b.click(other)
			if b.settle("failed"); b.text(control(c.setting, ".error")) == "" {
				b.t.Errorf("the error has left %s: %s", c.setting, b.text("#notice"))
			}
		}
		b.click(control(c.setting, ".reset"))
		b.settle("ready")
	}
}

func takesDestination(b *tab) {
	b.open("#v=1&seed=block&size=1280x720", "ready")
	b.click("#destination summary")
	b.press(control("for", "select"), strings.Repeat(kb.ArrowDown, 3))
	b.await("block -o block.gif --for discord-emoji")
	if got := b.text("#pixels"); got != "128 × 128" {
		b.t.Errorf("the emoji is %s", got)
	}
	b.click(control("size", `[value="1280x720"]`))
	if b.settle("ready"); !strings.Contains(b.text(control("for", ".hint")), "1280x720") || !strings.Contains(b.text("#notes"), "limits of Discord emoji") {
		b.t.Errorf("the hint is %q, and the notes %q", b.text(control("for", ".hint")), b.text("#notes"))
	}
}

func picksColours(b *tab) {
	b.do(chromedp.EmulateViewport(1366, 657))
	defer b.do(chromedp.EmulateReset())
	b.visit(tiny+"&palette=ink", "--text Hi --style write --size 200x120 --palette ink -o Hi.gif")
	b.click(`[value="own"]`)
	second := b.value(".wells input + input")
	if second[1:3] != second[3:5] {
		b.t.Errorf("they start at %s, which is no colour of the card", second)
	}
	if bottom := eval[float64](b, `$(".wells").getBoundingClientRect().bottom`); bottom == 0 || bottom > 657 {
		b.t.Errorf("the pickers end %g pixels down", bottom)
	}
	eval[bool](b, `Object.assign($(".wells input"), {value: "#00ff00"}).dispatchEvent(new Event("input"))`)
	b.click(`[aria-label="One colour fewer"]`)
	b.click("#look summary")
	b.click(control("background", `[role="switch"]`))
	b.await("--text Hi --style write --size 200x120 --palette '#00ff00," + second + "' --background transparent -o Hi.gif")
}

func revealsPattern(b *tab) {
	b.open("#v=1&seed=boat", "ready")
	if !eval[bool](b, `(({x, y}) => document.elementFromPoint(x + 20, y + 20) === $("[value=boat]"))($("[value=boat]").getBoundingClientRect())`) {
		b.t.Error("its tile is hidden")
	}
}

func pastes(b *tab) {
	b.open(tiny, "ready")
	b.click(`[name="source"][value="paste"]`)
	b.until("the caret", func() bool { return eval[bool](b, `document.activeElement === $(".code textarea")`) })
	b.click(`[name="source"][value="message"]`)
	eval[bool](b, `((clipboardData) => {
		clipboardData.setData("text/plain", "3o!");
		return document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
	})(new DataTransfer())`)
	b.await("--pattern '3o!' --size 200x120 -o life.gif")
}

func liftsVeil(b *tab) {
	b.open(tiny, "ready")
	b.drag(upload{"a.rle", []byte(glider)}, "dragEnter", "dragOver")
	b.until("the overlay", func() bool { return b.shows("#veil") })
	check(b.t, b.driver.keys(kb.Escape))
	b.until("the overlay to go", func() bool { return !b.shows("#veil") })
}

func points(b *tab) {
	// cell returns a spot so many cells from the middle of a view that is 20 wide.
	cell := func(x, y float64) spot {
		b.awaitFrame()
		middle, err := b.chromium().middle("#canvas")
		check(b.t, err)
		side := eval[float64](b, `$("#canvas").clientWidth`) / 20
		return spot{middle.X + x*side, middle.Y + y*side}
	}
	b.open("#v=1&seed=pulsar&view=0,0,20x10&frames=26&fps=25", "ready")
	b.mouse(cell(0, 0), cell(3, 2), 1)
	b.await("pulsar --frames 26 --fps 25 --view -3,-2,20x10 -o pulsar.gif")

	at := cell(-2.5, 1.5)
	b.mouse(at, at, 1)
	b.press("#label-text", "here"+kb.Enter)
	b.await("pulsar --frames 26 --fps 25 --view -3,-2,20x10 --label 'here at 4,4' -o pulsar.gif")

	b.click("#keying")
	b.press("#scrubber", strings.Repeat(kb.ArrowRight, 10))
	b.until("frame 11", func() bool { return b.text("#position") == "11 / 26" })
	b.press("#canvas", "+")
	b.await("pulsar --key '0s gen 0 view -3,-2,20x10' --key '0.4s gen 10 view -1,-1,16x8' --key '1s gen 25 view -3,-2,20x10' --fps 25 --label 'here at 4,4' -o pulsar.gif")

	// The view of a spaceship goes on travelling with it.
	b.open("#v=1&seed=glider&view=-8,-4,20x10&loop=true", "ready")
	b.mouse(cell(0, 0), cell(3, 2), 1)
	b.await("glider --loop --view -11,-6,20x10 -o glider.gif")
}

// pointsAtHexagons goes by the pixels of a lone cell, and so by the renderer's own geometry.
func pointsAtHexagons(b *tab) {
	const columns = 20
	// find returns the middle of the cell, and its width.
	find := func() (spot, float64) {
		b.awaitFrame()
		box := eval[struct{ X, Y, Width float64 }](b, `$("#canvas").getBoundingClientRect()`)
		pixels, width := b.canvas(), eval[int](b, `$("#canvas").width`)
		var lit image.Rectangle
		for i := range len(pixels) / 4 {
			if pixels[4*i] > 128 {
				lit = lit.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%width, i/width)))
			}
		}
		twice, scale := lit.Min.Add(lit.Max), box.Width/float64(width)
		return spot{box.X + scale*float64(twice.X)/2, box.Y + scale*float64(twice.Y)/2}, box.Width / columns
	}
	b.open("#v=1&pattern=o!&at=107,59&rule=hexlife&view=100,50,20x14&frames=1", "ready")
	from, side := find()
	for _, tip := range []float64{-0.52, 0.52} { // beyond its row
		at := spot{from.X, from.Y + tip*side}
		b.mouse(at, at, 1)
		if got := b.text("#label-cell"); got != "107,59" {
			b.t.Errorf("a click %v of a cell below the middle labels %s", tip, got)
		}
		b.press("#label-text", kb.Escape)
	}

	// That is 3 cells along a row, and 4 up a column.
	to := spot{from.X + 5*side, from.Y - 4*side*math.Sqrt(3)/2}
	b.mouse(from, to, 1)
	b.await("--pattern 'o!' --rule hexlife --at 107,59 --frames 1 --view 97,54,20x14 -o life.gif")
	b.until("the cell to be where it was dragged", func() bool {
		at, _ := find()
		return math.Hypot(at.X-to.X, at.Y-to.Y) < side
	})
}

func bringsRule(b *tab) {
	b.open("#v=1&soup=9x9&frames=2", "ready")
	b.click(`[value="rotate6"]`)
	b.await("--soup 9x9 --symmetry rotate6 --rule hexlife --frames 2 -o soup.gif")
	b.click(`[value="mirror"]`)
	b.await("--soup 9x9 --symmetry mirror --frames 2 -o soup.gif")
}

// rewords takes the renderer's real messages, as a change to one can undo its rewording.
func rewords(b *tab) {
	b.open(tiny, "ready")
	for query, want := range map[string]string{
		"seed=block&rule=Foo":                            `Rule "Foo" is unknown; drop Foo.rule on the page, or write one such as B3/S23, or a name from the rules here`,
		"seed=block&wrap=true":                           "Wrap needs a board to wrap; give “Board” a size",
		"seed=block&for=youtube&format=gif":              "YouTube does not take GIF; it takes MP4, WebM",
		"seed=block&background=transparent&format=mp4":   "MP4 has no transparency: choose a background colour, or GIF, WebP or APNG",
		"soup=8x8&symmetry=mirror&rule=hexlife&frames=2": "will not keep it; try Sixth turn or Snowflake",
		"text=Hi&style=write&cell=1&gap=1":               "Gap is part of the cell, so it must be less than “Cell size”",
		"text=Hi&style=auto&ink=red&background=red":      "The words hardly show in this “Colour of words” on this “Background”",
		"text=Hi&font=Absent":                            "or drop a font file on the page",
	} {
		eval[bool](b, "(location.hash = %q, true)", "v=1&size=64x64&"+query)
		b.until(want, func() bool { return strings.Contains(b.text("#notice")+b.text("#notes"), want) })
	}
}

func noticesStop(b *tab) {
	if *site != "" {
		b.t.Skip("a static site has no server")
	}
	b.t.Run("while it runs", func(t *testing.T) {
		b.address = start(t).URL()
		b.open(tiny, "ready")
	})
	b.until("the news", func() bool { return strings.Contains(b.text("#news"), "has stopped") })
}
