package png

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/codec"
)

const (
	// minDelay is in milliseconds. Browsers show a shorter frame for 100.
	minDelay = 11
	// maxFrames leaves each frame two of the 31-bit sequence numbers.
	maxFrames = math.MaxInt32 / 2
)

// Check returns an error if an APNG cannot hold the stream.
func Check(s codec.Stream) error {
	switch {
	case 1000*s.Rate.Seconds < minDelay*s.Rate.Ticks:
		return fmt.Errorf("browsers play an APNG at no more than %d frames a second: lower the frame rate, or write video", 1000/minDelay)
	case s.Frames > maxFrames:
		return fmt.Errorf("an APNG holds at most %d frames, not %d: make it shorter", maxFrames, s.Frames)
	case s.Plays > math.MaxInt32:
		return fmt.Errorf("an APNG plays at most %d times, not %d: use 0 to play for ever", math.MaxInt32, s.Plays)
	}
	return nil
}

// NewWriter returns a Writer that assembles an APNG from the frames of
// [NewCompressor]. It never seeks, and makes one call to w for each frame.
func NewWriter(w io.Writer, s codec.Stream) codec.Writer {
	palette := s.Palette
	if !s.Transparent {
		palette = append(slices.Clip(palette), color.NRGBA{}) // "unchanged"
	}
	header := appendChunk(appendHeader(nil, s, palette), "acTL", appendInts(nil, s.Frames, s.Plays))
	return &writer{w: w, rate: s.Rate, promised: s.Frames, buf: header}
}

type writer struct {
	w                 io.Writer
	rate              codec.Rate
	promised, written int    // frames
	sequence          int    // the number of the next fcTL or fdAT chunk
	tick              int    // when the next frame should start
	elapsed           int    // the sum of the delays written, in milliseconds
	buf               []byte // chunks not yet written
	err               error  // the first one
}

func (w *writer) WriteFrame(data []byte, ticks int) error {
	if w.err != nil {
		return w.err
	}
	delay, perSecond := w.delay(ticks)
	if delay > math.MaxUint16 {
		w.err = errors.New("a frame of an APNG lasts at most 18 hours: hold it for less")
		return w.err
	}
	const disposeNone = 0
	region, blend, pixels := data[:regionSize], data[regionSize], data[regionSize+1:]
	b := append(w.beginNumbered(w.buf, "fcTL"), region...)
	b = binary.BigEndian.AppendUint16(b, uint16(delay))
	b = binary.BigEndian.AppendUint16(b, uint16(perSecond))
	b = endChunk(append(b, disposeNone, blend), len(w.buf))
	if w.written == 0 {
		b = appendChunk(b, "IDAT", pixels)
	} else {
		b = endChunk(append(w.beginNumbered(b, "fdAT"), pixels...), len(b))
	}
	w.written++
	w.buf = b[:0]
	_, w.err = w.w.Write(b)
	return w.err
}

// delay advances the clock and returns the frame's delay as a fraction of a
// second. It counts milliseconds, because Chromium cuts an exact 1/60 s down
// to 16 of them and runs fast. A hold too long for 16 bits takes a coarser
// unit, and the next frame makes up the remainder.
func (w *writer) delay(ticks int) (delay, perSecond int) {
	w.tick += ticks
	delay, perSecond = w.rate.Elapsed(w.tick, 1000)-w.elapsed, 1000
	for delay > math.MaxUint16 && perSecond > 1 {
		delay, perSecond = delay/10, perSecond/10
	}
	w.elapsed += delay * 1000 / perSecond
	return delay, perSecond
}

func (w *writer) beginNumbered(dst []byte, name string) []byte {
	w.sequence++
	return appendInts(beginChunk(dst, name), w.sequence-1)
}

func (w *writer) Close() error {
	if w.err != nil {
		return w.err
	}
	if w.written != w.promised {
		return fmt.Errorf("the APNG has %d frames, but its header says %d", w.written, w.promised)
	}
	_, err := w.w.Write(appendChunk(w.buf, "IEND", nil))
	return err
}
