package y4m

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestConvertGivesTheSameBytesAtEveryWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 0))
	for blocks := 1; blocks <= 40; blocks++ {
		var rows [2][]byte
		for i := range 16 * blocks {
			rows[i%2] = append(rows[i%2], [4]byte{0, 255, byte(random.Uint32()), byte(random.Uint32())}[random.IntN(4)])
		}
		out := samples{make([]byte, 2*blocks), make([]byte, 2*blocks), make([]byte, blocks), make([]byte, blocks)}
		convert(out, rows[0], rows[1])
		for i := range blocks {
			// One block is too few for a vector kernel.
			var one [6]byte
			convert(samples{one[0:2], one[2:4], one[4:5], one[5:6]}, rows[0][8*i:][:8], rows[1][8*i:][:8])
			if got := [6]byte{out.top[2*i], out.top[2*i+1], out.bottom[2*i], out.bottom[2*i+1], out.cb[i], out.cr[i]}; got != one {
				t.Fatalf("block %d of %d is %v, and alone %v", i, blocks, got, one)
			}
		}
	}
}

func TestWeightsAreThoseOfBT709(t *testing.T) {
	for i := range 16 * 16 * 16 {
		r, g, b := i%16*17, i/16%16*17, i/256*17
		y := (0.2126*float64(r) + 0.7152*float64(g) + 0.0722*float64(b)) / 255
		cb, cr := chromaOf(4*r, 4*g, 4*b, 4).mean()
		want := [3]float64{16 + 219*y, 128 + 224*(float64(b)/255-y)/1.8556, 128 + 224*(float64(r)/255-y)/1.5748}
		for k, got := range [3]byte{luma(byte(r), byte(g), byte(b)), cb, cr} {
			if math.Abs(float64(got)-want[k]) > 0.52 {
				t.Fatalf("plane %d of %d,%d,%d is %d, want %.2f", k, r, g, b, got, want[k])
			}
		}
	}
}
