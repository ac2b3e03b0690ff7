package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"github.com/jsummers/gobmp"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"

	"github.com/liferender/liferender/internal/source/picture/baseline"
	"github.com/liferender/liferender/internal/source/picture/svg"
)

// HeadSize is how many bytes tell the formats apart. Only an SVG, which may start
// with a long comment, needs more than 32.
const HeadSize = 16 << 10

// A format is a kind of picture file. All but its name may be missing.
type format struct {
	name string
	// Each of decoders gets what the one before does not support, and after them
	// ffmpeg does, with demuxer.
	decoders []decoder
	demuxer  string
	mend     func(file []byte) []byte // undoes faults that viewers forgive
	exif     func(file []byte) []byte
	space    func(file []byte) space
}

type decoder struct {
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

// Sniff reports whether head, the first HeadSize bytes of a file, begins a picture.
// Decode reads it, or else says why not.
func Sniff(head []byte) bool {
	_, ok := formatOf(head)
	return ok
}

func formatOf(head []byte) (format, bool) {
	switch {
	case hasAt(head, 0, "\x89PNG\r\n\x1a\n"):
		return format{name: "PNG", decoders: []decoder{{png.DecodeConfig, png.Decode}}, mend: mendPNG, exif: pngExif, space: pngSpace}, true
	case hasAt(head, 0, "\xff\xd8\xff"):
		decoders := []decoder{{jpeg.DecodeConfig, jpeg.Decode}, {baseline.DecodeConfig, baseline.Decode}}
		return format{name: "JPEG", decoders: decoders, demuxer: "jpeg_pipe", mend: mendJPEG, exif: jpegExif, space: jpegSpace}, true
	case hasAt(head, 0, "GIF87a", "GIF89a"):
		return format{name: "GIF", decoders: []decoder{{gif.DecodeConfig, gif.Decode}}, mend: mendGIF}, true
	case hasAt(head, 0, "RIFF") && hasAt(head, 8, "WEBP"):
		return format{name: "WebP", decoders: []decoder{{webp.DecodeConfig, decodeWebP}}, exif: webpExif, space: webpSpace}, true
	// Text can start with "BM" too, but does not go on with the size of a header.
	case hasAt(head, 0, "BM") && len(head) >= 18 && binary.LittleEndian.Uint32(head[14:]) <= 124:
		return format{name: "BMP", decoders: []decoder{{bmp.DecodeConfig, bmp.Decode}, {gobmp.DecodeConfig, gobmp.Decode}}, space: bmpSpace}, true
	case hasAt(head, 0, "II*\x00", "MM\x00*"):
		itself := func(file []byte) []byte { return file }
		return format{name: "TIFF", decoders: []decoder{{tiffConfig, decodeTIFF}}, demuxer: "tiff_pipe", exif: itself, space: tiffSpace}, true
	case svg.Sniff(head):
		return format{name: svgName}, true
	}
	f := foreignFormat(head)
	return f, f.name != ""
}

const svgName = "SVG"

// foreignFormat names one that has no decoder here.
func foreignFormat(head []byte) format {
	switch {
	case hasAt(head, 4, "ftyp") && (bytes.Contains(head[:min(len(head), 32)], []byte("avif")) || hasAt(head, 8, "avis")):
		return format{name: "AVIF", demuxer: heifDemuxer}
	case hasAt(head, 4, "ftyphei", "ftyphev", "ftypmif1", "ftypmsf1"):
		return format{name: "HEIC", demuxer: heifDemuxer}
	case hasAt(head, 0, "\xff\x0a", "\x00\x00\x00\x0cJXL "):
		return format{name: "JPEG XL", demuxer: "jpegxl_pipe"}
	case hasAt(head, 0, "\xff\x4f\xff\x51", "\x00\x00\x00\x0cjP  "):
		return format{name: "JPEG 2000", demuxer: "j2k_pipe", space: jpeg2000Space}
	case hasAt(head, 0, "8BPS\x00"):
		return format{name: "Photoshop", demuxer: "psd_pipe", space: photoshopSpace}
	case hasAt(head, 0, "qoif\x00"):
		return format{name: "QOI", demuxer: "qoi_pipe"}
	case hasAt(head, 0, "\x00\x00\x01\x00") && !hasAt(head, 4, "ftyp"):
		return format{name: "ICO", demuxer: "ico"}
	case hasAt(head, 0, "II+\x00", "MM\x00+"):
		return format{name: "BigTIFF"}
	case hasAt(head, 0, "%PDF"):
		return format{name: "PDF"}
	}
	return format{}
}

// hasAt reports whether b has one of the marks at offset.
func hasAt(b []byte, offset int, marks ...string) bool {
	return len(b) >= offset && slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(b[offset:], []byte(mark)) })
}

// unsupported reports whether a decoder found a file sound, but beyond it.
func unsupported(err error) bool {
	return errors.Is(err, bmp.ErrUnsupported) || errors.Is(err, baseline.ErrUnsupported) ||
		errors.As(err, new(jpeg.UnsupportedError)) || errors.As(err, new(tiff.UnsupportedError))
}
