package png

import (
	"encoding/binary"

	"github.com/liferender/liferender/internal/raster"
)

// A rowDeflater compresses Indexed pictures of enlarged cells. A general
// deflater has to hash every byte to discover what is known here in advance:
// a row that repeats the one above is coded without being read, and any other
// row costs one look-up for each run rather than each pixel.
type rowDeflater struct {
	blocks blockWriter
	// recent holds where each hash of keySize pixels was last seen.
	recent [1 << hashBits]place
	stored []storedRow // by ID
}

const (
	// keySize is the shortest copy worth making: runs code fewer pixels for less.
	keySize  = 16
	hashBits = 12
)

// A place is a pixel of a row that was written without a filter.
type place struct {
	x, y int32
}

// nowhere is further up than a copy can reach.
const nowhere = -window

type storedRow struct {
	y   int32 // where it was last written without a filter
	sum adler // of its pixels, once y is set
}

// deflate appends the filtered rows of m as a zlib stream.
func (d *rowDeflater) deflate(dst []byte, m *raster.Image) []byte {
	for i := range d.recent {
		d.recent[i].y = nowhere
	}
	d.stored = d.stored[:0]
	for range m.Stored() {
		d.stored = append(d.stored, storedRow{y: nowhere})
	}
	d.blocks.begin(append(dst, 0x78, 0x01)) // deflate with a 32 KiB window
	var sum adler
	for y, id := range m.IDs {
		if y > 0 && repeatsAbove(m, y) {
			d.blocks.literal(filterUp)
			d.blocks.literal(0)
			d.blocks.repeat(0, m.Width-1)
			sum = sum.then(adler{length: 1, a: filterUp, b: filterUp}).then(adler{length: m.Width})
		} else {
			row := &d.stored[id]
			if row.y == nowhere {
				row.sum = adlerOf(m.Row(y))
			}
			d.blocks.literal(filterNone)
			d.row(m, y, row.y)
			row.y = int32(y)
			sum = sum.then(adler{length: 1}).then(row.sum)
		}
		d.blocks.flushIfFull()
	}
	return binary.BigEndian.AppendUint32(d.blocks.end(), sum.checksum())
}

// row codes the pixels of row y, which were last written as row twin.
func (d *rowDeflater) row(m *raster.Image, y int, twin int32) {
	row, line := m.Row(y), m.Width+1
	hasTwin := (y-int(twin))*line <= window
	last := byte(filterNone)
	for x := 0; x < len(row); {
		pixel, rest := row[x], row[x:]
		run := raster.RunLength(rest, pixel)
		if run < keySize && len(rest) >= keySize {
			slot := &d.recent[hash(rest)]
			from := *slot
			*slot = place{int32(x), int32(y)}
			if hasTwin {
				from = place{int32(x), twin}
			}
			if distance := (y-int(from.y))*line + x - int(from.x); distance <= window {
				source := m.Row(int(from.y))[from.x:]
				if n := raster.CommonPrefix(rest[:min(len(rest), len(source), maxCopy)], source); n >= keySize {
					d.blocks.copy(n, distance)
					x, last = x+n, rest[n-1]
					continue
				}
			}
		}
		x += run
		if pixel != last {
			d.blocks.literal(pixel)
			run, last = run-1, pixel
		}
		d.blocks.repeat(pixel, run)
	}
}

// hash mixes the first keySize bytes of p into hashBits bits.
func hash(p []byte) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	return (binary.LittleEndian.Uint64(p)*multiplier>>7 + binary.LittleEndian.Uint64(p[8:])) * multiplier >> (64 - hashBits)
}
