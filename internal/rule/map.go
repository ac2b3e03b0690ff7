package rule

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
)

const mapPrefix = "MAP"

// The lengths of MAP data for each neighbourhood, in base64 digits.
const (
	mooreDigits      = 86
	hexagonalDigits  = 22
	vonNeumannDigits = 6
)

// parseMap reads what follows "MAP": a bit for each arrangement, and perhaps a
// number of states. A slash is also a base64 digit, so length tells them apart.
func parseMap(text string, annotated bool) (Rule, error) {
	data, states := strings.TrimSuffix(text, "=="), 2
	generations := mapOrder(len(data), false) == nil
	if slash := strings.LastIndexByte(text, '/'); generations && slash >= 0 {
		data = strings.TrimSuffix(text[:slash], "==")
		if mapOrder(len(data), true) != nil {
			var err error
			if states, err = parseStates(text[slash+1:]); err != nil {
				return Rule{}, err
			}
		}
	}
	order := mapOrder(len(data), generations || annotated)
	if order == nil {
		return Rule{}, fmt.Errorf("MAP takes %d, %d or %d characters; check that it was copied whole",
			mooreDigits, hexagonalDigits, vonNeumannDigits)
	}
	table, err := base64.RawStdEncoding.DecodeString(data)
	if err != nil {
		return Rule{}, errors.New("MAP takes only letters, digits, + and /")
	}
	return build(states, func(a Arrangement) bool {
		i := a.gather(order...)
		return table[i/8]<<(i%8)&0x80 != 0
	}), nil
}

// mapOrder returns the cells that index MAP data of the given length, highest
// bit first, or nil if no MAP has that length.
func mapOrder(digits int, manyStates bool) []Arrangement {
	switch {
	case digits == mooreDigits:
		return []Arrangement{NW, N, NE, W, Centre, E, SW, S, SE}
	case digits == vonNeumannDigits:
		return []Arrangement{N, W, Centre, E, S}
	case digits == hexagonalDigits && manyStates:
		return []Arrangement{NW, N, W, Centre, E, S, SE}
	case digits == hexagonalDigits:
		// Golly's two-state engines take the rows bottom first.
		return []Arrangement{S, SE, W, Centre, E, NW, N}
	}
	return nil
}

// spellMap always writes the long form, which every program reads alike.
func (r Rule) spellMap() string {
	var table [Arrangements / 8]byte
	for a := range Arrangement(Arrangements) {
		if r.Next(a) {
			table[a/8] |= 0x80 >> (a % 8)
		}
	}
	name := mapPrefix + base64.RawStdEncoding.EncodeToString(table[:])
	if r.States() > 2 {
		return fmt.Sprintf("%s/%d", name, r.States())
	}
	return name
}
