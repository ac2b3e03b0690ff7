package studio

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/image/font/gofont/gomono"
)

func TestBrowserLosesNothing(t *testing.T) {
	needsThorough(t)
	runSteps(t,
		step{"own colours and a font outlast a palette and an occasion", keepsOwnLook},
		step{"a font serves the tab on which it was dropped", takesFontHere},
		step{"keys keep the length, and wait while they are off", keepsKeys},
		step{"a wrong file changes nothing", refusesFirst},
		step{"a second pattern starts afresh, and a cut one says so", pastesAfresh},
		step{"a spaceship's view blocks no setting", zoomsSpaceship},
		step{"what an endless loop cannot use waits", loopsEndlessly},
		step{"a destination takes its format away with it", leavesDestination},
		step{"controls rest at what Auto uses", restsAtAuto},
		step{"a label is edited where it stands", editsLabel},
		step{"a busy server is asked again", retries},
	)
}

func keepsOwnLook(b *tab) {
	b.visit(tiny+"&palette=red,gold&ink=pink", "--text Hi --style write --size 200x120 --palette red,gold --ink pink -o Hi.gif")
	b.drop(upload{"mine.ttf", gomono.TTF})
	b.awaitText("#command", "mine.ttf")
	b.click(`[value="ocean"]`)
	b.click(`[value="own"]`)
	b.click(`[value="eid"]`)
	b.await("--text Hi --font mine.ttf --style auto --occasion eid --size 200x120 --palette red,gold --ink pink -o Hi.gif")
}

func takesFontHere(b *tab) {
	b.visit("#v=1&seed=block&frames=2", "block --frames 2 -o block.gif")
	b.drop(upload{"mine.ttf", gomono.TTF})
	b.awaitText("#news", "will be the font")
	b.click("[data-source~=soup] " + control("title", ".more"))
	check(b.t, b.driver.keys("Hi"))
	b.await("block --font mine.ttf --frames 2 --title Hi -o block.gif")

	// The font has no Vietnamese.
	b.visit("#v=1&text=Hơ&font=mine.ttf&frames=2", "--text 'Hơ' --font mine.ttf --frames 2 -o 'Hơ.gif'")
}

func keepsKeys(b *tab) {
	for fragment, command := range map[string]string{
		"seed=r-pentomino&duration=1:02&fps=2": "r-pentomino --duration 1:02 --fps 2 --size 120x80 -o r-pentomino.gif",
		"text=Hi&frames=9":                     "--text Hi --frames 9 --size 120x80 -o Hi.gif",
		"seed=pulsar":                          "pulsar --size 120x80 -o pulsar.gif",
	} {
		b.visit("#v=1&size=120x80&"+fragment, command)
		b.awaitFrame()
		length := b.text("#duration")
		b.click("#keying")
		b.press("#canvas", "+")
		b.awaitText("#command", "--key")
		b.settle("ready")
		keyed := strings.TrimPrefix(b.text("#command"), "liferender ")
		if got := b.text("#duration"); got != length {
			b.t.Errorf("%s lasts %s, and as %s %s", command, length, keyed, got)
		}
		if strings.Contains(fragment, "duration") && (length != "1 min 2 s" || b.value(control("duration", "input")) != "1:02") {
			b.t.Errorf("the duration reads %q, and its field %q", length, b.value(control("duration", "input")))
		}
		b.click("#keying")
		b.await(command)
		b.click("#keying")
		b.await(keyed)
	}

	b.visit("#v=1&seed=block&key=0s+gen+0&key=400ms+gen+1&key=0:02+gen+2", "block --key '0s gen 0' --key '400ms gen 1' --key '0:02 gen 2' -o block.gif")
	b.awaitFrame()
	b.press("#scrubber", kb.Home)
	b.press("#canvas", "-")
	b.awaitText("#command", "view")
	if !strings.HasSuffix(b.text("#command"), "--key '400ms gen 1' --key '0:02 gen 2' -o block.gif") {
		b.t.Errorf("the keys are out of order: %s", b.text("#command"))
	}
}

func refusesFirst(b *tab) {
	const command = "block --frames 2 --label 'a at 0,0' -o block.gif"
	b.visit("#v=1&seed=block&frames=2&label=a+at+0,0", command)
	for want, file := range map[string]upload{
		"notes.txt: line 1: not a pattern": {"notes.txt", []byte("true story, and a long one")},
		"cut.png: the picture is damaged":  {"cut.png", logo(b.t)[:60]},
		"cut.ttf: the font is damaged":     {"cut.ttf", gomono.TTF[:9000]},
	} {
		b.drop(file)
		b.awaitText("#news", want)
		b.await(command)
	}
}

