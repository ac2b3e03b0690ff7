package gif

import (
	"bufio"
	"encoding/binary"
	"io"

	"github.com/liferender/liferender/internal/codec"
)

// lookAhead is how many bytes of frames the Writer studies before it lays out
// the palette. A shorter clip's palette has only the colours that it shows; in
// a longer one, the others weigh about a thousandth of the file at most.
const lookAhead = 2 << 20

const (
	extension       = 0x21
	controlLabel    = 0xf9
	appLabel        = 0xff
	imageSeparator  = 0x2c
	trailer         = 0x3b
	hasPalette      = 0x80
	eightBitColors  = 0x70
	hasTransparency = 0x01
	thenKeep        = 1 << 2
	thenClear       = 2 << 2
)

// A span is where a held frame ends, in bytes and in time.
type span struct {
	end, tick int
}

type writer struct {
	out    *bufio.Writer
	stream codec.Stream
	layout *layout // nil until the header is written
	packer packer
	buf    []byte

	// Frames wait here until the palette is laid out. The latest always waits,
	// because its delay is not known until a different picture arrives.
	held  []byte
	spans []span

	tick    int // the end of the latest frame
	written int // the sum of the delays written
}

// NewWriter returns a Writer that merges equal frames into longer ones.
func NewWriter(w io.Writer, s codec.Stream) codec.Writer {
	return &writer{out: bufio.NewWriterSize(w, 64<<10), stream: s}
}

func (w *writer) WriteFrame(data []byte, ticks int) error {
	w.tick += ticks
	if len(data) == 0 {
		w.spans[len(w.spans)-1].tick = w.tick
		return nil
	}
	var err error
	if w.layout != nil || len(w.held) >= lookAhead {
		err = w.release(true)
	}
	w.held = append(w.held, data...)
	w.spans = append(w.spans, span{len(w.held), w.tick})
	return err
}

func (w *writer) Close() error {
	if err := w.release(false); err != nil {
		return err
	}
	if err := w.out.WriteByte(trailer); err != nil {
		return err
	}
	return w.out.Flush()
}

// frame returns the ith held frame.
func (w *writer) frame(i int) frame {
	if i == 0 {
		return w.held[:w.spans[0].end]
	}
	return w.held[w.spans[i-1].end:w.spans[i].end]
}

// release writes the held frames; more says whether others will follow.
func (w *writer) release(more bool) error {
	if w.layout == nil {
		if err := w.writeHeader(more); err != nil {
			return err
		}
	}
	for i, s := range w.spans {
		end := w.stream.Rate.Elapsed(s.tick, delaysPerSecond)
		for w.written < end {
			delay := end - w.written
			if delay > maxDelay {
				// Drawing a frame again changes nothing, so it can fill the rest.
				delay = min(maxDelay, delay-minDelay)
			}
			if err := w.writeImage(w.frame(i), delay); err != nil {
				return err
			}
			w.written += delay
		}
	}
	w.held, w.spans = w.held[:0], w.spans[:0]
	return nil
}

func (w *writer) writeHeader(more bool) error {
	frames := make([]frame, len(w.spans))
	for i := range frames {
		frames[i] = w.frame(i)
	}
	s := w.stream
	w.layout = newLayout(s, frames, more)
	depth := w.layout.depth(frames, more)

	b := append(w.buf[:0], "GIF89a"...)
	b = binary.LittleEndian.AppendUint16(b, uint16(s.Width))
	b = binary.LittleEndian.AppendUint16(b, uint16(s.Height))
	b = append(b, hasPalette|eightBitColors|byte(depth-1), byte(w.layout.slots[0]), 0)
	b = w.layout.appendColors(b, s.Palette, depth)
	if s.Plays != 1 {
		b = append(append(b, extension, appLabel), "\x0bNETSCAPE2.0\x03\x01"...)
		b = append(binary.LittleEndian.AppendUint16(b, uint16(max(s.Plays-1, 0))), 0)
	}
	_, err := w.out.Write(b)
	return err
}

func (w *writer) writeImage(f frame, delay int) error {
	flags := byte(thenKeep)
	if w.stream.Transparent {
		flags = thenClear // nothing else makes a pixel see-through again
	}
	seeThrough, _ := w.layout.fit(f.symbols())
	if seeThrough != noSlot {
		flags |= hasTransparency
	}
	b := append(w.buf[:0], extension, controlLabel, 4, flags)
	b = binary.LittleEndian.AppendUint16(b, uint16(delay))
	b = append(b, byte(max(seeThrough, 0)), 0, imageSeparator)
	b = append(append(b, f.box()...), 0)
	w.buf = w.packer.appendImage(b, f, w.layout)
	_, err := w.out.Write(w.buf)
	return err
}
