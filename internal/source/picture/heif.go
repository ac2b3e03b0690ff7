package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"iter"
	"slices"
)

// heifDemuxer reads AVIF and HEIC, which are both HEIF. Left alone, ffmpeg drops
// their transparency, and by its version ignores or garbles their orientation, or
// gives one tile for the whole. So we read those from the file ourselves.
const heifDemuxer = "mov"

// A heif is what the properties of a file say of its main picture.
type heif struct {
	size    image.Point // as stored; zero if unknown
	cropped bool
	orientation
	space
	// graph is ffmpeg's filter that adds the transparency, if there is any.
	graph string
	// file is a copy that asks for no turn.
	file []byte
}

// boxes yields each box in b, with its header, and its name.
func boxes(b []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(b) >= 8 {
			end := int64(binary.BigEndian.Uint32(b))
			if end < 8 || end > int64(len(b)) || !yield(string(b[4:8]), b[:end]) {
				return
			}
			b = b[end:]
		}
	}
}

// boxContent returns that of the first box with a name, less so many bytes.
func boxContent(b []byte, name string, skip int) []byte {
	for found, box := range boxes(b) {
		if found == name {
			return box[min(8+skip, len(box)):]
		}
	}
	return nil
}

func readHEIF(file []byte) heif {
	const versionSize = 4
	h := heif{file: slices.Clone(file)}
	meta := boxContent(h.file, "meta", versionSize)
	described := boxContent(meta, "iprp", 0)
	properties := [][]byte{nil} // they count from 1
	for _, box := range boxes(boxContent(described, "ipco", 0)) {
		properties = append(properties, box)
	}
	for _, i := range propertiesOf(boxContent(described, "ipma", 0), boxContent(meta, "pitm", versionSize)) {
		if i < len(properties) {
			h.apply(properties[i])
		}
	}
	for _, box := range properties {
		if hasAt(box, 4, "colr") && h.profile == nil && h.primaries == 0 {
			h.apply(box) // a grid may leave its colours to its tiles
		}
		switch {
		case hasAt(box, 4, "irot", "imir"):
			copy(box[4:], "irot\x00")
		case hasAt(box, 4, "auxC") && (bytes.Contains(box, []byte("auxiliary:alpha")) || bytes.Contains(box, []byte("auxid:1"))):
			if h.graph = "[0:v:0][0:v:1]alphamerge"; bytes.Contains(boxContent(meta, "iinf", 0), []byte("grid")) {
				h.graph = "[0:g:0][0:g:1]alphamerge"
			}
		}
	}
	return h
}

// propertiesOf returns the numbers of an item's properties, from an ipma box.
func propertiesOf(table, item []byte) (numbers []int) {
	if len(table) < 8 {
		return nil
	}
	idSize, numberSize := 2+2*int(min(table[0], 1)), 1+int(table[3]&1)
	for rest := table[8:]; len(rest) > idSize; {
		id, list := rest[:idSize], rest[idSize+1:]
		list = list[:min(int(rest[idSize]), len(list)/numberSize)*numberSize]
		if bytes.Equal(bytes.TrimLeft(id, "\x00"), bytes.TrimLeft(item, "\x00")) {
			for b := range slices.Chunk(list, numberSize) {
				n := int(b[0] & 0x7f) // the top bit says that it is essential
				if numberSize == 2 {
					n = n<<8 | int(b[1])
				}
				numbers = append(numbers, n)
			}
			break
		}
		rest = rest[idSize+1+len(list):]
	}
	return numbers
}

func (h *heif) apply(box []byte) {
	switch {
	case hasAt(box, 4, "ispe") && len(box) >= 20:
		h.size = image.Pt(int(binary.BigEndian.Uint32(box[12:])), int(binary.BigEndian.Uint32(box[16:])))
	case hasAt(box, 4, "colrprof", "colrrICC"):
		h.profile = box[12:]
	case hasAt(box, 4, "colrnclx") && len(box) >= 16:
		h.primaries, h.transfer = box[13], box[15]
	case hasAt(box, 4, "clap"):
		h.cropped = true
	case hasAt(box, 4, "irot") && len(box) > 8:
		for range box[8] & 3 { // quarter turns anticlockwise: a swap, and top for bottom
			h.swap = !h.swap
			h.flip(false)
		}
	case hasAt(box, 4, "imir") && len(box) > 8:
		h.flip(box[8]&1 == 1)
	}
}

// flip mirrors the upright picture: left for right, or else top for bottom.
func (o *orientation) flip(sideways bool) {
	if sideways != o.swap {
		o.mirrorX = !o.mirrorX
	} else {
		o.mirrorY = !o.mirrorY
	}
}

// whole reports whether a decoded picture of the given size is all of it.
func (h heif) whole(size image.Point) bool {
	// A crop trims what was added to fill the codec's blocks. A tile is half at most.
	return size == h.size || h.size == image.Point{} || h.cropped && 2*size.X > h.size.X && 2*size.Y > h.size.Y
}
