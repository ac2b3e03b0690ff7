package baseline

import (
	"image"
	"math"
	"slices"
	"sync"
)

// A huffman has how many codes there are of each length, and their values in order.
type huffman struct{ counts, values []byte }

// A bitReader reads coded data. At a marker or a false code it fails, and gives zeros.
type bitReader struct {
	rest   []byte
	byte   byte
	left   int // of its bits
	failed bool
}

func (r *bitReader) bit() int {
	if r.left == 0 {
		if len(r.rest) == 0 || r.rest[0] == 0xff && (len(r.rest) == 1 || r.rest[1] != 0) {
			r.failed = true
			return 0
		}
		if r.byte, r.left, r.rest = r.rest[0], 8, r.rest[1:]; r.byte == 0xff {
			r.rest = r.rest[1:]
		}
	}
	r.left--
	return int(r.byte >> r.left & 1)
}

func (r *bitReader) symbol(h *huffman) int {
	code, values := 0, h.values
	for _, n := range h.counts {
		if code = code<<1 | r.bit(); code < int(n) {
			return int(values[code])
		}
		code, values = code-int(n), values[n:]
	}
	r.failed = true
	return 0
}

// number reads so many bits, of which a leading 0 means that it is negative.
func (r *bitReader) number(bits int) int {
	n := 0
	for range bits {
		n = n<<1 | r.bit()
	}
	if bits > 0 && n>>(bits-1) == 0 {
		n -= 1<<bits - 1
	}
	return n
}

func (r *bitReader) skipRestart() {
	for len(r.rest) > 1 && r.rest[1] == 0xff {
		r.rest = r.rest[1:]
	}
	if len(r.rest) < 2 || r.rest[0] != 0xff || r.rest[1]&^7 != firstRestart {
		r.failed = true
		return
	}
	r.rest, r.left = r.rest[2:], 0
}

// readScan decodes the planes that a header names, and returns what follows them.
func (d *decoder) readScan(header, data []byte) ([]byte, error) {
	if len(header) < 6 || len(header) != 4+2*int(header[0]) {
		return nil, errDamaged
	}
	var planes []*plane
	for b := range slices.Chunk(header[1:len(header)-3], 2) {
		i := slices.IndexFunc(d.planes, func(p plane) bool { return p.id == b[0] && p.samples == nil })
		if i < 0 || b[1]&^0x33 != 0 {
			return nil, errDamaged
		}
		p := &d.planes[i]
		units := d.units(p, p.blocks)
		p.dc, p.ac, p.stride = &d.tables[0][b[1]>>4], &d.tables[1][b[1]&3], 8*units.X*p.blocks.X
		p.samples, planes = make([]byte, p.stride*8*units.Y*p.blocks.Y), append(planes, p)
	}
	blocksOf := func(p *plane) image.Point {
		if len(planes) == 1 {
			return image.Pt(1, 1) // a plane on its own comes in reading order
		}
		return p.blocks
	}
	r, units := bitReader{rest: data}, d.units(planes[0], blocksOf(planes[0]))
	for unit := range units.X * units.Y {
		restarts := d.restart > 0 && unit > 0 && unit%d.restart == 0
		if restarts {
			r.skipRestart()
		}
		for _, p := range planes {
			if restarts {
				p.previous = 0
			}
			n := blocksOf(p)
			for i := range n.X * n.Y {
				x, y := unit%units.X*n.X+i%n.X, unit/units.X*n.Y+i/n.X
				p.readBlock(&r, &d.quantisers[p.quantiser], p.samples[8*(y*p.stride+x):])
			}
		}
		if r.failed {
			return nil, errDamaged
		}
	}
	return r.rest, nil
}

// readBlock writes 8x8 samples to the start of dst.
func (p *plane) readBlock(r *bitReader, quantiser *[64]int, dst []byte) {
	var sums [64]float32
	all := waves()
	add := func(k, level int) {
		for i, height := range &all[k] {
			sums[i] += float32(level*quantiser[k]) * height
		}
	}
	p.previous += r.number(r.symbol(p.dc) & 15)
	add(0, p.previous)
	for k := 1; k < 64; k++ {
		symbol := r.symbol(p.ac)
		zeros, bits := symbol>>4, symbol&15
		if k += zeros; bits == 0 && zeros < 15 || k >= 64 {
			break
		}
		add(k, r.number(bits))
	}
	for i, sum := range sums {
		dst[i/8*p.stride+i%8] = uint8(min(max(sum+128.5, 0), 255))
	}
}

// waves returns the pattern that each coefficient weighs, in their zigzag order.
var waves = sync.OnceValue(func() *[64][64]float32 {
	wave := func(frequency, at int) float64 {
		if frequency == 0 {
			return math.Sqrt(1.0 / 8)
		}
		return math.Cos(float64((2*at+1)*frequency)*math.Pi/16) / 2
	}
	all, k := new([64][64]float32), 0
	for diagonal := range 15 {
		for step := max(diagonal-7, 0); step <= min(diagonal, 7); step++ {
			across, down := step, diagonal-step
			if diagonal%2 == 1 {
				across, down = down, across
			}
			for i := range 64 {
				all[k][i] = float32(wave(across, i%8) * wave(down, i/8))
			}
			k++
		}
	}
	return all
})
