package raster

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRowsOfBytesAgreeWithPlainLoops(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for n := range 600 {
		n, entries, times := n/2, 1+random.IntN(256), 1+random.IntN(11)
		var table [256]byte
		for i := range table {
			table[i] = byte(random.Uint32())
		}
		var row, other, wantTranslated, wantStretched []byte
		wantMask, wantSums := make([]uint64, n/64+2), [2]int{}
		for i := range n {
			b := byte(random.IntN(entries))
			row, other = append(row, b), append(other, b^byte(random.IntN(2)<<random.IntN(8)))
			wantTranslated, wantStretched = append(wantTranslated, table[b]), append(wantStretched, bytes.Repeat([]byte{b}, times)...)
			if other[i] != b {
				wantMask[i/64] |= 1 << (i % 64)
			}
			wantSums = [2]int{wantSums[0] + int(b), wantSums[1] + (n-i)*int(b)}
		}

		translated, stretched, mask := make([]byte, n), make([]byte, n*times+StretchSpare), slices.Repeat([]uint64{7}, len(wantMask))
		if Translate(translated, row, &table, entries); !bytes.Equal(translated, wantTranslated) {
			t.Fatalf("%d bytes below %d translate to %v, want %v", n, entries, translated, wantTranslated)
		}
		stretcher := NewStretcher(times)
		if stretcher.Stretch(stretched, row); !bytes.Equal(stretched[:n*times], wantStretched) {
			t.Fatalf("%d bytes stretch %d times to %v, want %v", n, times, stretched, wantStretched)
		}
		if Differences(mask, row, other); !slices.Equal(mask, wantMask) {
			t.Fatalf("%d bytes differ in %x, want %x", n, mask, wantMask)
		}
		if sum, running := Sums(row); [2]int{sum, running} != wantSums {
			t.Fatalf("%d bytes sum to %d and %d, want %d", n, sum, running, wantSums)
		}
	}
}
