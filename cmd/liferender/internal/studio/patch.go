package studio

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// A patch is the part of the canvas that a frame changes.
type patch struct {
	X int `json:"x"`
	Y int `json:"y"`
	// Over is true if the last frame shows through where PNG is transparent.
	Over    bool    `json:"over"`
	Seconds float64 `json:"seconds"`
	PNG     []byte  `json:"png"`
}

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// chunkFraming is the length and name before a chunk's data, and the CRC after.
	chunkFraming = 12
)

// A splitter cuts an APNG into patches as it is written. It relies on the file
// being our own: well formed, and with no frame that is disposed of.
type splitter struct {
	yield func(patch) error

	unread  []byte
	started bool   // the signature has passed
	header  []byte // the data of IHDR
	colors  []byte // the PLTE and tRNS chunks
	control []byte // the data of the current frame's fcTL
	pixels  []byte // its compressed rows so far
}

func (s *splitter) Write(p []byte) (int, error) {
	s.unread = append(s.unread, p...)
	if !s.started && len(s.unread) >= len(pngSignature) {
		s.unread, s.started = s.unread[len(pngSignature):], true
	}
	for s.started && len(s.unread) >= chunkFraming {
		size := chunkFraming + int(binary.BigEndian.Uint32(s.unread))
		if len(s.unread) < size {
			break
		}
		if err := s.take(string(s.unread[4:8]), s.unread[8:size-4]); err != nil {
			return 0, err
		}
		s.unread = s.unread[size:]
	}
	return len(p), nil
}

func (s *splitter) take(name string, data []byte) (err error) {
	const sequenceNumber = 4
	switch name {
	case "IHDR":
		s.header = data
	case "PLTE", "tRNS":
		s.colors = appendChunk(s.colors, name, data)
	case "IDAT":
		s.pixels = append(s.pixels, data...)
	case "fdAT":
		s.pixels = append(s.pixels, data[sequenceNumber:]...)
	case "fcTL", "IEND":
		if s.control != nil {
			err = s.yield(s.patch())
		}
		s.control, s.pixels = data, s.pixels[:0]
	}
	return err
}

// patch returns the current frame as a PNG of its own.
func (s *splitter) patch() patch {
	size, at, delay, blend := s.control[4:12], s.control[12:20], s.control[20:24], s.control[25]
	file := appendChunk([]byte(pngSignature), "IHDR", slices.Concat(size, s.header[len(size):]))
	file = appendChunk(append(file, s.colors...), "IDAT", s.pixels)
	be := binary.BigEndian
	return patch{
		X: int(be.Uint32(at)), Y: int(be.Uint32(at[4:])), Over: blend == 1,
		Seconds: float64(be.Uint16(delay)) / float64(be.Uint16(delay[2:])),
		PNG:     appendChunk(file, "IEND", nil),
	}
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
