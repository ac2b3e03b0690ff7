package marks

import (
	"strings"
	"testing"
)

func TestAxesHaveRoundNumbersThatDiffer(t *testing.T) {
	for want, a := range map[string]axis{
		"0 1":                       {to: 1},
		"0 500 1,000":               {to: 1057},
		"600 800 1,000 1,200":       {from: 545, to: 1291},
		"0 500k 1M 1.5M":            {to: 1.6e6},
		"1 10k 100M 1T":             {to: 1e15, log: true},
		"10 100 1,000 10k":          {from: 10, to: 2e4, log: true},
		"0 2e15 4e15":               {to: 5e15},
		"1,000,000,000 +10 +20 +30": {from: 1e9, to: 1e9 + 39},
	} {
		var got []string
		for _, tick := range a.ticks(4) {
			got = append(got, tick.text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%+v has %q, want %s", a, got, want)
		}
	}
}
