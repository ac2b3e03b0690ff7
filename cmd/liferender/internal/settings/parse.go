package settings

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/source/rulefile"
)

// These parse the form of a value, and refuse a 0 that the library would take to
// mean "not set". Its limits are the library's to check. Numbers and times have
// files of their own.

func optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(s string) (*T, error) {
		v, err := parse(s)
		return &v, err
	}
}

func verbatim(s string) (string, error) { return s, nil }

func nonEmpty(s string) (string, error) {
	if s == "" {
		return "", errors.New("the value is empty")
	}
	return s, nil
}

// lines turns \n into a line break, and \\n into a plain \n.
func lines(s string) (string, error) {
	return strings.NewReplacer(`\\n`, `\n`, `\n`, "\n", "\r\n", "\n").Replace(s), nil
}

func message(s string) (string, error) {
	if strings.TrimSpace(s) == "" {
		return "", errors.New("there is nothing to write")
	}
	return lines(s)
}

func ruleText(s string) (string, error) {
	_, _, err := rule.Parse(s)
	// Whether there is a file for it shows once all the folders are known.
	if _, _, isPath := rulefile.CutPath(s); isPath || rulefile.MayName(s) && !strings.Contains(s, "/") {
		return s, nil
	}
	return s, err
}

func truth(s string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "true", "t", "1", "yes", "on":
		return true, nil
	case "false", "f", "0", "no", "off":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", s)
}

// pair reads two whole numbers with a separator between them.
func pair(s, separator string) (image.Point, bool) {
	a, b, _ := strings.Cut(s, separator)
	x, errX := integer[int](a)
	y, errY := integer[int](b)
	// In 1,200,300 there is no telling which comma marks thousands.
	return image.Pt(x, y), cmp.Or(errX, errY) == nil && !strings.Contains(b, separator)
}

func size(s string) (image.Point, error) {
	p, ok := pair(strings.NewReplacer("X", "x", "×", "x", "*", "x", "by", "x").Replace(s), "x")
	if !ok || p.X < 1 || p.Y < 1 {
		return p, fmt.Errorf("%q is not a size such as 640x360, with both sides at least 1", s)
	}
	return p, nil
}

func point(s string) (image.Point, error) {
	p, ok := pair(s, ",")
	if !ok {
		return p, fmt.Errorf("%q is not a position such as 9,2", s)
	}
	return p, nil
}

func rectangle(s string) (image.Rectangle, error) {
	cut := strings.LastIndex(s, ",")
	at, errAt := point(s[:max(cut, 0)])
	extent, errSize := size(s[cut+1:])
	if errAt != nil || errSize != nil {
		return image.Rectangle{}, fmt.Errorf("%q is not a top left cell and a size, such as -20,-10,80x45", s)
	}
	return image.Rectangle{Min: at, Max: at.Add(extent)}, nil
}

// A Part is slice K of N. The zero value is the whole.
type Part struct{ K, N int }

func part(s string) (Part, error) {
	p, ok := pair(s, "/")
	if !ok || p.X < 1 || p.X > p.Y {
		return Part{}, fmt.Errorf("%q is not a slice such as 2/4, with K from 1 to N", s)
	}
	return Part{p.X, p.Y}, nil
}

const lifeSound = "life"

func isLife(value string) bool { return strings.EqualFold(value, lifeSound) }

func sound(value string) (frames.Sound, error) {
	switch {
	case isLife(value):
		return frames.LifeSound(), nil
	case value == "" || value == "-" || strings.Contains(value, "://"):
		return frames.Sound{}, errors.New("must be life, or the name of a file on this machine")
	}
	return frames.SoundFile(value), nil
}