func pastesAfresh(b *tab) {
	b.visit("#v=1&pattern=3o!&view=50,50,9x9&label=a+at+52,52&frames=2", "--pattern '3o!' --frames 2 --view 50,50,9x9 --label 'a at 52,52' -o life.gif")
	eval[bool](b, `Object.assign($(".code textarea"), {value: "x = 3, y = 3\nbo$2b"}).dispatchEvent(new InputEvent("input", {inputType: "insertFromPaste"}))`)
	b.await("--pattern 'x = 3, y = 3\nbo$2b' --frames 2 -o life.gif")
	if got := b.text(control("pattern", ".error")); !strings.Contains(got, "cut") {
		b.t.Errorf("beside the box it says %q", got)
	}
}

func zoomsSpaceship(b *tab) {
	b.visit("#v=1&seed=glider&size=120x80", "glider --size 120x80 -o glider.gif")
	b.awaitFrame()
	b.click("#zoom-out")
	b.awaitText("#command", "--view")
	b.click("#rest summary")
	b.press(control("frames", "input"), "3")
	b.awaitText("#command", "glider --frames 3 --size")
	b.settle("ready")
}

func loopsEndlessly(b *tab) {
	const command = "--soup 16x16 --duration 2s --hold 1s --size 64x64 -o soup.gif"
	b.visit("#v=1&soup=16x16&duration=2s&hold=1s&size=64x64", command)
	b.click(control("endless", "input"))
	b.await("--soup 16x16 --duration 2s --endless --size 64x64 -o soup.gif")
	b.click(control("endless", "input"))
	b.await(command)
}

func leavesDestination(b *tab) {
	const command = "block --frames 2 --size 64x64 -o block.webp"
	b.visit("#v=1&seed=block&frames=2&size=64x64&format=webp", command)
	for _, target := range []string{"story", ""} {
		eval[bool](b, `Object.assign($(%q), {value: %q}).dispatchEvent(new Event("input"))`, control("for", "select"), target)
		if target != "" {
			b.awaitText("#command", "block --frames 2 -o block.mp4 --for story")
		}
	}
	b.await(command)
}

func restsAtAuto(b *tab) {
	b.visit("#v=1&text=Hi&occasion=christmas&style=write&size=300x300", "--text Hi --style write --occasion christmas --size 300x300 -o Hi.gif")
	b.awaitFrame()
	var red int
	_, err := fmt.Sscanf(b.value(control("background", "[type=color]")), "#%02x", &red)
	if corner := int(b.canvas()[0]); err != nil || max(red-corner, corner-red) > 40 {
		b.t.Errorf("the well has a red of %d, and the card of %d", red, corner)
	}

	b.choose("#look "+control("image", "input"), upload{"a.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>`)})
	b.awaitText(control("image-width", ".reading"), "Auto: ")
	detail, err := strconv.Atoi(b.value(control("image-width", "input")))
	check(b.t, err)
	b.press(control("image-width", "input"), kb.ArrowLeft)
	b.await(fmt.Sprintf("--text Hi --image a.svg --image-width %d --style write --occasion christmas --size 300x300 -o Hi.gif", detail-1))
}

func editsLabel(b *tab) {
	b.visit("#v=1&seed=block&frames=1&view=-10,-5,20x10&palette=blue&background=black&label=old+at+0,0", "block --frames 1 --view -10,-5,20x10 --palette blue --background black --label 'old at 0,0' -o block.gif")
	// The clip before may still be on the canvas.
	b.until("its frame", func() bool { return bytes.HasPrefix(b.canvas(), []byte{0, 0, 0, 0xff}) })
	// The words are at the far end of all that is white.
	pixels, width := b.canvas(), eval[int](b, `$("#canvas").width`)
	box := eval[struct{ X, Y, Width, Height float64 }](b, `$("#canvas").getBoundingClientRect()`)
	var at spot
	farthest, scale := 0.0, box.Width/float64(width)
	for i := range len(pixels) / 4 {
		x, y := scale*float64(i%width), scale*float64(i/width)
		if d := math.Hypot(x-box.Width/2, y-box.Height/2); pixels[4*i] > 200 && d > farthest {
			at, farthest = spot{box.X + x, box.Y + y}, d
		}
	}
	b.mouse(at, at, 1)
	b.until("the dialog", func() bool { return b.shows("#label-text") })
	if got := b.value("#label-text"); got != "old" {
		b.t.Fatalf("a click on the label offers %q", got)
	}
	b.press("#label-text", "new"+kb.Enter)
	b.await("block --frames 1 --view -10,-5,20x10 --palette blue --background black --label 'new at 0,0' -o block.gif")
}

func retries(b *tab) {
	if *site != "" {
		b.t.Skip("a static site has no server")
	}
	s := start(b.t, func(s *Server) { s.limits.queue = 50 * time.Millisecond })
	for range cap(s.slots) {
		s.slots <- struct{}{}
	}
	b.address = s.URL()
	b.open("#v=1&seed=block", "working")
	b.until("a refusal", func() bool { return eval[bool](b, `performance.getEntries().some((e) => e.responseStatus === 503)`) })
	for range cap(s.slots) {
		<-s.slots
	}
	b.await("block -o block.gif")
}
