// Package studio serves the page on which a look is chosen by eye.
//
// The server keeps nothing between requests. GET /settings describes the
// settings table, from which the page builds its controls. POST /render takes
// settings as they would be typed, and answers with a stream of events: the
// equivalent command, the frames of the preview, and the file. Dropping the
// connection cancels the render.
package studio

import (
	"context"
	"embed"
	"encoding/json"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"path"
	"time"
)

//go:embed page
var embedded embed.FS

// A Server is a studio that listens on the loopback interface.
type Server struct {
	listener *net.TCPListener
	ffmpeg   string
	limits   limits
	// slots holds a token for each render in progress.
	slots chan struct{}
}

// Listen opens a port on 127.0.0.1, or a free one if port is 0. Video is made
// by the given ffmpeg, or if that is empty by the one on PATH.
func Listen(port uint16, ffmpeg string) (*Server, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(port)})
	if err != nil {
		return nil, err
	}
	return &Server{listener: listener, ffmpeg: ffmpeg, limits: usualLimits(), slots: make(chan struct{}, mostRenders)}, nil
}

// URL returns the address of the page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Serve answers requests until ctx ends, which is no error.
func (s *Server) Serve(ctx context.Context) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.HandleFunc("GET /settings", s.serveSettings)
	mux.HandleFunc("POST /render", s.serveRender)
	server := &http.Server{
		Handler:        guard(s.listener.Addr().(*net.TCPAddr).Port, mux),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    30 * time.Second,
		MaxHeaderBytes: 64 << 10,
		ErrorLog:       log.New(io.Discard, "", 0),
	}
	// Shutdown would wait for the connections that a browser opens in advance.
	defer context.AfterFunc(ctx, func() { server.Close() })()
	err := server.Serve(s.listener)
	if ctx.Err() == nil {
		return err
	}
	s.drain()
	return nil
}

// drain gives cancelled renders a moment to stop ffmpeg and remove its files.
func (s *Server) drain() {
	timeout := time.After(700 * time.Millisecond)
	for range cap(s.slots) {
		select {
		case s.slots <- struct{}{}:
		case <-timeout:
			return
		}
	}
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	content, err := fs.ReadFile(embedded, "page"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	// Package mime would ask the system, and some have scripts down as plain text.
	w.Header().Set("Content-Type", map[string]string{
		".html": "text/html; charset=utf-8",
		".css":  "text/css; charset=utf-8",
		".js":   "text/javascript; charset=utf-8",
		".svg":  "image/svg+xml",
	}[path.Ext(name)])
	_, _ = w.Write(content) // the reader has gone
}

func (s *Server) serveSettings(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(s.catalog()) // the reader has gone
}
