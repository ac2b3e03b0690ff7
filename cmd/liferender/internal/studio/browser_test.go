package studio

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/liferender/liferender/internal/base/testenv"
)

// A tab is the studio's page in headless Chromium. Its methods end the test if
// they fail.
type tab struct {
	t         *testing.T
	ctx       context.Context
	downloads string
}

// openTab shows the page to a user who prefers reduced motion, or does not. It
// fails the test if the page throws or breaks its security policy.
func openTab(t *testing.T, s *Server, motion string) *tab {
	// The defaults include --no-sandbox for root alone.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	b := &tab{t: t, downloads: t.TempDir()}
	ctx, stopClock := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	b.ctx, _ = chromedp.NewContext(ctx)

	messages, watched := chromedp.Console(b.ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for m, err := range messages {
			// The only errors to expect are those of refused renders.
			if err == nil && (m.Type == chromedp.ConsoleException || m.Type == "error" && m.URL != s.URL()+"render") {
				t.Errorf("the console says: %s", m.Text)
			}
		}
	}()
	t.Cleanup(func() {
		stopBrowser()
		stopClock()
		<-watched
	})

	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: b.downloads,
	})
	check(t, err)
	_, err = chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: motion}},
	})
	check(t, err)
	b.do(chromedp.Navigate(s.URL()))
	b.settle("ready")
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, steps...))
}

// eval returns the value of an expression, in which $ finds an element.
func eval[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	script := fmt.Sprintf("(($) => "+format+")((selector) => document.querySelector(selector))", args...)
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	check(b.t, err)
	return value
}

// until waits for something to happen.
func (b *tab) until(what string, happened func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("still waiting for %s; the page says %q", what, b.text("#notice"))
		}
	}
}

// settle waits for the preview to reach a state; see main.js.
func (b *tab) settle(state string) {
	b.t.Helper()
	b.until("the state "+state, func() bool { return eval[string](b, `$("#preview").dataset.state`) == state })
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return eval[string](b, "$(%q).textContent", selector)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// press sends keys to an element, where they replace any text.
func (b *tab) press(selector, keys string) {
	b.t.Helper()
	eval[bool](b, "($(%[1]q).focus(), $(%[1]q).select?.(), true)", selector)
	b.do(chromedp.KeyEvent(keys))
}

// drop drags a file from outside the browser onto the preview.
func (b *tab) drop(name string, content []byte) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	check(b.t, os.WriteFile(path, content, 0o600))
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 800, Y: 300, Data: data})
		check(b.t, err)
	}
	b.until("the drop", func() bool { return b.text(".dropzone strong") == name })
}

// save presses a button, and returns the file that it downloads.
func (b *tab) save(button, name string) (content []byte) {
	b.t.Helper()
	b.click(button)
	b.until("the download of "+name, func() bool {
		content, _ = os.ReadFile(filepath.Join(b.downloads, name)) // it appears once it is whole
		return len(content) > 0
	})
	return content
}
