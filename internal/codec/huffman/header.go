package huffman

// A Header describes a code to the decoder: its word lengths, run-length
// coded, and then written in a small code of their own.
type Header struct {
	// Steps lists the lengths. A caller may shorten it before Build.
	Steps []Step
	// Code is the code in which the steps are written.
	Code [19]Word
}

// A Step is a word length from 0 to 15, or one of three kinds of run.
type Step struct {
	Symbol, extra uint8
}

const (
	repeatLast = 16 // the last length again, 3 to 6 times
	fewZeros   = 17 // 3 to 10 unused symbols
	manyZeros  = 18 // 11 to 138 unused symbols
)

var extraBits = [19]uint{repeatLast: 2, fewZeros: 3, manyZeros: 7}

// Unused reports whether s stands for symbols that have no word.
func (s Step) Unused() bool { return s.Symbol == 0 || s.Symbol >= fewZeros }

// Describe sets the steps to those of code.
func (h *Header) Describe(code []Word) {
	h.Steps = h.Steps[:0]
	for i := 0; i < len(code); {
		length, n := code[i].Length, 1
		for i+n < len(code) && n < 138 && code[i+n].Length == length {
			n++
		}
		step := Step{Symbol: length}
		switch {
		case length == 0 && n >= 11:
			step = Step{manyZeros, uint8(n - 11)}
		case length == 0 && n >= 3:
			step = Step{fewZeros, uint8(n - 3)}
		case n >= 3 && i > 0 && code[i-1].Length == length:
			n = min(n, 6)
			step = Step{repeatLast, uint8(n - 3)}
		default:
			n = 1
		}
		h.Steps = append(h.Steps, step)
		i += n
	}
}

// Build makes the code for the steps.
func (h *Header) Build(b *Builder) {
	var counts [len(h.Code)]uint32
	for _, step := range h.Steps {
		counts[step.Symbol]++
	}
	b.Build(h.Code[:], counts[:], 7)
}

// WriteCode writes the word lengths of h.Code in the order that the format
// prescribes, after their number.
func (h *Header) WriteCode(w *Writer, order *[19]uint8) {
	n := len(order)
	for n > 4 && h.Code[order[n-1]].Length == 0 {
		n--
	}
	w.Bits(uint64(n-4), 4)
	for _, symbol := range order[:n] {
		w.Bits(uint64(h.Code[symbol].Length), 3)
	}
}

// WriteSteps writes the steps.
func (h *Header) WriteSteps(w *Writer) {
	for _, step := range h.Steps {
		w.Word(h.Code[step.Symbol])
		w.Bits(uint64(step.extra), extraBits[step.Symbol])
	}
}
