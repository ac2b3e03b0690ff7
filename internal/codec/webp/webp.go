// Package webp writes lossless WebP (RFC 9649), one frame at a time.
// nativewebp's frames are 45–60% larger on guns, text and soups.
//
// A frame is the rectangle that changed, either whole or with its unchanged
// pixels transparent. It gets a palette of just its own colours (palette.go),
// and its pixels are read as runs (band.go). Earlier sequences of equal runs
// are found (match.go), the cheapest mix of literals and copies is chosen
// (parse.go), and that is written with prefix codes (vp8l.go).
package webp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/codec"
)

const (
	maxSide     = 1 << 14
	maxFileSize = math.MaxUint32 - 1
	// Delays are in milliseconds. Browsers show a frame below minDelay for 100.
	minDelay = 11
	maxDelay = 1<<24 - 1
)

// Check returns an error if an animated WebP cannot hold the stream.
func Check(s codec.Stream) error {
	switch {
	case s.Width > maxSide || s.Height > maxSide:
		return fmt.Errorf("a WebP is at most %d pixels a side, not %dx%d: use a smaller canvas", maxSide, s.Width, s.Height)
	case 1000*s.Rate.Seconds < minDelay*s.Rate.Ticks:
		return fmt.Errorf("browsers play a WebP at no more than %d frames a second: lower the frame rate, or write video", 1000/minDelay)
	case s.Plays > math.MaxUint16:
		return fmt.Errorf("a WebP plays at most %d times, not %d: use 0 to play for ever", math.MaxUint16, s.Plays)
	}
	return nil
}

// NewWriter returns a Writer that assembles the frames of [NewCompressor],
// and merges equal ones. A stream of one frame gives a still.
//
// A WebP starts with its size. If w is a file that allows it, as an io.Seeker
// and io.WriterAt, the size is filled in at the end. Otherwise nothing reaches
// w before Close, and a large animation waits in a temporary file. Close must
// be called even after an error.
func NewWriter(w io.Writer, s codec.Stream) codec.Writer {
	if s.Frames == 1 {
		return still{w}
	}
	return &writer{stream: s, out: newOutput(w), size: headerSize}
}

// A still has none of an animation's chunks, which many sites and programs refuse.
type still struct{ w io.Writer }

func (s still) WriteFrame(data []byte, _ int) error {
	picture := data[vp8lOffset-8:]
	_, err := s.w.Write(slices.Concat(appendChunkHeader(nil, "RIFF", 4+len(picture)), []byte("WEBP"), picture))
	return err
}

func (still) Close() error { return nil }

type writer struct {
	stream codec.Stream
	out    output
	size   int  // of the file so far
	alpha  bool // whether any frame has a transparent pixel
	// held is the latest frame, whose delay is known once a different one comes.
	held       []byte
	start, end int   // the ticks between which it shows
	err        error // the first one
}

func (w *writer) WriteFrame(data []byte, ticks int) error {
	if len(data) > 0 {
		w.writeHeld()
		w.held = append(w.held[:0], data...)
	}
	w.end += ticks
	return w.err
}

// writeHeld writes the held frame. One that lasts too long for a single delay
// is drawn several times, which looks the same.
func (w *writer) writeHeld() {
	left := w.stream.Rate.Elapsed(w.end, 1000) - w.stream.Rate.Elapsed(w.start, 1000)
	w.start = w.end
	for parts := (left + maxDelay - 1) / maxDelay; parts > 0 && w.err == nil; parts-- {
		if w.size += len(w.held); w.size > maxFileSize {
			w.err = errors.New("a WebP ends at 4 GiB: use fewer frames or a smaller canvas, or write video")
			return
		}
		delay := left / parts
		left -= delay
		setDelay(w.held, delay)
		w.alpha = w.alpha || hasAlpha(w.held)
		w.err = w.out.add(w.held)
	}
}

func (w *writer) Close() error {
	defer w.out.release()
	if w.writeHeld(); w.err != nil {
		return w.err
	}
	if w.size == headerSize {
		return errors.New("a WebP needs at least one frame")
	}
	return w.out.finish(w.header())
}

const headerSize = 44

// header returns what comes before the frames.
func (w *writer) header() []byte {
	const animationFlag, alphaFlag = 0x02, 0x10
	flags := byte(animationFlag)
	if w.alpha {
		flags |= alphaFlag
	}
	b := append(appendChunkHeader(nil, "RIFF", w.size-8), "WEBP"...)
	b = append(appendChunkHeader(b, "VP8X", 10), flags, 0, 0, 0)
	b = appendUint24s(b, w.stream.Width-1, w.stream.Height-1)
	background := w.stream.Palette[0]
	b = append(appendChunkHeader(b, "ANIM", 6), background.B, background.G, background.R, background.A)
	return binary.LittleEndian.AppendUint16(b, uint16(w.stream.Plays))
}

func appendChunkHeader(dst []byte, name string, size int) []byte {
	return binary.LittleEndian.AppendUint32(append(dst, name...), uint32(size))
}

func appendUint24s(dst []byte, values ...int) []byte {
	for _, v := range values {
		dst = append(dst, byte(v), byte(v>>8), byte(v>>16))
	}
	return dst
}
