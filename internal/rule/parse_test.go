package rule

import (
	"image"
	"strings"
	"testing"
)

const lifeMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

// spellings lists, under each canonical form, other ways to write it.
var spellings = map[string][]string{
	"B3/S23": {
		"b3s23", "S23/B3", "s23b3", "B3/23", "23/B3", "S23/3", "3/S23", "B33/S32", "23/3", " B3 / S23 ", "B3_S23",
		"Life", "Conway's Life", "23/3/2", "B3aceijknqry/S2-3", lifeMap, lifeMap + "==",
		"B3/S23:T", "B3/S23:P0,0", "B3/S23:T0", "B3/S23:K", "B3/S23:S",
	},
	"B23/S3":                         {"3/23"},
	"B2/S":                           {"B2", "/2", "b2s", "Seeds"},
	"B/S":                            {"/", "bs", "B/SV", "B/SH"},
	"B/S23":                          {"S23", "23/"},
	"B36/S23":                        {"HighLife", "High Life"},
	"B36/S23History":                 {"highlifehistory"},
	"LifeSuper":                      {"B3/S23Super"},
	"LifeHistory:T30,30":             {"b3s23history:T30"},
	"B2a/S":                          {"B2a2", "B22a"},
	"B2-ac/S":                        {"B2-a2-c"},
	"B2o/S2m34H":                     {"b2-mp/s2m3omp4h"},
	"W30":                            {"rule30", "Rule 30", "w030"},
	"WireWorld":                      {"wireworld"},
	"R5,C0,M1,S34..58,B34..45,NM":    {"Bosco", "5,34,45,34,58", "r5b34t45s34t58", "r5,c2,m1,s34..58,b34..45"},
	"R3,C2,S0,7-12,B8,12,N2":         {"r3,c0,s0,7..12,b8,12,n2"},
	"R2,C4,S,B3":                     {"R2,C4,S,B3,NM"},
	"R7,C0,M0,S1..2,B3..4,NN:T14,20": {"R7,C0,M0,S1..2,B3..4,NN:T5,20"},
	"B3/S23:T0,20":                   {"Life:T,20"},
	"B3/S23:T20,18":                  {"Life:T20+,18"},
	"B3678/S34678":                   {"Day & Night", "day-and-night", "DayAndNight"},
	"B368/S245":                      {"Move", "Morley"},
	"B2/S013V":                       {"013/2v", "b2s013v"},
	"B2/S34H":                        {"34/2H"},
	"345/2/4":                        {"B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "b2s345/4", "Star Wars"},
	"/2/3":                           {"Brian's Brain", "Brian’s Brain", "BriansBrain", "B2/S/3"},
	"12/34/3H":                       {"B34/S12/C3H", "g3b34s12h"},
	"B2-a/S12":                       {"B2-a_S12", "B2ceikn/S12", "12/2-A", "b2ce2ikns12"},
	"B3/S2-i34q":                     {"tlife"},
	"24w/2-a3-a4-a/3":                {"B2-a3-a4-a/S24w/C3"},
	"23/3/7":                         {lifeMap + "/7", lifeMap + "==/7"},
	"B0123478/S01234678":             {"01234678/0123478"},
	"B3/S23:T30,30":                  {"Life:T30", "b3s23 : t30, 30", "B3/S23:T30+30,30"},
	"B3/S23:P30,0":                   nil,
	"B3/S23:T30+5,20":                {"B3/S23:T30+35,20"},
	"B3/S23:T30,20-2":                nil,
	"B3/S23:K30,20*":                 {"B3/S23:K30,20"},
	"B3/S23:K30*+1,20":               {"B3/S23:K30*-3,20"},
	"B3/S23:K31*,20":                 {"B3/S23:K31*+1,20"},
	"B3/S23:C30,20":                  nil,
	"B3/S23:S30":                     {"B3/S23:s30,30"},
}

func mustParse(tb testing.TB, text string) (Rule, Board) {
	tb.Helper()
	r, b, err := Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return r, b
}

func TestSpellingsOfARuleAreEqual(t *testing.T) {
	for canonical, others := range spellings {
		wantRule, wantBoard := mustParse(t, canonical)
		for _, text := range append(others, canonical) {
			r, b := mustParse(t, text)
			if got := r.String() + b.String(); got != canonical || r != wantRule || b != wantBoard {
				t.Errorf("%q reads as %q, want %q", text, got, canonical)
			}
		}
	}
	if r, b := mustParse(t, "B3/S23"); r != Life || b != (Board{}) {
		t.Errorf("B3/S23 is %#v on %#v, want the zero values", r, b)
	}
}

func TestBoardFields(t *testing.T) {
	for suffix, want := range map[string]Board{
		":P30,0":     {Width: 30},
		":T30,20-2":  {Edge: Torus, Width: 30, Height: 20, Shift: image.Pt(0, -2)},
		":K30*+5,20": {Edge: Klein, Width: 30, Height: 20, Shift: image.Pt(1, 0), TwistTop: true},
		":K30,20+1":  {Edge: Klein, Width: 30, Height: 20, Shift: image.Pt(0, 1)},
		":C30,20":    {Edge: Cross, Width: 30, Height: 20},
		":S30":       {Edge: Sphere, Width: 30, Height: 30},
	} {
		if _, got := mustParse(t, "Life"+suffix); got != want {
			t.Errorf("%s is %#v, want %#v", suffix, got, want)
		}
	}
}

var refusals = map[string]string{
	"":                           "empty",
	"23":                         "as in B3/S23",
	"B3/B3":                      "as in B3/S23",
	"B3/S23/4/5":                 "as in B3/S23",
	"B39/S23":                    "9 is not a neighbour count",
	"B5/S2V":                     "5 is not a neighbour count",
	"B7/S2H":                     "7 is not a neighbour count",
	"B2z/S23":                    "'z' is not valid after 2",
	"B2a/S2V":                    "takes no letters",
	"B3/S8a":                     "takes no letters",
	"23/3/1":                     "from 2 to 256",
	"23/3/257":                   "from 2 to 256",
	"23/03/4":                    "cannot have B0",
	"345/2/4History":             "no History",
	lifeMap[:80]:                 "copied whole",
	"MAP?????A":                  "only letters",
	"M0,2,8,3,1,5,6,7,4,9,10,11": "Margolus",
	"B456/S34L":                  "triangular",
	"B3/S23|B36/S23":             "alternating",
	"B3/S23Investigator":         "Investigator",
	"W31":                        "even number",
	"R501,C0,M1,S1..2,B1..2,NM":  "from 1 to 500",
	"R1,C0,M0,S1..9,B1..2,NM":    "more than the 8 cells",
	"R2,C2,S6-9,B7-8,NG":         "NG is not supported",
	"R2,C2,S6-9":                 "write Larger than Life as",
	"R2,C2,S6-9,B0:T0,9":         "needs a board",
	"Bosco:K50*,50":              "only boards",
	"BoscoHistory":               "has a History or Super form",
	"B03/S23Super":               "B0 has no History",
	"JvN29":                      "built-in von Neumann",
	"Banks-I":                    "unknown rule",
	"HihgLife":                   `did you mean "highlife"?`,
	"Life:X30":                   "as in :T30,20",
	"Life:T30x20":                "as in :T30,20",
	"Life:T3000000000,2":         "at most",
	"Life:K30,0":                 "size of 0",
	"Life:T30+1,0":               "size of 0",
	"Life:S30,20":                "one size",
	"Life:T30*,20":               "twist",
	"Life:K30*,20*":              "twist",
	"Life:T30+1,20+1":            "shift",
	"Life:P30+1,20":              "shift",
	"Life:K30*,20+1":             "twisted size",
	strings.Repeat("3", 2000):    "too long",
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range refusals {
		if _, _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.40q) gives %v, want an error with %q", text, err, want)
		}
	}
}

func TestNamedRulesAreCanonical(t *testing.T) {
	for _, n := range Named() {
		if r, _ := mustParse(t, n.Name); r.String() != n.Rule {
			t.Errorf("%s is %v, but is listed as %s", n.Name, r, n.Rule)
		}
	}
}

func TestAnnotatedStates(t *testing.T) {
	for text, want := range map[string]int{"Life": 0, "LifeHistory": 7, "B36/S23 super:T9,9": 26, "History": 0} {
		if got := AnnotatedStates(text); got != want {
			t.Errorf("AnnotatedStates(%q) = %d, want %d", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for canonical, others := range spellings {
		for _, text := range append(others, canonical) {
			f.Add(text)
		}
	}
	for text := range refusals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, b, err := Parse(text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\r\n\x1b") {
				t.Fatalf("the error is not one plain line: %q", err)
			}
			return
		}
		if again, board := mustParse(t, r.String()+b.String()); again != r || board != b {
			t.Fatalf("%q is written %v%v, which reads as %v%v", text, r, b, again, board)
		}
	})
}
