package suggest

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"glider", "gosper-gun", "acorn", "r-pentomino"}
	for typed, want := range map[string]string{
		"gilder": "glider", "Acron": "acorn", "gosper": "gosper-gun", "rpentomino": "r-pentomino",
		"zebra": "", "": "", "x": "",
	} {
		if got, _ := Nearest(typed, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}
