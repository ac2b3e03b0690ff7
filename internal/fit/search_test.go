package fit

import (
	"math"
	"testing"
)

// climb searches a ladder whose rung i has a weight of top*each^i, and whose rungs from low on cannot be used.
func climb(t *testing.T, top, each, bias float64, low int) (best int, fits bool, guesses, weighings int) {
	t.Helper()
	weight := func(calls *int, bias float64) func(int) (float64, error) {
		return func(i int) (float64, error) {
			if *calls++; i >= low {
				return 0, errTooLow
			}
			return bias * top * math.Pow(each, float64(i)), nil
		}
	}
	s := search{guess: weight(&guesses, bias), weigh: weight(&weighings, 1)}
	best, fits, err := s.run(0, 40)
	if err != nil {
		t.Fatal(err)
	}
	return best, fits, guesses, weighings
}

func TestTheHighestRungThatFitsIsFoundHoweverGuessesLean(t *testing.T) {
	for _, top := range []float64{0.3, 0.99, 1.01, 1.7, 9, 300, 1e9} {
		for _, each := range []float64{0.5, 0.85, 0.97} {
			for _, bias := range []float64{1, 0.2, 0.9, 1.1, 6} {
				for _, low := range []int{40, 7, 1} {
					needed := max(int(math.Ceil(math.Log(top)/-math.Log(each))), 0)
					best, fits, guesses, weighings := climb(t, top, each, bias, low)
					if best != min(needed, low-1) || fits != (needed < low) || weighings > 2 || bias == 1 && (weighings > 1 || guesses > 10) {
						t.Errorf("from %v by %v, above %d, with a bias of %v: rung %d, which fits is %v, after %d guesses and %d weighings; want %d",
							top, each, low, bias, best, fits, guesses, weighings, needed)
					}
				}
			}
		}
	}
}

func TestARungThatIsFarOverTheLimitGetsNoGuess(t *testing.T) {
	if best, _, guesses, _ := climb(t, 1.46, 0.8, 1, 40); best != 2 || guesses != 2 {
		t.Errorf("rung %d after %d guesses, want 2 after 2", best, guesses)
	}
}
