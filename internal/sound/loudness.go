package sound

import "math"

// A meter measures loudness as ITU-R BS.1770 does, in blocks of a tenth of a second.
type meter struct {
	filters [2][2]filter
	// recent has the power of the last four, which make a window.
	recent [4]float64
	blocks int
	// levels counts the windows of each tenth of a decibel, from quietest up.
	levels [1000]struct{ count, power float64 }
}

const quietest = -70 // LUFS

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
	m.recent[m.blocks%len(m.recent)] = sum / blockLength
	m.blocks++
	power := (m.recent[0] + m.recent[1] + m.recent[2] + m.recent[3]) / 4
	if level := 10 * (lufs(power) - quietest); m.blocks >= len(m.recent) && level >= 0 {
		l := &m.levels[min(int(level), len(m.levels)-1)]
		l.count, l.power = l.count+1, l.power+power
	}
}

// loudness returns that of all but the pauses, in LUFS. It is NaN for silence.
func (m *meter) loudness() float64 {
	above := func(gate float64) float64 {
		var count, power float64
		for i, l := range m.levels {
			if quietest+float64(i)/10 >= gate {
				count, power = count+l.count, power+l.power
			}
		}
		return lufs(power / count)
	}
	return above(above(quietest) - 10)
}
