// Package y4m writes YUV4MPEG2, the raw video that encoders read from a pipe:
// 8-bit BT.709 in limited range, with chroma averaged over 2x2 pixels.
//
// A compressed frame is a list of offsets and then the distinct rows of samples
// that they point at, plane by plane. The list has one uint64 for each row of the
// Y, Cb and Cr planes, in that order. Only the Writer repeats rows, into a buffer
// that stays in the processor's cache. Long runs of distinct rows bypass it.
package y4m

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/liferender/liferender/internal/codec"
)

const (
	frameHeader = "FRAME\n"
	offsetSize  = 8
	bufferSize  = 256 << 10
)

// Check reports whether the format can hold s.
func Check(s codec.Stream) error {
	if s.Transparent {
		return errors.New("Y4M has no transparency: choose a background colour, or write rgba, WebM or MOV")
	}
	if max(s.Rate.Ticks, s.Rate.Seconds) > math.MaxInt32 {
		return fmt.Errorf("Y4M cannot state a frame rate of %d/%d: choose a rounder one", s.Rate.Ticks, s.Rate.Seconds)
	}
	return nil
}

// half returns the side of a chroma plane, given the side of the picture.
func half(side int) int { return (side + 1) / 2 }

type writer struct {
	out           *bufio.Writer // keeps the first error, and returns it from every later call
	width, height int
}

// NewWriter returns a Writer that repeats each frame once for every tick.
func NewWriter(w io.Writer, s codec.Stream) codec.Writer {
	out := bufio.NewWriterSize(w, bufferSize)
	fmt.Fprintf(out, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
		s.Width, s.Height, s.Rate.Ticks, s.Rate.Seconds)
	if s.Block > 0 {
		return newBlockWriter(out, s)
	}
	return &writer{out, s.Width, s.Height}
}

func (w *writer) WriteFrame(data []byte, ticks int) error {
	for range ticks {
		if _, err := w.out.WriteString(frameHeader); err != nil {
			return err
		}
		start, end := 0, 0 // of the rows that follow one another in data
		for row := range w.height + 2*half(w.height) {
			if offset := int(binary.LittleEndian.Uint64(data[offsetSize*row:])); offset != end {
				if err := w.write(data[start:end]); err != nil {
					return err
				}
				start, end = offset, offset
			}
			if row < w.height {
				end += w.width
			} else {
				end += half(w.width)
			}
		}
		if err := w.write(data[start:end]); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) write(run []byte) error {
	if len(run) > bufferSize {
		// An empty buffer passes a long run on without copying it.
		if err := w.out.Flush(); err != nil {
			return err
		}
	}
	_, err := w.out.Write(run)
	return err
}

func (w *writer) Close() error { return w.out.Flush() }
