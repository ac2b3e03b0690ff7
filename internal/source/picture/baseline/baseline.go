// Package baseline decodes the sequential colour JPEGs that image/jpeg refuses for
// their sampling, as when the two chroma planes differ in size. It is plain
// rather than fast.
package baseline

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"

	"github.com/liferender/liferender/internal/base/whole"
)

var (
	// ErrUnsupported is for a JPEG of another kind, such as a progressive one.
	ErrUnsupported = errors.New("it is of a rare kind")
	errDamaged     = errors.New("it is damaged or cut short")
)

// The markers.
const (
	frameBaseline = 0xc0
	frameExtended = 0xc1
	huffmanTables = 0xc4
	lastFrameKind = 0xcf
	firstRestart  = 0xd0
	endOfImage    = 0xd9
	startOfScan   = 0xda
	quantisers    = 0xdb
	restartEvery  = 0xdd
	adobe         = 0xee
)

// A plane is one of the three components.
type plane struct {
	id, quantiser byte
	blocks        image.Point // across and down in a unit
	samples       []byte      // nil until it has been read
	stride        int

	dc, ac   *huffman
	previous int // the latest block's DC
}

type decoder struct {
	size, most image.Point // in pixels, and the most blocks of any plane
	planes     []plane
	quantisers [4][64]int
	tables     [2][4]huffman // for DC and for AC
	restart    int
	isRGB      bool
}

// DecodeConfig returns the size of a picture.
func DecodeConfig(r io.Reader) (image.Config, error) {
	var d decoder
	err := d.read(r, func() bool { return d.planes != nil })
	return image.Config{ColorModel: color.RGBAModel, Width: d.size.X, Height: d.size.Y}, err
}

// Decode reads a picture. It needs no end marker.
func Decode(r io.Reader) (image.Image, error) {
	var d decoder
	if err := d.read(r, d.complete); err != nil {
		return nil, err
	}
	m := image.NewRGBA(image.Rectangle{Max: d.size})
	for y := range d.size.Y {
		for x := range d.size.X {
			var v [3]uint8
			for i := range v {
				p := &d.planes[i]
				v[i] = p.samples[y*p.blocks.Y/d.most.Y*p.stride+x*p.blocks.X/d.most.X]
			}
			if !d.isRGB {
				v[0], v[1], v[2] = color.YCbCrToRGB(v[0], v[1], v[2])
			}
			m.SetRGBA(x, y, color.RGBA{v[0], v[1], v[2], 0xff})
		}
	}
	return m, nil
}

func (d *decoder) complete() bool {
	return d.planes != nil && d.planes[0].samples != nil && d.planes[1].samples != nil && d.planes[2].samples != nil
}

// read follows the segments of a file until it has enough.
func (d *decoder) read(r io.Reader, enough func() bool) error {
	rest, err := io.ReadAll(r)
	for err == nil && !enough() {
		if _, rest, _ = bytes.Cut(rest, []byte{0xff}); len(rest) < 3 || rest[0] == endOfImage {
			return errDamaged
		}
		marker, end := rest[0], 1+uint16At(rest[1:])
		if marker == 0 || marker == 0xff || marker >= firstRestart && marker < endOfImage {
			continue // these have no content
		}
		if end < 3 || end > len(rest) {
			return errDamaged
		}
		content := rest[3:end]
		switch rest = rest[end:]; {
		case marker == frameBaseline || marker == frameExtended:
			err = d.readFrame(content)
		case marker == huffmanTables:
			err = d.readTables(content)
		case marker > frameExtended && marker <= lastFrameKind:
			err = ErrUnsupported
		case marker == quantisers:
			err = d.readQuantisers(content)
		case marker == restartEvery && len(content) == 2:
			d.restart = uint16At(content)
		case marker == adobe && len(content) >= 12:
			d.isRGB = content[11] == 0
		case marker == startOfScan:
			rest, err = d.readScan(content, rest)
		}
	}
	return err
}

func uint16At(b []byte) int { return int(b[0])<<8 | int(b[1]) }

func (d *decoder) readFrame(b []byte) error {
	if len(b) != 6+3*3 || b[0] != 8 || d.planes != nil {
		return ErrUnsupported
	}
	d.size = image.Pt(uint16At(b[3:]), uint16At(b[1:]))
	for b = b[6:]; len(b) > 0; b = b[3:] {
		p := plane{id: b[0], blocks: image.Pt(int(b[1]>>4), int(b[1]&15)), quantiser: b[2]}
		if !p.blocks.In(image.Rect(1, 1, 5, 5)) || p.quantiser > 3 {
			return errDamaged
		}
		d.planes, d.most = append(d.planes, p), image.Pt(max(d.most.X, p.blocks.X), max(d.most.Y, p.blocks.Y))
	}
	d.isRGB = d.isRGB || d.planes[0].id == 'R' && d.planes[1].id == 'G'
	return nil
}

// units returns how many units cover the picture, if each has so many of a plane's blocks.
func (d *decoder) units(p *plane, blocks image.Point) image.Point {
	return image.Pt(whole.CeilDiv(d.size.X*p.blocks.X, 8*d.most.X*blocks.X), whole.CeilDiv(d.size.Y*p.blocks.Y, 8*d.most.Y*blocks.Y))
}

func (d *decoder) readQuantisers(b []byte) error {
	for len(b) > 0 {
		width, table := 1+int(b[0]>>4), b[0]&15
		if width > 2 || table > 3 || len(b) <= 64*width {
			return errDamaged
		}
		for i := range 64 {
			if d.quantisers[table][i] = int(b[1+i]); width == 2 {
				d.quantisers[table][i] = uint16At(b[1+2*i:])
			}
		}
		b = b[1+64*width:]
	}
	return nil
}

func (d *decoder) readTables(b []byte) error {
	for len(b) > 0 {
		if len(b) < 17 || b[0]>>4 > 1 || b[0]&15 > 3 {
			return errDamaged
		}
		counts, end := b[1:17], 17
		for _, n := range counts {
			end += int(n)
		}
		if end > len(b) {
			return errDamaged
		}
		d.tables[b[0]>>4][b[0]&15], b = huffman{counts, b[17:end]}, b[end:]
	}
	return nil
}
