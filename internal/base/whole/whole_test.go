package whole

import (
	"math"
	"testing"
)

func TestDivisionsAgreeWithFloats(t *testing.T) {
	for a := -20; a <= 20; a++ {
		for b := 1; b <= 7; b++ {
			floor, ceil := int(math.Floor(float64(a)/float64(b))), int(math.Ceil(float64(a)/float64(b)))
			if FloorDiv(a, b) != floor || CeilDiv(a, b) != ceil || Mod(a, b) != a-floor*b {
				t.Errorf("%d by %d: got %d, %d and %d", a, b, FloorDiv(a, b), CeilDiv(a, b), Mod(a, b))
			}
		}
	}
	if GCD(84, 30) != 6 || LCM(4, 30) != 60 {
		t.Errorf("got a GCD of %d and an LCM of %d", GCD(84, 30), LCM(4, 30))
	}
}
