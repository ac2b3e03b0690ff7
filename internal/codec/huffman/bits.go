package huffman

import "encoding/binary"

// A Writer appends bits to a byte slice, least significant bit first.
type Writer struct {
	buf     []byte
	pending uint64 // the bits that do not fill a byte yet
	count   uint   // how many they are, 0 to 7
}

// Append returns a Writer that adds to buf.
func Append(buf []byte) Writer { return Writer{buf: buf} }

// Bits writes value, which must fit in n bits. n is at most 56.
func (w *Writer) Bits(value uint64, n uint) {
	// Storing a whole word and keeping its full bytes needs no branch.
	pending, count := w.pending|value<<(w.count&7), w.count+n
	w.buf = binary.LittleEndian.AppendUint64(w.buf, pending)[:len(w.buf)+int(count/8)]
	w.pending, w.count = pending>>(count&56), count&7
}

// Word writes a code word.
func (w *Writer) Word(word Word) { w.Bits(uint64(word.Bits), uint(word.Length)) }

// Finish pads the last byte with zeros and returns the slice.
func (w *Writer) Finish() []byte {
	w.Bits(0, -w.count&7)
	return w.buf
}
