package settings

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/liferender/liferender/internal/rule"
)

// These parse the form of a value, and refuse a 0 that the library would take to
// mean "not set". Its limits are the library's to check.

// to returns a setter that parses a value into a place.
func to[T any](place func(*Request) *T, parse func(string) (T, error)) setter {
	return func(r *Request, value string) (err error) {
		*place(r), err = parse(value)
		return err
	}
}

func optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(s string) (*T, error) {
		v, err := parse(s)
		return &v, err
	}
}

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
	return s, err
}

func truth(s string) (bool, error) {
	v, err := strconv.ParseBool(s)
	if err != nil {
		return false, fmt.Errorf("%q is neither true nor false", s)
	}
	return v, nil
}

// integer reads decimal alone, so that 010 is ten.
func integer[T int | int64](s string) (T, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(s), 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is far too large", s)
	case err != nil:
		return 0, fmt.Errorf("%q is not a whole number", s)
	}
	return T(n), nil
}

func positive(s string) (int, error) {
	n, err := integer[int](s)
	if err == nil && n < 1 {
		err = fmt.Errorf("%d is too few; the least is 1", n)
	}
	return n, err
}

func unsigned(s string) (uint64, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(s), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number from 0 to %d", s, uint64(math.MaxUint64))
	}
	return n, nil
}

func port(s string) (uint16, error) {
	n, err := strconv.ParseUint(s, 10, 16)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number from 0 to 65535", s)
	}
	return uint16(n), nil
}

func number(s string) (float64, error) {
	f, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, fmt.Errorf("%q is not a number such as 0.5", s)
	}
	return f, nil
}

func positiveNumber(s string) (float64, error) {
	f, err := number(s)
	if err == nil && f <= 0 {
		err = fmt.Errorf("%v is too little; it must be more than 0", f)
	}
	return f, err
}

func duration(s string) (time.Duration, error) {
	text := strings.ReplaceAll(s, " ", "")
	if seconds, err := number(text); err == nil {
		text = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a time such as 1.5s, 300ms or 2m", s)
	}
	return d, nil
}

func positiveDuration(s string) (time.Duration, error) {
	d, err := duration(s)
	if err == nil && d <= 0 {
		err = fmt.Errorf("%v is too short; it must be more than 0", d)
	}
	return d, err
}

// pair reads two whole numbers with a separator between them.
func pair(s, separator string) (image.Point, bool) {
	a, b, _ := strings.Cut(s, separator)
	x, errX := integer[int](a)
	y, errY := integer[int](b)
	return image.Pt(x, y), cmp.Or(errX, errY) == nil
}

func size(s string) (image.Point, error) {
	p, ok := pair(strings.NewReplacer("X", "x", "×", "x").Replace(s), "x")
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
