package fit

import (
	"errors"
	"math"
)

// A search finds the highest rung of a ladder that fits. A weight is a size over its limit.
// Guesses are cheap, and choose which rung to weigh. Each weighing then corrects them all.
type search struct {
	// Both return errTooLow if neither a rung nor any below can be used.
	guess, weigh func(rung int) (float64, error)

	guesses []float64 // 0 if not made
	scale   float64   // of the latest weight to its guess
	// The rungs up to above are too big, and those from below on need no trial.
	above, below int
}

// run returns the rung that fits, or else the lowest. Those before first are known to be too big.
func (s *search) run(first, rungs int) (best int, fits bool, err error) {
	s.guesses, s.scale, s.above, s.below = make([]float64, rungs), 1, first-1, rungs
	for s.above+1 < s.below {
		i, err := s.likeliest()
		if err != nil {
			return 0, false, err
		}
		if i == s.below {
			if fits || i == s.above+1 {
				break
			}
			i-- // nothing seems to fit, but a guess is no reason to fail
		}
		weight, err := s.weigh(i)
		switch {
		case errors.Is(err, errTooLow):
			s.below = i
			continue
		case err != nil:
			return 0, false, err
		case weight <= 1:
			best, fits, s.below = i, true, i
		default:
			s.above = i
		}
		if guess := s.guesses[i]; guess > 0 {
			s.scale = weight / guess
		}
	}
	if !fits {
		best = s.above
	}
	return best, fits, nil
}

// likeliest returns the highest rung in question that seems to fit, or below.
func (s *search) likeliest() (int, error) {
	for stride := 1; ; stride++ {
		heavy, light := s.above, s.below
		for i := s.below - 1; i > s.above && heavy == s.above; i-- {
			if guess := s.guesses[i]; guess*s.scale > 1 {
				heavy = i
			} else if guess > 0 {
				light = i
			}
		}
		if heavy+1 == light || s.farOverBetween(heavy, light) {
			return light, nil
		}
		i := s.between(heavy, light, stride/2)
		guess, err := s.guess(i)
		switch {
		case errors.Is(err, errTooLow):
			s.below = i
		case err != nil:
			return 0, err
		default:
			s.guesses[i] = guess
		}
	}
}

// farOverBetween reports whether just one rung lies between two, and by their guesses is too far over the limit to be worth its own.
func (s *search) farOverBetween(heavy, light int) bool {
	const far = 1.1
	return heavy >= 0 && light == heavy+2 && light < len(s.guesses) && math.Sqrt(s.guesses[heavy]*s.guesses[light])*s.scale > far
}

// between returns where the limit is likely to lie, but if it can, at least a stride from both ends.
func (s *search) between(heavy, light, stride int) int {
	const usualSaving = 0.17 // of a rung, as a logarithm
	if heavy < 0 || s.guesses[heavy] == 0 {
		return heavy + 1
	}
	if light < len(s.guesses) && s.guesses[light] == 0 { // it is too low
		return (heavy + light) / 2
	}
	saving := usualSaving
	if light < len(s.guesses) && s.guesses[light] < s.guesses[heavy] {
		saving = math.Log(s.guesses[heavy]/s.guesses[light]) / float64(light-heavy)
	}
	stride = min(max(stride-1, 1), (light-heavy)/2)
	return min(max(heavy+int(math.Round(math.Log(s.guesses[heavy]*s.scale)/saving)), heavy+stride), light-stride)
}
