package sound

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"iter"
	"math"
	"math/cmplx"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec/wav"
)

const (
	blockLength = wav.Rate / 10
	// loudness is in LUFS. ceiling is the highest sample, which leaves a lossy codec room under -1 dBTP.
	loudness, ceiling = -16, 0.72
)

type sample struct{ left, right float32 }

// A performance is some plays of a score, from end to end.
type performance struct {
	Score
	plays, length int
	loops         bool
	rings         map[note][]float32 // by pitch and whether it is held
}

// Write gives w the samples of so many plays. It goes through them twice, the first time to set their level.
func (sc *Score) Write(ctx context.Context, w io.Writer, plays int) error {
	p := performance{*sc, plays, Length(sc.script, plays), loops(sc.script), map[note][]float32{}}
	p.notes = slices.Clone(p.notes)
	gain, err := p.gain(ctx)
	if err != nil {
		return err
	}
	var data []byte
	for start, b := range p.bells(p.length) {
		for i := range b {
			b[i].left, b[i].right = gain*b[i].left, gain*b[i].right
		}
		p.addLowNote(b, start)
		data = data[:0]
		for i, s := range b[:min(len(b), p.length-start)] {
			level := p.level(start+i) * math.MaxInt16
			data = appendSample(data, level*s.left, level*s.right)
		}
		if _, err := w.Write(data); err != nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	return nil
}

func appendSample(data []byte, left, right float32) []byte {
	for _, x := range [...]float32{left, right} {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(float64(min(max(x, math.MinInt16), math.MaxInt16))))))
	}
	return data
}

// level returns how much of a sample is left by the closing fade, if there is one.
func (p *performance) level(t int) float32 {
	if p.loops {
		return 1
	}
	return fadeOut(t, p.length)
}

// fadeOut returns the level at a sample, of so many that end on a fade.
func fadeOut(t, length int) float32 { return ease(length-1-t, min(length/5, 3*wav.Rate/2)) }

// gain returns what brings the bells to their loudness. Where that would make a peak too
// high, it has the notes there struck more softly, which unlike a limiter distorts nothing.
func (p *performance) gain(ctx context.Context) (float32, error) {
	const rounds, room, swell = 5, ceiling - 2*lowNote, 3 // blocks
	for round := 1; ; round++ {
		heard, peaks := p.measure(ctx)
		if math.IsNaN(heard) || ctx.Err() != nil {
			return 0, ctx.Err()
		}
		gain, most := float32(math.Pow(10, (loudness-heard)/20)), room/slices.Max(peaks)
		if most > 0.95*gain || round == rounds {
			return min(gain, most), nil
		}
		for i, n := range p.notes {
			near := peaks[min(n.at/blockLength, len(peaks)-1):]
			p.notes[i].strength *= min(0.9*room/(gain*slices.Max(near[:min(swell, len(near))])), 1)
		}
	}
}

// measure returns the loudness of the bells, and the peak of each block.
func (p *performance) measure(ctx context.Context) (heard float64, peaks []float32) {
	var m meter
	for start, b := range p.bells(max(p.length, wav.Rate)) {
		var peak float32
		for i, s := range b {
			level := p.level(start + i)
			b[i] = sample{level * s.left, level * s.right}
			peak = max(peak, b[i].left, -b[i].left, b[i].right, -b[i].right)
		}
		if peaks = append(peaks, peak); ctx.Err() != nil {
			break
		}
		m.add(b)
	}
	return m.loudness(), peaks
}

// bells yields blocks in their room, each with its first sample, until one has reached an end.
// A loop starts early, unheard, so that it opens with the tails on which it closes.
func (p *performance) bells(end int) iter.Seq2[int, []sample] {
	return func(yield func(int, []sample) bool) {
		start := 0
		if p.loops {
			start = -longestRing - whole.CeilDiv(echoTime, blockLength)*blockLength
		}
		var voices []voice
		b, room, next := make([]sample, blockLength), newRoom(), whole.FloorDiv(start*p.plays, p.length)*len(p.notes)
		for ; start < end; start += blockLength {
			for n, ok := p.noteAt(next); ok && n.at < start+blockLength; n, ok = p.noteAt(next) {
				voices, next = p.sound(voices, n), next+1
			}
			clear(b)
			voices = slices.DeleteFunc(voices, func(v voice) bool { return !v.mix(b, start) })
			if room.surround(b); start >= 0 && !yield(start, b) {
				return
			}
		}
	}
}

// noteAt counts through the notes of every play, if there is such a one.
func (p *performance) noteAt(i int) (n note, ok bool) {
	if len(p.notes) == 0 || !p.loops && i >= p.plays*len(p.notes) {
		return n, false
	}
	n = p.notes[whole.Mod(i, len(p.notes))]
	n.at += whole.FloorDiv(whole.FloorDiv(i, len(p.notes))*p.length, p.plays)
	return n, true
}

// sound starts a note. It damps the last of its pitch, which might otherwise cancel it.
func (p *performance) sound(voices []voice, n note) []voice {
	for i, v := range voices {
		if v.pitch == n.pitch && !v.held {
			voices[i].stop = min(v.stop, n.at)
		}
	}
	kind := note{pitch: n.pitch, held: n.held}
	if p.rings[kind] == nil {
		p.rings[kind] = ring(frequency(p.scale, int(n.pitch)), n.held)
	}
	return append(voices, voice{n, p.rings[kind], n.at + longestRing})
}

// lowNote is the strength of that which lies under the bells.
const lowNote = 0.018

// addLowNote adds the home note and its fifth. Each is a whole number of waves in all, so that a loop has no seam.
func (p *performance) addLowNote(b []sample, start int) {
	const swell = wav.Rate / 3
	// The ears get slightly different ones, which makes it wide and lets it breathe.
	for _, t := range [...]struct{ hertz, left, right float64 }{
		{middleC / 4, 0.5, 0.5}, {middleC / 2, 0.8, 0.8}, {middleC/2 + 0.2, 0.25, -0.25}, {middleC * 3 / 4, 0.25, 0.25},
	} {
		step := 2 * math.Pi * math.Round(t.hertz*float64(p.length)/wav.Rate) / float64(p.length)
		z, turn := cmplx.Rect(lowNote, step*float64(start)), cmplx.Rect(1, step)
		for i := range b {
			x := imag(z)
			if z *= turn; !p.loops && start+i < swell {
				x *= float64(ease(start+i, swell))
			}
			b[i].left += float32(t.left * x)
			b[i].right += float32(t.right * x)
		}
	}
}
