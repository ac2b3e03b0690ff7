// Package format is the one table of output formats: what each is called, what
// it can hold, and which codec writes it.
package format

import (
	"io"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/internal/codec/gif"
	"github.com/liferender/liferender/internal/codec/jpeg"
	"github.com/liferender/liferender/internal/codec/png"
	"github.com/liferender/liferender/internal/codec/rgba"
	"github.com/liferender/liferender/internal/codec/webp"
	"github.com/liferender/liferender/internal/codec/y4m"
	"github.com/liferender/liferender/internal/source/patfile"
)

// A Format is a row of the table.
type Format int

// The formats.
const (
	GIF Format = iota
	APNG
	WebP
	MP4
	WebM
	MOV
	Y4M
	RGBA
	PNG
	PNGSequence
	Text
	RLE
	Cells
	Life105
	Life106
	Hex
	Macrocell
	SVG
	JPEG
	WAV

	Count = len(table)
)

// A Trait is something that several formats share.
type Trait int

// The traits.
const (
	Pictorial Trait = 1 << iota // has pixels
	Moving                      // shows more than one generation
	Timed                       // has one palette, a delay for each picture, and a count of plays
	Sized                       // is one compressed file, so a limit of size applies
	ByFFmpeg                    // is made by ffmpeg
	Lossy                       // is made at some quality
	Chroma                      // shares colour among 2x2 pixels
	HardEdged                   // a pixel is opaque or clear, and nothing between
	Pattern                     // holds the cells of one generation

	animation = Pictorial | Moving | Timed | Sized
	video     = Pictorial | Moving | Sized | ByFFmpeg | Lossy | Chroma
)

type row struct {
	name   string
	traits Trait
	// extensions, the usual one first, are the name if there are none.
	extensions []string
	// fastest, if not 0, is the most frames a second. Browsers slow anything
	// with a delay of 10 ms or less to a crawl.
	fastest int

	// One of these writes it.
	stream    streamCodec
	container ffmpeg.Container
	pattern   patfile.Format
}

type streamCodec struct {
	check      func(codec.Stream) error
	compressor func(codec.Stream) codec.Compressor
	writer     func(io.Writer, codec.Stream) codec.Writer
}

var table = [...]row{
	GIF:         {name: "gif", traits: animation | HardEdged, fastest: 50, stream: streamCodec{gif.Check, gif.NewCompressor, gif.NewWriter}},
	APNG:        {name: "apng", traits: animation, fastest: 90, stream: streamCodec{png.Check, png.NewCompressor, png.NewWriter}},
	WebP:        {name: "webp", traits: animation, fastest: 90, stream: streamCodec{webp.Check, webp.NewCompressor, webp.NewWriter}},
	MP4:         {name: "mp4", traits: video, container: ffmpeg.MP4},
	WebM:        {name: "webm", traits: video, container: ffmpeg.WebM},
	MOV:         {name: "mov", traits: video, container: ffmpeg.MOV},
	Y4M:         {name: "y4m", traits: Pictorial | Moving | Chroma, stream: streamCodec{y4m.Check, y4m.NewCompressor, y4m.NewWriter}},
	RGBA:        {name: "rgba", traits: Pictorial | Moving, stream: streamCodec{nil, rgba.NewCompressor, rgba.NewWriter}},
	PNG:         {name: "png", traits: Pictorial | Sized, stream: streamCodec{nil, png.NewStill, newStillWriter}},
	PNGSequence: {name: "png sequence", traits: Pictorial | Moving, stream: streamCodec{nil, png.NewStill, nil}},
	Text:        {name: "text", traits: Moving, extensions: []string{"txt", "text"}},
	RLE:         {name: "rle", traits: Pattern, pattern: patfile.RLE},
	Cells:       {name: "cells", traits: Pattern, pattern: patfile.Plaintext},
	Life105:     {name: "life105", traits: Pattern, pattern: patfile.Life105, extensions: []string{"lif", "life105"}},
	Life106:     {name: "life106", traits: Pattern, pattern: patfile.Life106, extensions: []string{"lif", "life", "life106"}},
	Hex:         {name: "hex", traits: Pattern, pattern: patfile.Hex},
	Macrocell:   {name: "mc", traits: Pattern, pattern: patfile.Macrocell},
	SVG:         {name: "svg", traits: Pictorial}, // package render writes it, as it takes shapes and not pixels
	JPEG:        {name: "jpg", traits: Pictorial | Sized | Lossy | Chroma, stream: streamCodec{jpeg.Check, nil, newStillWriter}, extensions: []string{"jpg", "jpeg"}},
	WAV:         {name: "wav", traits: Moving}, // package render writes it too
}

// String returns the format's name in lower case.
func (f Format) String() string { return table[f].name }

// Is reports whether f has any of the traits.
func (f Format) Is(t Trait) bool { return table[f].traits&t != 0 }

// Fastest returns the most frames a second that players show, or 0 for any.
func (f Format) Fastest() int { return table[f].fastest }

// PatternFormat returns the kind of file that a format with the trait Pattern is.
func (f Format) PatternFormat() patfile.Format { return table[f].pattern }

// Extension returns the usual ending of a file's name, with its dot.
func (f Format) Extension() string { return "." + f.extensions()[0] }

func (f Format) extensions() []string {
	if table[f].extensions == nil {
		return []string{table[f].name}
	}
	return table[f].extensions
}

// Nameable returns the formats that a user can ask for by name. A sequence is
// chosen by where it goes.
func Nameable() (all []Format) {
	for f := range Format(Count) {
		if f != PNGSequence {
			all = append(all, f)
		}
	}
	return all
}

// Names returns the names of the Nameable formats.
func Names() (names []string) {
	for _, f := range Nameable() {
		names = append(names, f.String())
	}
	return names
}

// OfExtension returns the format that an ending such as ".GIF" stands for. Of
// two that share it, that is the newer.
func OfExtension(extension string) (Format, bool) {
	for _, f := range slices.Backward(Nameable()) {
		if slices.Contains(f.extensions(), strings.ToLower(strings.TrimPrefix(extension, "."))) {
			return f, true
		}
	}
	return 0, false
}

// A Set is the formats that a clip is meant for.
type Set []Format

// Any reports whether any of the formats has any of the traits.
func (s Set) Any(t Trait) bool {
	return slices.ContainsFunc(s, func(f Format) bool { return f.Is(t) })
}
