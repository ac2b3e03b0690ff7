package frames

import (
	"fmt"
	"strings"

	"github.com/liferender/liferender/internal/patfile"
	"github.com/liferender/liferender/internal/suggest"
	"github.com/liferender/liferender/internal/usage"
)

// A Format is a way to encode a clip.
type Format int

// The formats. GIF, APNG and WebP have the same pixels. The pattern formats,
// from RLE to Hex, hold the whole world at the last frame's generation.
const (
	GIF Format = iota
	APNG
	WebP
	MP4         // needs ffmpeg
	WebM        // needs ffmpeg
	MOV         // needs ffmpeg
	Y4M         // raw 4:2:0 video in BT.709, limited range
	RGBA        // raw frames of 4 bytes a pixel, not premultiplied
	PNG         // a still of the first frame
	PNGSequence // a file for each frame; see Output.Create
	Text        // each generation shown as rows of space and *
	RLE
	Cells // plaintext
	Life105
	Life106
	Hex
)

// A trait is something that several formats share.
type trait int

const (
	pictorial trait = 1 << iota // has pixels
	moving                      // shows more than one generation
	timed                       // has a delay for each picture, and a count of plays
	sized                       // is one compressed file, so MaxSize applies
	lossy                       // is made by ffmpeg
	chroma                      // shares colour among 2x2 pixels

	animation = pictorial | moving | timed | sized
	video     = pictorial | moving | sized | lossy | chroma
)

var formats = [...]struct {
	name   string
	traits trait
	// fastest, if not 0, is the most frames a second. Browsers slow anything
	// with a delay of 10 ms or less to a crawl.
	fastest int
	pattern patfile.Format
}{
	GIF:         {name: "gif", traits: animation, fastest: 50},
	APNG:        {name: "apng", traits: animation, fastest: 90},
	WebP:        {name: "webp", traits: animation, fastest: 90},
	MP4:         {name: "mp4", traits: video},
	WebM:        {name: "webm", traits: video},
	MOV:         {name: "mov", traits: video},
	Y4M:         {name: "y4m", traits: pictorial | moving | chroma},
	RGBA:        {name: "rgba", traits: pictorial | moving},
	PNG:         {name: "png", traits: pictorial | sized},
	PNGSequence: {name: "png sequence", traits: pictorial | moving},
	Text:        {name: "text", traits: moving},
	RLE:         {name: "rle", pattern: patfile.RLE},
	Cells:       {name: "cells", pattern: patfile.Plaintext},
	Life105:     {name: "life105", pattern: patfile.Life105},
	Life106:     {name: "life106", pattern: patfile.Life106},
	Hex:         {name: "hex", pattern: patfile.Hex},
}

// Formats returns every format.
func Formats() []Format {
	all := make([]Format, len(formats))
	for f := range all {
		all[f] = Format(f)
	}
	return all
}

// ParseFormat returns the format with the given name, in any case.
func ParseFormat(name string) (Format, error) {
	var names []string
	for f := range formats {
		if Format(f) == PNGSequence {
			continue // it is chosen by where it goes
		}
		if strings.EqualFold(name, formats[f].name) {
			return Format(f), nil
		}
		names = append(names, formats[f].name)
	}
	return 0, fmt.Errorf("no format is called %q; %s", name, suggest.Hint(name, names, "use "+strings.Join(names, ", ")))
}

// String returns the format's name in lower case, such as "gif".
func (f Format) String() string {
	if f.check() != nil {
		return fmt.Sprintf("Format(%d)", int(f))
	}
	return formats[f].name
}

func (f Format) check() error { return usage.Range("format", int(f), 0, len(formats)-1) }

func (f Format) is(t trait) bool { return formats[f].traits&t != 0 }
