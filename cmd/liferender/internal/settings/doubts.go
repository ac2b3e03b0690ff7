package settings

import (
	"fmt"
	"slices"
	"strings"
)

var (
	// Each of these is a level from 100 to 255, and three hexadecimal digits too.
	levelsForm = form(`(?:(?:1\d\d|2[0-4]\d|25[0-5]),){2}(?:1\d\d|2[0-4]\d|25[0-5])`)
	// Nobody pauses for a hundred seconds, but many do for as many milliseconds.
	longPauseForm = form(`[1-9]\d\d+`)
)

// overruled is the key under which Values lists the flags that were given two values.
const overruled = "(overruled)"

// Doubts returns a note for each value that was probably meant otherwise.
func (v Values) Doubts() (notes []string) {
	if list := strings.ReplaceAll(v.Get("palette"), " ", ""); strings.Count(list, ",") == 2 && levelsForm().MatchString(list) {
		notes = append(notes, fmt.Sprintf("--palette %s is three dark colours, #%s; for one colour, write rgb(%[1]s)", list, strings.ReplaceAll(list, ",", ", #")))
	}
	for _, name := range []string{"hold", "hold-end", "ramp"} {
		if value := v.Get(name); value != "" && longPauseForm().MatchString(value) {
			notes = append(notes, fmt.Sprintf("--%s %s is in seconds; for milliseconds, write %[2]sms", name, value))
		}
	}
	for _, s := range All() {
		if !slices.Contains(v[overruled], s.Name) {
			continue
		}
		note := fmt.Sprintf("--%s is given twice, and only the last counts", s.Name)
		if s.Name == "start" {
			note += "; --strip shows several generations in one still"
		} else if s.suitsPanel() && !v.isCard() {
			note += fmt.Sprintf("; to compare them, give each in a --panel '--%s ...'", s.Name)
		}
		notes = append(notes, note)
	}
	return notes
}
