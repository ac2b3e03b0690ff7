package codectest

import (
	"context"
	_ "embed"
	"encoding/json"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/base/testenv"
)

// A Playback is what a browser makes of an animation.
type Playback struct {
	Pictures []image.Image
	Delays   []time.Duration
	Plays    int // 0 is for ever
}

// ExpectPlayback fails the test unless got has the scene's pictures, timing
// and number of plays. A lone frame is a still to a browser, and has neither.
func (s Scene) ExpectPlayback(tb testing.TB, got Playback) {
	tb.Helper()
	if s.Expect(tb, got.Pictures); len(s.Frames) == 1 {
		return
	}
	s.ExpectDelays(tb, got.Delays)
	if got.Plays != s.Stream.Plays {
		tb.Errorf("%s plays %d times, want %d", s.Name, got.Plays, s.Stream.Plays)
	}
}

//go:embed browser.html
var page []byte

// A report is what the page sends back for one file.
type report struct {
	Error         string
	Width, Height int
	Plays         int
	Frames        []struct {
		Microseconds int
		RGBA         []byte
	}
}

// Chromium decodes files of the given MIME type, such as "image/webp", in one
// run of a headless browser. That takes a second or two, so pass them all at
// once.
func Chromium(tb testing.TB, mimeType string, files ...[]byte) []Playback {
	tb.Helper()
	browser := testenv.Program(tb, "chromium")
	results := make(chan []byte, 1)
	server := httptest.NewServer(site(mimeType, files, results))
	defer server.Close()
	log := visit(tb, browser, server.URL)

	var reports []report
	select {
	case result := <-results:
		if err := json.Unmarshal(result, &reports); err != nil || len(reports) != len(files) {
			tb.Fatalf("the page sent %d reports for %d files: %v", len(reports), len(files), err)
		}
	default:
		tb.Fatalf("the page sent nothing:\n%s", log)
	}
	playbacks := make([]Playback, len(files))
	for i, r := range reports {
		if r.Error != "" {
			tb.Fatalf("Chromium cannot decode file %d: %s", i, r.Error)
		}
		p := &playbacks[i]
		p.Plays = r.Plays
		for _, f := range r.Frames {
			p.Pictures = append(p.Pictures, &image.NRGBA{Pix: f.RGBA, Stride: 4 * r.Width, Rect: image.Rect(0, 0, r.Width, r.Height)})
			p.Delays = append(p.Delays, time.Duration(f.Microseconds)*time.Microsecond)
		}
	}
	return playbacks
}

// site serves the page and its files, and passes on what the page posts.
func site(mimeType string, files [][]byte, results chan<- []byte) http.Handler {
	posted := make(chan struct{})
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	mux.HandleFunc("GET /files", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(struct {
			Type  string
			Files [][]byte
		}{mimeType, files})
	})
	mux.HandleFunc("POST /reports", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a cut body fails as JSON
		results <- body
		close(posted)
	})
	// The browser quits once the page has loaded, so one image makes it wait.
	mux.HandleFunc("GET /wait", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-posted:
		case <-r.Context().Done():
		}
	})
	return mux
}

// visit loads a page in a fresh profile, and returns the browser's output.
func visit(tb testing.TB, browser, url string) []byte {
	tb.Helper()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--user-data-dir=" + tb.TempDir(), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(tb.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, browser, append(args, url)...)
	cmd.WaitDelay = 10 * time.Second
	log, err := cmd.CombinedOutput()
	if err != nil {
		tb.Fatalf("chromium: %v\n%s", err, log)
	}
	return log
}
