package studio

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
)

// An event is one line of the answer to POST /render, and has one field set.
// They come in this order, except that a Problem ends the answer at any point.
type event struct {
	Equivalent *equivalent `json:"equivalent,omitempty"`
	Sketch     *sketch     `json:"sketch,omitempty"` // only for a card
	Clip       *outline    `json:"clip,omitempty"`
	Patch      *patch      `json:"patch,omitempty"` // one for each frame
	Piece      []byte      `json:"piece,omitempty"` // the next bytes of the file
	Size       string      `json:"size,omitempty"`  // of the file, which is now whole
	Problem    *problem    `json:"problem,omitempty"`
}

// A sketch is the first frame of a clip that has yet to be planned.
type sketch struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	PNG    []byte `json:"png"`
}

// An outline describes a planned clip.
type outline struct {
	Width   int      `json:"width"`
	Height  int      `json:"height"`
	Frames  int      `json:"frames"`
	Seconds float64  `json:"seconds"`
	Summary string   `json:"summary"`
	Notes   []string `json:"notes,omitempty"`
}

// A problem is an error, and the setting to show it beside, if any.
type problem struct {
	Setting string `json:"setting"`
	Message string `json:"message"`
}

// A reply sends events as they happen.
type reply struct {
	w    http.ResponseWriter
	sent bool
}

func (r *reply) send(e event) error {
	r.sent = true
	return cmp.Or(json.NewEncoder(r.w).Encode(e), http.NewResponseController(r.w).Flush())
}

// Write sends a piece of the file.
func (r *reply) Write(p []byte) (int, error) { return len(p), r.send(event{Piece: p}) }

// fail ends the reply with an error, and with a status if it has none yet.
func (r *reply) fail(status int, err error) {
	p := problem{Setting: fault.FlagOf(err), Message: err.Error()}
	if errors.Is(err, frames.ErrMemory) && !fault.IsUsage(err) {
		p.Setting = "" // the page has no control for it
	}
	if strings.Contains(p.Message, "--max-memory") {
		p.Message += " (the studio's limit is fixed, so that takes the command line)"
	}
	if !r.sent {
		r.w.WriteHeader(status)
	}
	_ = r.send(event{Problem: &p}) // the reader has gone
}
