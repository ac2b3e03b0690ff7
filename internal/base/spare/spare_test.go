package spare

import "testing"

func TestAValueIsMadeOnlyWhenNoneIsSpare(t *testing.T) {
	var s Stack[int]
	a, b := s.Take(), s.Take()
	s.Put(a)
	if again := s.Take(); a == b || again != a || s.Made() != 2 {
		t.Errorf("took %p and %p, then %p, of %d made", a, b, again, s.Made())
	}
	if third := s.Take(); third == a || third == b || s.Made() != 3 {
		t.Errorf("a value in use was handed out, of %d made", s.Made())
	}
}
