//go:build !js

package studio

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/liferender/liferender/internal/codec/ffmpeg"
)

// A Server is a studio that listens on the loopback interface.
type Server struct {
	workshop
	listener *net.TCPListener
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
	return &Server{workshop: workshop{ffmpeg, usualLimits()}, listener: listener, slots: make(chan struct{}, mostRenders)}, nil
}

// URL returns the address of the page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Serve answers requests until ctx ends, which is no error.
func (s *Server) Serve(ctx context.Context) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.HandleFunc("GET /settings.json", s.serveSettings)
	mux.HandleFunc("POST /render", s.serveJob(s.render))
	mux.HandleFunc("POST /inspect", s.serveJob(s.inspect))
	mux.HandleFunc("POST /share", s.serveJob(s.share))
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
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	content, err := pageFile(name)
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
		".png":  "image/png",
		".jpg":  "image/jpeg",
	}[path.Ext(name)])
	_, _ = w.Write(content) // the reader has gone
}

func (s *Server) serveSettings(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	c := newCatalog(s.limits)
	if _, err := ffmpeg.Find(s.ffmpeg); err != nil {
		c.ruleOutVideo(err.Error())
	}
	_ = json.NewEncoder(w).Encode(c) // the reader has gone
}

// serveJob returns a handler that does a job for a form, when there is room for it.
func (s *Server) serveJob(do job) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		lines := &flusher{w: w}
		out := &reply{lines}
		fail := func(status int, err error) {
			if !lines.begun {
				w.WriteHeader(status)
			}
			out.fail(err)
		}
		// The slot comes first, so that it bounds the uploads in memory too.
		select {
		case s.slots <- struct{}{}:
			defer func() { <-s.slots }()
		case <-time.After(s.limits.queue):
			fail(http.StatusServiceUnavailable, errors.New("the studio is busy with other renders; try again when they are done"))
			return
		case <-r.Context().Done():
			return
		}
		// A client that stops reading must not keep its slot.
		const lastWords = 5 * time.Second
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(s.limits.render + lastWords)) // fails only if closed
		ctx, cancel := context.WithTimeout(r.Context(), s.limits.render)
		defer cancel()

		f, err := s.limits.readForm(w, r)
		if err == nil {
			err = do(ctx, f, out)
		}
		if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			err = tooMuch("", "the render takes too long", fmt.Sprintf("%g seconds", s.limits.render.Seconds()))
		}
		if err != nil {
			fail(http.StatusBadRequest, err)
		}
	}
}

// A flusher sends what is written at once.
type flusher struct {
	w     http.ResponseWriter
	begun bool
}

func (f *flusher) Write(p []byte) (int, error) {
	f.begun = true
	n, err := f.w.Write(p)
	return n, cmp.Or(err, http.NewResponseController(f.w).Flush())
}
