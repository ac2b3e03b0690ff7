package frames

import (
	"fmt"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
)

// A Format is a way to encode a clip.
type Format int

// The formats. GIF, APNG and WebP have the same pixels, but for fine grain in a GIF
// with Glow. The pattern formats, from RLE to Macrocell, hold the whole world at the
// last frame's generation.
const (
	GIF         = Format(format.GIF)
	APNG        = Format(format.APNG)
	WebP        = Format(format.WebP)
	MP4         = Format(format.MP4)         // needs ffmpeg
	WebM        = Format(format.WebM)        // needs ffmpeg
	MOV         = Format(format.MOV)         // needs ffmpeg
	Y4M         = Format(format.Y4M)         // raw 4:2:0 video in BT.709, limited range
	RGBA        = Format(format.RGBA)        // raw frames of 4 bytes a pixel, not premultiplied
	PNG         = Format(format.PNG)         // a still of the first frame
	PNGSequence = Format(format.PNGSequence) // a file for each frame; see Output.Create
	Text        = Format(format.Text)        // each generation shown as rows of space and *
	RLE         = Format(format.RLE)
	Cells       = Format(format.Cells) // plaintext
	Life105     = Format(format.Life105)
	Life106     = Format(format.Life106)
	Hex         = Format(format.Hex)
	Macrocell   = Format(format.Macrocell)
	SVG         = Format(format.SVG)  // a still of the first frame, as vectors
	JPEG        = Format(format.JPEG) // a still of the first frame, with no transparency
	WAV         = Format(format.WAV)  // Options.Sound alone, in stereo at 48 kHz, as long as Y4M would be
)

// String returns the format's name in lower case, such as "gif".
func (f Format) String() string {
	if f.check() != nil {
		return fmt.Sprintf("Format(%d)", int(f))
	}
	return format.Format(f).String()
}

func (f Format) check() error { return fault.Range("format", int(f), 0, format.Count-1) }
