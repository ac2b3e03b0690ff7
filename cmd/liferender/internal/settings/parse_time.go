package settings

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// clockForm is M:SS or H:MM:SS, as in ffmpeg and on any player.
var clockForm = form(`(?:(\d+):([0-5]?\d)|(\d+)):([0-5]\d(?:[.,]\d+)?)`)

// duration reads 90, 90s, 1.5 minutes, 1 min 30 sec or 1:30.
func duration(s string) (time.Duration, error) {
	text := strings.ToLower(strings.ReplaceAll(plain(s), " ", ""))
	if seconds, ok := fraction(text); ok {
		text = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	} else if clock := clockForm().FindStringSubmatch(text); clock != nil {
		text = "0" + clock[1] + "h" + clock[2] + clock[3] + "m" + strings.Replace(clock[4], ",", ".", 1) + "s"
	}
	d, err := time.ParseDuration(withShortUnits(text))
	if err != nil {
		return 0, fmt.Errorf("%q is not a time such as 1.5s, 300ms, 2 minutes or 1:30", s)
	}
	return d, nil
}

// withShortUnits spells a run of numbers and units as package time does.
func withShortUnits(s string) string {
	var b strings.Builder
	for s != "" {
		rest := strings.TrimLeftFunc(s, func(c rune) bool { return !unicode.IsLetter(c) })
		amount := s[:len(s)-len(rest)]
		s = strings.TrimLeftFunc(rest, unicode.IsLetter)
		if _, ok := decimal(amount); ok {
			amount = strings.Replace(amount, ",", ".", 1)
		}
		b.WriteString(amount + shortUnit(rest[:len(rest)-len(s)]))
	}
	return b.String()
}

func shortUnit(word string) string {
	switch strings.TrimSuffix(word, "s") {
	case "msec", "milli", "millisecond":
		return "ms"
	case "sec", "second":
		return "s"
	case "min", "minute":
		return "m"
	case "hr", "hour":
		return "h"
	}
	return word
}

func positiveDuration(s string) (time.Duration, error) {
	d, err := duration(s)
	if err == nil && d <= 0 {
		err = fmt.Errorf("%v is too short; it must be more than 0", d)
	}
	return d, err
}
