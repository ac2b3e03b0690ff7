package huffman

import (
	"bytes"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWordsAreCanonical(t *testing.T) {
	// The example of RFC 1951, section 3.2.2.
	code := make([]Word, 8)
	new(Builder).Build(code, []uint32{2, 2, 2, 2, 2, 4, 1, 1}, MaxLength)
	lengths := []uint8{3, 3, 3, 3, 3, 2, 4, 4}
	for i, want := range []uint16{0b010, 0b011, 0b100, 0b101, 0b110, 0b00, 0b1110, 0b1111} {
		if got := bits.Reverse16(code[i].Bits) >> (16 - code[i].Length); got != want || code[i].Length != lengths[i] {
			t.Errorf("symbol %d is %0*b, want %0*b", i, code[i].Length, got, lengths[i], want)
		}
	}
}

// leastBits returns the size of the data in a code with no limit on length.
func leastBits(counts []uint32) (total int) {
	var weights []int
	for _, count := range counts {
		weights = append(weights, int(count))
	}
	for len(weights) > 1 {
		slices.Sort(weights)
		weights[1] += weights[0]
		total += weights[1]
		weights = weights[1:]
	}
	return total
}

func TestCodesAreCompleteLimitedAndShort(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var b Builder
	for i := range 500 {
		counts, skew := make([]uint32, 2+rng.IntN(100)), 1+rng.IntN(30)
		for j := range counts {
			counts[j] = 1 + rng.Uint32N(1<<rng.IntN(skew))
		}
		code, limit := make([]Word, len(counts)), []int{7, MaxLength}[i%2]
		b.Build(code, counts, limit)
		space, total := 0, 0
		for j, word := range code {
			if word.Length == 0 || int(word.Length) > limit {
				t.Fatalf("case %d: a word has %d bits, want 1 to %d", i, word.Length, limit)
			}
			space += 1 << (MaxLength - word.Length)
			total += int(counts[j]) * int(word.Length)
		}
		if space != 1<<MaxLength {
			t.Fatalf("case %d: the words fill %d of %d", i, space, 1<<MaxLength)
		}
		if least := leastBits(counts); limit == MaxLength && total > least+least/100 {
			t.Fatalf("case %d: the data takes %d bits, and could take %d", i, total, least)
		}
	}
}

func TestWriterPacksLowBitsFirst(t *testing.T) {
	w := Append([]byte{0xaa})
	w.Bits(0b101, 3)
	w.Bits(0, 0)
	w.Bits(1<<56-1, 56)
	w.Bits(0b10, 2)
	want := []byte{0xaa, 0b11111101, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0b10111}
	if got := w.Finish(); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestSplitIsUndoneAsDecodersDo(t *testing.T) {
	for n := range uint32(1 << 20) {
		symbol, extra, extraBits := Split(n)
		got, wantBits := symbol, uint(0)
		if symbol >= 4 {
			wantBits = uint(symbol-2) / 2
			got = (2+symbol%2)<<wantBits + extra
		}
		if got != n || extraBits != wantBits {
			t.Fatalf("%d became symbol %d and %d in %d bits", n, symbol, extra, extraBits)
		}
	}
}
