//go:build !js

package studio

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// policy lets the page use its own files and nothing else.
func policy() string {
	return index().policy("") + "; frame-ancestors 'none'; require-trusted-types-for 'script'"
}

// guard keeps other sites from using a server on the given port through the
// user's browser.
func guard(port int, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy())
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		if !isOwnHost(r.Host, port) || isFromElsewhere(r) {
			http.Error(w, fmt.Sprintf("the studio only answers its own page; open http://127.0.0.1:%d/", port), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// isOwnHost refuses a site that has pointed its own name at 127.0.0.1.
func isOwnHost(host string, port int) bool {
	name, given, hasPort := strings.Cut(strings.ToLower(host), ":")
	if !hasPort {
		given = "80"
	}
	return (name == "127.0.0.1" || name == "localhost") && given == strconv.Itoa(port)
}

// isFromElsewhere reports whether another page made the request. A link to the
// page is let through: the page then shows what it renders, and sends it nowhere.
func isFromElsewhere(r *http.Request) bool {
	for _, origin := range r.Header.Values("Origin") {
		if !strings.EqualFold(origin, "http://"+r.Host) {
			return true
		}
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	return r.Method != http.MethodGet || r.URL.Path != "/" || r.Header.Get("Sec-Fetch-Dest") != "document"
}
