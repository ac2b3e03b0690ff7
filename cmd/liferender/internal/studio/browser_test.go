package studio

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var site = flag.String("site", "", "test the page in this `folder`, from internal/tools/site, and not the server's")

// host serves the page that is under test, and returns its address. The server
// is also what a download is compared with.
func host(t *testing.T) (*Server, string) {
	s := start(t)
	if *site == "" {
		return s, s.URL()
	}
	const below = "/some/folder/"
	files := http.StripPrefix(below, http.FileServer(http.Dir(*site)))
	plain := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.URL.RawQuery != "" || filepath.Dir(r.URL.Path) == "/" {
			t.Errorf("the page asks its host to %s %s", r.Method, r.URL)
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(plain.Close)
	return s, plain.URL + below
}

// A driver works a browser as a user does.
type driver interface {
	// evaluate returns the JSON of an expression's value, once any promise has settled.
	evaluate(expression string) ([]byte, error)
	navigate(url string) error
	click(selector string) error
	keys(text string) error
}

// A tab is the studio's page in a browser. Its methods end the test if they fail.
type tab struct {
	t         *testing.T
	driver    driver
	server    *Server
	address   string
	downloads string
	// catchesDownloads is for a browser that saves none under automation.
	catchesDownloads bool
}

// eval returns the value of an expression, in which $ finds an element.
func eval[T any](b *tab, format string, args ...any) (value T) {
	b.t.Helper()
	result, err := b.driver.evaluate(fmt.Sprintf("(($) => "+format+")((selector) => document.querySelector(selector))", args...))
	check(b.t, err)
	check(b.t, json.Unmarshal(result, &value))
	return value
}

// open loads the page afresh with a fragment, and waits for a state.
func (b *tab) open(fragment, state string) {
	b.t.Helper()
	check(b.t, b.driver.navigate("about:blank"))
	check(b.t, b.driver.navigate(b.address+fragment))
	b.settle(state)
}

// visit goes to a fragment without loading the page again, and waits for the file of a command.
func (b *tab) visit(fragment, command string) {
	b.t.Helper()
	if eval[bool](b, `Boolean($("#edit:enabled"))`) {
		eval[bool](b, `(document.querySelectorAll("details, dialog").forEach((e) => e.close?.() ?? (e.open = false)), location.hash = %q, true)`, fragment)
	} else {
		b.open(fragment, "ready")
	}
	b.await(command)
}

// choose gives a file to an input, as the system's dialog does.
func (b *tab) choose(selector string, file upload) {
	b.t.Helper()
	eval[bool](b, `((input, data) => {
		data.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));
		input.focus();
		return Object.assign(input, {files: data.files}).dispatchEvent(new Event("change", {bubbles: true}));
	})($(%q), new DataTransfer())`, base64.StdEncoding.EncodeToString(file.content), file.name, selector)
}

// awaitText waits for an element to say something.
func (b *tab) awaitText(selector, words string) {
	b.t.Helper()
	b.until(words, func() bool { return strings.Contains(b.text(selector), words) })
}

func (b *tab) value(selector string) string {
	b.t.Helper()
	return eval[string](b, "$(%q).value", selector)
}

// until waits for something to happen.
func (b *tab) until(what string, happened func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("still waiting for %s; the page says %q, %q and %q", what, b.text("#notice"), b.text("#news"), b.text("#command"))
		}
	}
}

// settle waits for the preview to reach a state; see preview.js.
func (b *tab) settle(state string) {
	b.t.Helper()
	b.until("the state "+state, func() bool { return eval[string](b, `$("#preview")?.dataset.state ?? ""`) == state })
}

// await waits for the file of a command, which is given without its first word.
func (b *tab) await(command string) {
	b.t.Helper()
	b.until(command, func() bool { return b.text("#command") == "liferender "+command })
	b.settle("ready")
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return eval[string](b, "$(%q).textContent", selector)
}

func (b *tab) shows(selector string) bool {
	b.t.Helper()
	return eval[bool](b, "$(%q).checkVisibility()", selector)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	check(b.t, b.driver.click(selector))
}

// press sends keys to an element, where they replace any text.
func (b *tab) press(selector, keys string) {
	b.t.Helper()
	eval[bool](b, "($(%[1]q).focus(), $(%[1]q).select?.(), true)", selector)
	check(b.t, b.driver.keys(keys))
}

// save presses a button, and returns the file that it downloads.
func (b *tab) save(button, name string) []byte {
	b.t.Helper()
	if b.catchesDownloads {
		eval[bool](b, `(URL.createObjectURL = (blob) => Object.assign(new FileReader(), {onload: ({target}) => (window.caught = target.result)}).readAsDataURL(blob),
			HTMLAnchorElement.prototype.click = () => {}, window.caught = "", true)`)
		b.click(button)
		b.until(name, func() bool { return eval[bool](b, `Boolean(caught)`) })
		return eval[[]byte](b, `caught.split(",")[1]`)
	}
	b.click(button)
	return b.saved(name)
}

// saved waits for a download, and takes it out of its folder.
func (b *tab) saved(name string) (content []byte) {
	b.t.Helper()
	path := filepath.Join(b.downloads, name)
	b.until("the download of "+name, func() bool {
		content, _ = os.ReadFile(path) // it appears once it is whole
		return len(content) > 0
	})
	check(b.t, os.Remove(path))
	return content
}

// control returns the selector of a part of a setting's control.
func control(setting, part string) string { return fmt.Sprintf("[data-setting=%q] %s", setting, part) }
