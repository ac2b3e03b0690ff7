package rule

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/liferender/liferender/internal/base/suggest"
)

// A Name is a rule that is commonly known by a name.
type Name struct {
	Name        string // as [Parse] takes it, with nothing that needs quoting
	Rule        string // as [Rule.String] writes it
	Description string
}

// Named returns the rules that [Parse] knows by name.
func Named() []Name { return slices.Clone(named) }

var named = []Name{
	{"life", "B3/S23", "Conway's Game of Life, the default"},
	{"highlife", "B36/S23", "Much like Life, with a small pattern that copies itself"},
	{"day-and-night", "B3678/S34678", "Live and dead regions behave alike; best from a dense soup"},
	{"seeds", "B2/S", "No cell survives, yet almost anything explodes"},
	{"2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them"},
	{"34-life", "B34/S34", "Small oscillators and ships; larger soups boil for ever"},
	{"amoeba", "B357/S1358", "Seething patches that are balanced between growth and decay"},
	{"anneal", "B4678/S35678", "A dense soup separates into smooth blobs"},
	{"assimilation", "B345/S4567", "Grows into stable, nearly solid diamonds"},
	{"coagulations", "B378/S235678", "A churning front that leaves clots behind"},
	{"coral", "B3/S45678", "Slow growth with a coral-like texture"},
	{"diamoeba", "B35678/S5678", "Solid diamonds with restless edges"},
	{"dotlife", "B3/S023", "Life in which a lone cell survives"},
	{"drylife", "B37/S23", "Like Life, but large soups keep growing"},
	{"gnarl", "B1/S1", "A single cell grows into a knotted square"},
	{"honeylife", "B38/S238", "Like Life, with more honey farms"},
	{"leaplife", "B2n3/S23-q", "Like Life, with a small ship that moves like a knight"},
	{"life-without-death", "B3/S012345678", "Cells never die; blots of ink send out ladders"},
	{"long-life", "B345/S5", "Oscillators with very long periods"},
	{"maze", "B3/S12345", "Grows into a maze"},
	{"mazectric", "B3/S1234", "A maze with longer, straighter corridors"},
	{"morley", "B368/S245", "Settles quickly, and has slow spaceships; also called move"},
	{"pedestrian-life", "B38/S23", "Like Life, with ships that travel at odd angles"},
	{"replicator", "B1357/S1357", "Every pattern turns into copies of itself"},
	{"serviettes", "B234/S", "Small symmetric seeds grow into lace; also called persian-rug"},
	{"stains", "B3678/S235678", "Spreads a little and dries into stains"},
	{"tlife", "B3/S2-i34q", "Like Life, but the T-tetromino is a spaceship"},
	{"vote", "B5678/S45678", "Each cell joins the majority around it"},
	{"walled-cities", "B45678/S2345", "Busy interiors inside stable walls"},
	{"brians-brain", "/2/3", "Three states; swarms of ships at the speed of light"},
	{"star-wars", "345/2/4", "Four states; ships stream from solid structures"},
	{"fireworks", "2/13/21", "21 states; bursts with long fading tails"},
	{"frogs", "12/34/3", "Three states; small hopping ships"},
	{"spirals", "2/234/5", "Five states; a soup turns into spiral waves"},
	{"snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "Still lifes like snowflakes, which turn and split gliders"},
	{"just-friends", "B2-a/S12", "Cells are born of two that do not touch; many small ships"},
	{"hexlife", "B3o/S234mp6H", "On hexagons; a soup settles much as in Life"},
	{"hex-snowflake", "B1/S0123456H", "On hexagons; one cell grows into Packard's snowflake"},
	{"bosco", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life; hollow bugs crawl out of a soup; also called bugs"},
	{"majority", "R4,C0,M1,S41..81,B41..81,NM", "Larger than Life; a soup of density 0.5 melts into smooth blobs"},
	{"waffle", "R7,C0,M1,S100..200,B75..170,NM", "Larger than Life; a dense patch grows into a waffle"},
	{"globe", "R8,C0,M0,S163..223,B74..252,NM", "Larger than Life; a dense patch grows into a banded globe"},
	{"wireworld", "WireWorld", "Four states; electrons run along wires"},
	{"langtons-ant", "Langtons-Ant", "An ant turns by the colour of its cell, and flips it"},
}

// aliases gives other names of the rules above.
var aliases = [][2]string{
	{"conway", "life"}, {"conways-life", "life"}, {"game-of-life", "life"}, {"conways-game-of-life", "life"},
	{"day-night", "day-and-night"}, {"move", "morley"}, {"persian-rug", "serviettes"},
	{"bugs", "bosco"}, {"boscos-rule", "bosco"}, {"inkspot", "life-without-death"}, {"flakes", "life-without-death"},
}

// lookUp returns the spelling of the rule with the given name.
func lookUp(name string) (string, bool) {
	key := nameKey(name)
	for _, alias := range aliases {
		if nameKey(alias[0]) == key {
			key = nameKey(alias[1])
		}
	}
	for _, n := range named {
		if nameKey(n.Name) == key {
			return n.Rule, true
		}
	}
	return "", false
}

// nameKey drops what varies between spellings of a name: case and punctuation.
func nameKey(name string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune("-_'’&", c) {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

// An UnknownError is for a name that is not built in. It may be that of a rule file.
type UnknownError struct{ Name string }

func (e *UnknownError) Error() string { return "unknown rule; " + e.Hint() }

// Hint suggests a rule that is built in.
func (e *UnknownError) Hint() string {
	names := make([]string, len(named))
	for i, n := range named {
		names[i] = n.Name
	}
	return suggest.Hint(e.Name, names, `write one such as B3/S23, or a name from "liferender list rules"`)
}

// foreignFamilies recognises, in lower case, the notations that we cannot run.
var foreignFamilies = []struct{ name, shape string }{
	{"alternating", `\|`},
	{"Investigator", `investigator$`},
	{"Golly's built-in von Neumann", `^(jvn29|nobili32|hutton32)$`},
	{"Margolus", `^m(s,d)?\d+[,;]`},
	{"triangular", `^[bs\d/xyz]+/[bs\d/xyz]*l[eviob]?$`},
	{"tripod", `\dht$`},
}

// foreignFamily names the family of a rule that did not parse, or returns "".
func foreignFamily(text string) string {
	for _, family := range foreignFamilies {
		if regexp.MustCompile(family.shape).MatchString(text) {
			return family.name
		}
	}
	return ""
}
