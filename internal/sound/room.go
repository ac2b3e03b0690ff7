package sound

import (
	"math"

	"github.com/liferender/liferender/internal/codec/wav"
)

// echoTime is the samples in which the room falls by 60 dB.
const echoTime = 1.7 * wav.Rate

// paths are the lengths of its echoes in samples: primes, so that they do not pile up,
// with which no pitch rings much louder than another, or to one side.
var paths = [...]int{1229, 1361, 1609, 2017, 2341, 2659, 2999, 3571}

// A room is a network of delays that feed each other.
type room [len(paths)]struct {
	line       []float32
	at         int
	kept, dull float32
}

func newRoom() *room {
	r := new(room)
	for i, length := range paths {
		r[i].line, r[i].kept = make([]float32, length), float32(math.Pow(1e-3, float64(length)/echoTime)/math.Sqrt(float64(len(paths))))
	}
	return r
}

// surround adds the echoes to a block.
func (r *room) surround(b []sample) {
	// The offset keeps silence out of the denormal numbers, which are slow.
	const wet, bright, offset = 0.32, 0.6, 1e-20
	for t, s := range b {
		var e [len(paths)]float32
		for i := range r {
			d := &r[i]
			d.dull += bright * (d.line[d.at] - d.dull)
			e[i] = d.dull * d.kept
		}
		b[t].left += wet * (e[0] - e[2] + e[4] - e[6])
		b[t].right += wet * (e[1] - e[3] + e[5] - e[7])
		// A Hadamard matrix, which loses nothing, sends each into all the others.
		p0, p1, p2, p3, p4, p5, p6, p7 := e[0]+e[1], e[0]-e[1], e[2]+e[3], e[2]-e[3], e[4]+e[5], e[4]-e[5], e[6]+e[7], e[6]-e[7]
		p0, p1, p2, p3, p4, p5, p6, p7 = p0+p2, p1+p3, p0-p2, p1-p3, p4+p6, p5+p7, p4-p6, p5-p7
		e = [...]float32{p0 + p4, p1 + p5, p2 + p6, p3 + p7, p0 - p4, p1 - p5, p2 - p6, p3 - p7}
		in := [...]float32{s.left + offset, s.right + offset}
		for i := range r {
			d := &r[i]
			d.line[d.at] = e[i] + in[i%2]
			if d.at++; d.at == len(d.line) {
				d.at = 0
			}
		}
	}
}
