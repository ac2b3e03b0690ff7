package settings

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// form returns a pattern for the whole of a value, compiled when first needed.
func form(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
}

var (
	// A lone point may be a decimal one, so it takes two to mark thousands.
	thousandsForm = form(`[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[ _'’]\d{3})+|(?:\.\d{3}){2,})|[1-9]\d?(?:,\d\d)+,\d{3}`)
	doubtfulForm  = form(`[+-]?[1-9]\d{0,2}([.,])\d{3}`)
	// The bounds keep an absurd exponent from taking any time.
	powerForm  = form(`(\d{1,20})(?:\^|\*\*)(\d{1,3})`)
	scaledForm = form(`(\d{1,40}(?:\.\d{1,40})?(?:[eE][+-]?\d{1,3})?) ?(|k|K|M|thousand|million|billion|trillion)`)
)

// plain undoes what a word processor or a web page does to a number.
func plain(s string) string {
	return strings.NewReplacer("−", "-", "\u00a0", " ", "\u2009", " ", "\u202f", " ").Replace(strings.TrimSpace(s))
}

// ungrouped takes the marks between thousands out of a number that has them.
func ungrouped(s string) string {
	if !thousandsForm().MatchString(s) {
		return s
	}
	return strings.NewReplacer(",", "", ".", "", " ", "", "_", "", "'", "", "’", "").Replace(s)
}

// bigInteger reads a whole number exactly: 1000000, 1,000,000, 1e6, 10^6
// or 1M. It is decimal, so 010 is ten.
func bigInteger(s string) (*big.Int, error) {
	text := plain(s)
	if doubt := doubtfulForm().FindStringSubmatch(text); doubt != nil && doubt[1] == "." {
		return nil, fmt.Errorf("the point in %s may mark thousands or a fraction; write a whole number without it", text)
	}
	text, negative := strings.CutPrefix(text, "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	n, ok := natural(ungrouped(text))
	if !ok {
		return nil, fmt.Errorf("%.60q is not a whole number such as 250, 10,000 or 1e6", s)
	}
	if negative {
		n.Neg(n)
	}
	return n, nil
}

func natural(s string) (*big.Int, bool) {
	if strings.Trim(s, "0123456789") == "" {
		digits := strings.TrimLeft(s, "0")
		n, _ := new(big.Int).SetString("0"+digits[:min(len(digits), 40)], 10) // which is too large already
		return n, s != ""
	}
	if parts := powerForm().FindStringSubmatch(s); parts != nil {
		base, _ := natural(parts[1])
		exponent, _ := natural(parts[2])
		return base.Exp(base, exponent, nil), true
	}
	parts := scaledForm().FindStringSubmatch(s)
	if parts == nil {
		return nil, false
	}
	unit := map[string]int64{"": 1, "k": 1e3, "K": 1e3, "thousand": 1e3, "M": 1e6, "million": 1e6, "billion": 1e9, "trillion": 1e12}[parts[2]]
	n, _ := new(big.Rat).SetString(parts[1])
	n.Mul(n, big.NewRat(unit, 1))
	return n.Num(), n.IsInt()
}

func integer[T int | int64](s string) (T, error) {
	n, err := bigInteger(s)
	if err != nil {
		return 0, err
	}
	if !n.IsInt64() || int64(T(n.Int64())) != n.Int64() {
		return 0, fmt.Errorf("%.60s is far too large", s)
	}
	return T(n.Int64()), nil
}

func positive(s string) (int, error) {
	n, err := integer[int](s)
	if err == nil && n < 1 {
		err = fmt.Errorf("%d is too few; the least is 1", n)
	}
	return n, err
}

func unsigned(s string) (uint64, error) {
	n, err := bigInteger(s)
	if err != nil || !n.IsUint64() {
		return 0, fmt.Errorf("%q is not a whole number from 0 to %d", s, uint64(math.MaxUint64))
	}
	return n.Uint64(), nil
}

func port(s string) (uint16, error) {
	n, err := unsigned(s)
	if err != nil || n > math.MaxUint16 {
		return 0, fmt.Errorf("%q is not a number from 0 to 65535", s)
	}
	return uint16(n), nil
}

// pixels lets a number of pixels have its unit.
func pixels[T any](parse func(string) (T, error)) func(string) (T, error) {
	return func(s string) (T, error) { return parse(withoutUnit(s, "px")) }
}

func withoutUnit(s, unit string) string {
	s = strings.TrimSpace(s)
	if cut := len(s) - len(unit); cut > 0 && strings.EqualFold(s[cut:], unit) {
		return s[:cut]
	}
	return s
}

// decimal reads a number with a decimal point or comma. 1,500 could be either.
func decimal(s string) (float64, bool) {
	if s = plain(s); !doubtfulForm().MatchString(s) {
		s = strings.Replace(s, ",", ".", 1)
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
}

// fraction reads a decimal, or one over another.
func fraction(s string) (float64, bool) {
	above, below, divided := strings.Cut(s, "/")
	f, ok := decimal(above)
	if !divided {
		return f, ok
	}
	divisor, isNumber := decimal(below)
	return f / divisor, ok && isNumber && divisor > 0 && !math.IsInf(f/divisor, 0)
}

// number reads a fraction or a percentage.
func number(s string) (float64, error) {
	text, percent := strings.CutSuffix(strings.TrimSpace(s), "%")
	f, ok := fraction(text)
	if !ok {
		return 0, fmt.Errorf("%q is not a number such as 0.5, 1/2 or 50%%", s)
	}
	if percent {
		f /= 100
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

func frameRate(s string) (float64, error) {
	f, ok := fraction(withoutUnit(s, "fps"))
	if !ok || f <= 0 {
		return 0, fmt.Errorf("%q is not a rate above 0, such as 25, 29.97 or 30000/1001", s)
	}
	return f, nil
}

// sizeForm is a number, the letter of its unit, and the i that makes that binary.
var sizeForm = form(`(?i)(.*?) *(?:([kmgt])(i?))?b?`)

// byteCount reads a size. K, M and G, with or without B, count in thousands, which is
// the safe reading of an upload limit. KiB, MiB and GiB count in 1,024s.
func byteCount(s string) (int64, error) {
	if parts := sizeForm().FindStringSubmatch(plain(s)); parts != nil {
		figure, letter, base := parts[1], strings.ToLower(parts[2]), 1000.0
		if parts[3] != "" {
			base = 1024
		}
		// 1,500 bytes is clear, but not 1,500 MB.
		if letter == "" || !doubtfulForm().MatchString(figure) {
			figure = ungrouped(figure)
		}
		n, ok := decimal(figure)
		if n *= math.Pow(base, float64(strings.Index(" kmgt", letter))); ok && n >= 1 && n <= 1<<60 {
			return int64(n), nil
		}
	}
	return 0, fmt.Errorf("%q is not a size such as 8MB, 500KB or 256KiB", s)
}
