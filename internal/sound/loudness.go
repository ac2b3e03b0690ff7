package sound

import "math"

// A meter measures loudness as ITU-R BS.1770 does, in blocks of a tenth of a second.
type meter struct {
	filters [2][2]filter
	powers  []float64 // of each block
}

// weighting is the standard's two filters at 48 kHz, as b0, b1, b2, a1 and a2.
var weighting = [2][5]float64{
	{1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241, 0.73248077421585},
	{1, -2, 1, -1.99004745483398, 0.99007225036621},
}

type filter struct{ z1, z2 float64 }

func (f *filter) next(k *[5]float64, x float64) float64 {
	y := k[0]*x + f.z1
	f.z1, f.z2 = k[1]*x-k[3]*y+f.z2, k[2]*x-k[4]*y
	return y
}

func lufs(power float64) float64 { return 10*math.Log10(power) - 0.691 }

func (m *meter) add(b []sample) {
	sum := 0.0
	for _, s := range b {
		for i, x := range [...]float32{s.left, s.right} {
			y := m.filters[i][1].next(&weighting[1], m.filters[i][0].next(&weighting[0], float64(x)+1e-20))
			sum += y * y
		}
	}
	m.powers = append(m.powers, sum/blockLength)
}

// loudness returns that of all but the pauses, in LUFS. It is NaN for silence.
func (m *meter) loudness() float64 {
	const quietest = -70
	above := func(gate float64) float64 {
		var count, sum float64
		for i := range len(m.powers) - 3 {
			if window := (m.powers[i] + m.powers[i+1] + m.powers[i+2] + m.powers[i+3]) / 4; lufs(window) >= max(gate, quietest) {
				count, sum = count+1, sum+window
			}
		}
		return lufs(sum / count)
	}
	return above(above(quietest) - 10)
}
