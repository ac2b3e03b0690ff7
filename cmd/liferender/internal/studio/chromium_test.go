package studio

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/liferender/liferender/internal/base/testenv"
)

// A chromium is a driver for headless Chromium.
type chromium struct {
	ctx   context.Context
	touch bool // it taps in the place of clicking
}

// openChromium starts a browser whose user prefers reduced motion, or does not.
// It fails the test if the page throws or breaks its security policy.
func openChromium(t *testing.T, motion string) *tab {
	// The defaults include --no-sandbox for root alone.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	b := &tab{t: t, downloads: t.TempDir()}
	b.server, b.address = host(t)
	ctx, stopClock := context.WithTimeout(context.Background(), 8*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, _ = chromedp.NewContext(ctx)
	b.driver = &chromium{ctx: ctx}

	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for m, err := range messages {
			// The only errors to expect are those of refused jobs, and of a server that has stopped.
			expected := strings.Contains(m.Text, "status of 400") || strings.Contains(m.Text, "status of 503") || strings.Contains(m.Text, "ERR_CONNECTION")
			if err == nil && (m.Type == chromedp.ConsoleException || m.Type == "error" && !expected) {
				t.Errorf("the console says: %s (%s)", m.Text, m.URL)
			}
		}
	}()
	t.Cleanup(func() {
		stopBrowser()
		stopClock()
		<-watched
	})

	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: b.downloads,
	})
	check(t, err)
	b.prefer(motion, "light")
	return b
}

func (c *chromium) evaluate(expression string) ([]byte, error) {
	text, err := chromedp.Run(c.ctx, chromedp.Evaluate[string]("Promise.resolve("+expression+").then(JSON.stringify)", chromedp.EvalAwaitPromise))
	return []byte(text), err
}

func (c *chromium) navigate(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c *chromium) keys(text string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(text)) }

func (c *chromium) click(selector string) error {
	if !c.touch {
		return chromedp.Do(c.ctx, chromedp.Click(chromedp.CSS(selector)))
	}
	at, err := c.middle(selector)
	return errors.Join(err, c.fingers("touchStart", at), c.fingers("touchEnd"))
}

// A spot is a place in the window.
type spot struct{ X, Y float64 }

// middle scrolls to an element, and returns where it then is.
func (c *chromium) middle(selector string) (spot, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[spot](`((e) => {
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getBoundingClientRect();
		return {X: box.x + box.width / 2, Y: box.y + box.height / 2};
	})(document.querySelector(`+"`"+selector+"`))"))
}

func (c *chromium) fingers(step input.DispatchTouchEventType, spots ...spot) error {
	points := []*input.TouchPoint{}
	for i, s := range spots {
		points = append(points, &input.TouchPoint{X: s.X, Y: s.Y, ID: new(float64(i))})
	}
	_, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: step, TouchPoints: points})
	return err
}

// The rest is what only the tests in Chromium do.

func (b *tab) chromium() *chromium { return b.driver.(*chromium) }

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.chromium().ctx, steps...))
}

func (b *tab) prefer(motion, scheme string) {
	b.t.Helper()
	_, err := chromedp.Call(b.chromium().ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: motion}, {Name: "prefers-color-scheme", Value: scheme}},
	})
	check(b.t, err)
}

// mouse presses at one spot, and lets go at another.
func (b *tab) mouse(from, to spot, clicks int64) {
	b.t.Helper()
	for _, step := range []input.DispatchMouseEventParams{
		{Type: "mousePressed", X: from.X, Y: from.Y}, {Type: "mouseMoved", X: to.X, Y: to.Y}, {Type: "mouseReleased", X: to.X, Y: to.Y},
	} {
		step.Button, step.Buttons, step.ClickCount = "left", 1, clicks
		_, err := chromedp.Call(b.chromium().ctx, input.DispatchMouseEvent, step)
		check(b.t, err)
	}
}

// drag brings a file from outside the browser, through some steps of a drop.
func (b *tab) drag(file upload, steps ...input.DispatchDragEventType) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), file.name)
	check(b.t, os.WriteFile(path, file.content, 0o600))
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, step := range steps {
		_, err := chromedp.Call(b.chromium().ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 800, Y: 300, Data: data})
		check(b.t, err)
	}
}

func (b *tab) drop(file upload) {
	b.t.Helper()
	b.drag(file, "dragEnter", "dragOver", "drop")
}
