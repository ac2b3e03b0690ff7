package studio

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
)

// An event is one line of the answer to POST /render, and has one field set.
// They come in this order, except that a file that is ready comes before the
// patches, and that a Problem ends the answer at any point.
type event struct {
	Equivalent *equivalent     `json:"equivalent,omitempty"`
	Sketch     *sketch         `json:"sketch,omitempty"` // up to two, if planning may be slow
	Auto       settings.Values `json:"auto,omitempty"`   // what some settings came to; more may follow at the end
	Clip       *outline        `json:"clip,omitempty"`
	Patch      *patch          `json:"patch,omitempty"`   // one for each frame
	Sound      []byte          `json:"sound,omitempty"`   // a WAV, for the preview
	Piece      []byte          `json:"piece,omitempty"`   // the next bytes of the file
	Size       string          `json:"size,omitempty"`    // of the file, which is now whole
	Notes      []string        `json:"notes,omitempty"`   // on the finished file, before its Size
	Finding    *finding        `json:"finding,omitempty"` // the whole answer to POST /inspect
	Parcel     *parcel         `json:"parcel,omitempty"`  // the whole answer to POST /share
	Problem    *problem        `json:"problem,omitempty"`
}

// A sketch is the first frame of a clip that has yet to be planned. Its PNG may be smaller.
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
	FPS     float64  `json:"fps"`
	Summary string   `json:"summary"`
	Notes   []string `json:"notes,omitempty"`
	// Warnings are about the seed, such as that its text is cut short.
	Warnings []string `json:"warnings,omitempty"`
	// KeyTimes has the seconds of each key, by its text.
	KeyTimes map[string]float64 `json:"keyTimes"`
	Loop     bool               `json:"loop"`
	// File differs from the clip for video, which has even sides and repeats a short loop.
	File extent `json:"file"`
	// Stage is the pixels that show cells.
	Stage    box    `json:"stage"`
	Hexagons bool   `json:"hexagons,omitempty"`
	Views    []view `json:"views"` // one for each frame
}

type extent struct {
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Seconds float64 `json:"seconds"`
}

// A view is a frames.View.
type view struct {
	Time       float64 `json:"time"`
	Generation int64   `json:"generation"`
	Left       float64 `json:"left"`
	Top        float64 `json:"top"`
	CellSize   float64 `json:"cellSize"`
	// Writings is nil if they are those of the view before.
	Writings []writing `json:"writings,omitzero"`
}

type writing struct {
	Text string `json:"text"`
	Box  box    `json:"box"`
}

// A box is pixels, as left, top, width and height.
type box [4]int

// A problem is an error, and the setting to show it beside, if any.
type problem struct {
	Setting string `json:"setting"`
	Message string `json:"message"`
}

// A reply sends events as they happen, each in one write.
type reply struct{ w io.Writer }

func (r *reply) send(e event) error { return json.NewEncoder(r.w).Encode(e) }

// Write sends a piece of the file.
func (r *reply) Write(p []byte) (int, error) { return len(p), r.send(event{Piece: p}) }

// fail ends the reply with an error.
func (r *reply) fail(err error) {
	p := problem{Setting: fault.FlagOf(err), Message: fault.WithFlags(err.Error())}
	if errors.Is(err, frames.ErrMemory) && !fault.IsUsage(err) {
		p.Setting = "" // the page has no control for it
	}
	if strings.Contains(p.Message, "--max-memory") {
		p.Message += " (the studio's limit is fixed, so that takes the command line)"
	}
	_ = r.send(event{Problem: &p}) // the reader has gone
}
