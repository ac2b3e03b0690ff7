package paint

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
)

// Rows of every length up to this have each share of vector and portable code.
const longestRow = 40

func noisyRow(random *rand.Rand, pixels int) []uint8 {
	row := make([]uint8, 4*pixels)
	for i := range row {
		row[i] = [4]uint8{0, solid, uint8(random.Uint32()), uint8(random.Uint32())}[random.IntN(4)]
	}
	return row
}

func noisyLanes(random *rand.Rand, n, most int) []lanes {
	row := make([]lanes, n)
	for i := range row {
		row[i] = lanesOf(random.IntN(most+1), random.IntN(most+1), random.IntN(most+1), random.IntN(most+1))
	}
	return row
}

func channel(l lanes, c int) int {
	r, g, b, a := l.split()
	return [4]int{r, g, b, a}[c]
}

func TestRowsOfPixelsAgreeWithPlainArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	for n := range 20 * longestRow {
		n = 1 + n%longestRow
		a, b, share, weight := noisyRow(random, n), noisyRow(random, n), random.IntN(257), random.IntN(64)
		above, below := noisyLanes(random, n, 1020), noisyLanes(random, n, 1020)
		s := shine{plain: random.Uint32() >> 8, opaque: solid << 24 * uint32(random.IntN(2))}
		binary.LittleEndian.PutUint32(a[4*random.IntN(n):], s.plain)
		mix, opaque, shone := make([]uint8, 4*n), make([]uint8, 4*n), make([]uint8, 4*n)
		mixRow(mix, a, b, lanes(share))
		makeOpaque(opaque, a)
		s.row(shone, a, above, below, lanes(weight))
		for i := range a {
			x, c := i/4, i%4
			glow := (channel(above[x], c)*(64-weight) + channel(below[x], c)*weight + 128) / 256
			lifted := int(a[i]) + (glow-int(uint8(s.plain>>(8*c))))*((256-int(a[4*x+3]))/2)>>7
			want := [3]uint8{
				uint8((int(a[i])*(256-share) + int(b[i])*share + 128) / 256),
				a[i] | uint8(c/3*solid),
				uint8(min(max(lifted, 0), 255)) | uint8(s.opaque>>(8*c)),
			}
			if got := [3]uint8{mix[i], opaque[i], shone[i]}; got != want {
				t.Fatalf("byte %d of %d pixels: mixed, opaque and with glow it is %v, want %v", i, n, got, want)
			}
		}
	}
}

func TestRowsOfLightAgreeWithPlainArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 0))
	for n := range 6 * longestRow {
		n = 1 + n%longestRow
		bits, stride, side := uint(1+random.IntN(3)), 1+random.IntN(2)*n, 4+random.IntN(9)
		light, boxed := noisyLanes(random, n+7*stride, fullLight), make([]lanes, n)
		boxRow(boxed, light, stride, bits)
		added, share := slices.Clone(boxed), min(random.IntN(1200), 1024)
		addLight(added, light[:n], lanes(share))

		patches, wide, weights := noisyLanes(random, n+1, 1020), make([]lanes, n*side+3), make([]lanes, side+3)
		for x := range weights {
			weights[x] = lanes(random.IntN(64)) * ones
		}
		widenRow(wide, patches, weights, side)

		for i := range 4 * n {
			x, c, sum := i/4, i%4, 0
			for k := range 1 << bits {
				sum += channel(light[x+k*stride], c)
			}
			if got := channel(boxed[x], c); got != sum>>bits {
				t.Fatalf("box of %d bits, at %d of %d: got %d, want %d", bits, x, n, got, sum>>bits)
			}
			if got, want := channel(added[x], c), sum>>bits+channel(light[x], c)*share/1024; got != want {
				t.Fatalf("a share of %d, at %d of %d: got %d, want %d", share, x, n, got, want)
			}
			var got, want []int
			for k, w := range weights[:side] {
				next := channel(w, 0)
				got = append(got, channel(wide[x*side+k], c))
				want = append(want, (channel(patches[x], c)*(64-next)+channel(patches[x+1], c)*next+32)/64)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("patch %d of %d widens to %v, want %v", x, n, got, want)
			}
		}
	}
}

func TestSumsSettleIntoPixels(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 0))
	for n := 1; n <= longestRow; n++ {
		background, sums, row := random.Uint32(), make([][4]float32, n), make([]uint8, 4*n)
		var want []uint8
		for i := range row {
			eighths := random.IntN(2) * (random.IntN(4800) - 2400)
			sums[i/4][i%4] = float32(eighths) / 8
			want = append(want, uint8(min(max((8*int(uint8(background>>(i%4*8)))+eighths+4)/8, 0), 255)))
		}
		if settleRow(row, sums, background); !slices.Equal(row, want) || !slices.Equal(sums, make([][4]float32, n)) {
			t.Fatalf("got %v and left %v, want %v", row, sums, want)
		}
	}
}
