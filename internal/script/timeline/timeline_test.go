package timeline

import (
	"fmt"
	"strings"
	"testing"
)

// written shows each entry as its take, with any blend and any ticks beyond 1.
func written(t Timeline) string {
	var words []string
	for s := range t.Entries() {
		word := fmt.Sprint(s.From)
		if s.Mix > 0 {
			word += fmt.Sprintf(">%d", s.To)
		}
		if s.Ticks > 1 {
			word += fmt.Sprintf("x%d", s.Ticks)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestEntries(t *testing.T) {
	for want, line := range map[string]Timeline{
		"0 1 2":               {Takes: 3},
		"0x5":                 {Takes: 1, Hold: 2, HoldEnd: 3, Tween: 4, Order: Bounce},
		"2x4 1 0x2":           {Takes: 3, Order: Reverse, Hold: 4, HoldEnd: 2},
		"0x2 1 2 3x3 2 1":     {Takes: 4, Order: Bounce, Hold: 2, HoldEnd: 3},
		"0 0>1 1":             {Takes: 2, Tween: 1},
		"0 0>1 1 1>0":         {Takes: 2, Tween: 1, Order: Bounce},
		"0 0>1 1 1>2":         {Takes: 2, Tween: 1, Loop: true},
		"1 1>0 0 2>1":         {Takes: 2, Tween: 1, Loop: true, Order: Reverse},
		"0 1 0 1":             {Takes: 2, Loop: true, Repeats: 1},
		"0 1x3":               {Takes: 2, Exactly: 4},
		"0x4":                 {Takes: 2, Hold: 9, Exactly: 4},
		"0x7 1x2 2x2 3 4 5 6": {Takes: 7, Ramp: 10},
	} {
		if got := written(line); got != want {
			t.Errorf("%+v: got %s, want %s", line, got, want)
		}
	}
}

func TestARampLastsAboutAsLongAsAsked(t *testing.T) {
	const ramp = 100
	elapsed := 0
	for s := range (Timeline{Takes: 500, Ramp: ramp}).Entries() {
		if s.Ticks > 1 && elapsed > ramp || s.Ticks == 1 && elapsed < ramp/2 {
			t.Fatalf("take %d lasts %d ticks, at tick %d", s.From, s.Ticks, elapsed)
		}
		elapsed += s.Ticks
	}
}
