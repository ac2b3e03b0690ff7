package rule

import (
	"testing"

	"github.com/liferender/liferender/internal/rule/lookup"
)

func TestMarksFollowTheirDefinitions(t *testing.T) {
	for _, c := range []struct {
		rule string
		in   lookup.Inputs // the centre first
		want uint8
	}{
		{"LifeHistory", lookup.Inputs{2, 1, 3, 5}, 1}, {"LifeHistory", lookup.Inputs{4, 1, 1, 1}, 3},
		{"LifeHistory", lookup.Inputs{1, 2, 4, 1}, 2}, {"LifeHistory", lookup.Inputs{5, 1}, 4}, {"LifeHistory", lookup.Inputs{5, 1, 1}, 5},
		{"LifeHistory", lookup.Inputs{6, 1, 1, 1}, 6}, {"LifeHistory", lookup.Inputs{1, 1, 1, 6}, 2}, {"LifeHistory", lookup.Inputs{0, 1, 1, 1, 6}, 1},
		{"LifeSuper", lookup.Inputs{0, 9, 9, 9}, 9}, {"LifeSuper", lookup.Inputs{0, 9, 9, 11}, 1}, {"LifeSuper", lookup.Inputs{0, 15, 17, 7}, 13},
		{"LifeSuper", lookup.Inputs{0, 3, 21, 21}, 21}, {"LifeSuper", lookup.Inputs{0, 7, 11, 11}, 11}, {"LifeSuper", lookup.Inputs{8, 1, 1, 1}, 7},
		{"LifeSuper", lookup.Inputs{11}, 12}, {"LifeSuper", lookup.Inputs{25}, 0}, {"LifeSuper", lookup.Inputs{8, 6}, 0}, {"LifeSuper", lookup.Inputs{9, 1, 1, 6}, 10},
		{"LifeSuper", lookup.Inputs{14}, 0}, {"LifeSuper", lookup.Inputs{16, 2}, 16}, {"LifeSuper", lookup.Inputs{16, 14}, 14},
		{"LifeSuper", lookup.Inputs{18, 22}, 22}, {"LifeSuper", lookup.Inputs{20, 18}, 18}, {"LifeSuper", lookup.Inputs{22, 20}, 20}, {"LifeSuper", lookup.Inputs{24, 1}, 18},
	} {
		if r, _ := mustParse(t, c.rule); r.Lookup().Next(&c.in) != c.want {
			t.Errorf("under %v, %v becomes %d, want %d", r, c.in, r.Lookup().Next(&c.in), c.want)
		}
	}
}

func TestHexagonLetters(t *testing.T) {
	examples := map[string]Arrangement{
		"2o": N | E, "2m": N | SE, "2p": N | S, "3o": NW | N | E, "3m": N | E | S, "3p": N | SE | W,
		"4o": N | E | SE | S, "4m": N | E | SE | W, "4p": N | E | S | W,
	}
	sizes := map[string]int{"2o": 6, "2m": 6, "2p": 3, "3o": 6, "3m": 12, "3p": 2, "4o": 6, "4m": 6, "4p": 3}
	for class, example := range examples {
		r, _ := mustParse(t, "B"+class+"/SH")
		size := 0
		for a := range Arrangement(Arrangements) {
			if a&^Hexagonal == 0 && r.Next(a) {
				size++
			}
		}
		if !r.Next(example) || size != sizes[class] || !r.IsHexagonal() {
			t.Errorf("%s holds %d arrangements, want %d; its example: %v", class, size, sizes[class], r.Next(example))
		}
	}
}

func TestAHexagonalMapWithMarksHasTheOrderOfGenerations(t *testing.T) {
	const data = "MAPFgFoF2gXgH5oF4B+gH5A6Q"
	marked, _ := mustParse(t, data+"History")
	dying, _ := mustParse(t, data+"/3")
	plain, _ := mustParse(t, data)
	if marked.table != dying.table || marked.table == plain.table {
		t.Errorf("%v and %v differ, or are as %v", marked, dying, plain)
	}
}

func TestAWolframRuleFillsTheRowBelow(t *testing.T) {
	r, _ := mustParse(t, "W30")
	for a, want := range map[Arrangement]bool{NW: true, N: true, NE: true, N | NE: true, NW | N: false, NW | NE: false, S | W: false, Centre: true} {
		if r.Next(a) != want {
			t.Errorf("%09b gives %v", a, !want)
		}
	}
}

func TestSumsCountTheCentreOnlyIfAsked(t *testing.T) {
	with, _ := mustParse(t, "R1,C0,M1,S3..4,B3..3,NM")
	without, _ := mustParse(t, "R1,C2,S2-3,B3")
	for sum := range 10 {
		for live := range 2 {
			want := sum == 3 || sum == 4 && live == 1
			if i := 2*sum + live; (with.Sums().Next[i] == 1) != want || (without.Sums().Next[i] == 1) != want {
				t.Errorf("a sum of %d with the centre %d is not as in Life", sum, live)
			}
		}
	}
}
