package enginetest

import (
	"encoding/base64"
	"fmt"
	"image"
	"math/rand/v2"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// Soup fills r at density 0.35. If there are dying states, some cells get them.
func Soup(rng *rand.Rand, r image.Rectangle, states int) *cells.Field {
	f := new(cells.Field)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if v := rng.Float64(); v < 0.35 {
				f.Live.Add(image.Pt(x, y))
			} else if v < 0.45 && states > 2 {
				f.AddRun(image.Pt(x, y), 1, uint8(2+rng.IntN(states-2)))
			}
		}
	}
	return f
}

// RandomRule returns a rule of the nth family, counting round and round.
func RandomRule(rng *rand.Rand, n int) string {
	counts := func(from, to int) (digits string) {
		for count := from; count <= to; count++ {
			if rng.IntN(3) == 0 {
				digits += fmt.Sprint(count)
			}
		}
		return digits
	}
	table := make([]byte, rule.Arrangements/8)
	for i := range table {
		table[i] = byte(rng.Uint32() & rng.Uint32())
	}
	withB0 := "MAP" + base64.RawStdEncoding.EncodeToString(append([]byte{table[0] | 0x80}, table[1:]...))
	table[0] &^= 0x80
	withoutB0 := "MAP" + base64.RawStdEncoding.EncodeToString(table)
	families := []string{
		"B3/S23",
		"B3" + counts(4, 8) + "/S" + counts(0, 8),
		"B" + counts(1, 4) + "/S" + counts(0, 4) + "V",
		"B2" + counts(3, 6) + "/S" + counts(0, 6) + "H",
		"B2" + string("ceaikn"[rng.IntN(6)]) + "3-" + string("ceaiknjqry"[rng.IntN(10)]) + "/S234" + string("twz"[rng.IntN(3)]),
		"B0" + counts(1, 8) + "/S" + counts(0, 7),
		"B0" + counts(1, 8) + "/S" + counts(0, 7) + "8",
		withB0,
		withoutB0,
		fmt.Sprintf("%s/2%s/%d", counts(0, 8), counts(3, 8), 3+rng.IntN(8)),
		fmt.Sprintf("23/3/%d", 3+rng.IntN(254)),
		withoutB0 + "/4",
	}
	return families[n%len(families)]
}

// RuleFamilies is the number of families that RandomRule has.
const RuleFamilies = 12

// RandomRules returns so many rules of each family.
func RandomRules(rng *rand.Rand, each int) (rules []rule.Rule) {
	for n := range each * RuleFamilies {
		r, _, err := rule.Parse(RandomRule(rng, n))
		if err != nil {
			panic(err)
		}
		rules = append(rules, r)
	}
	return rules
}
