package palette

import (
	"errors"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
)

// Parse returns the palette with one of the [Names], in any case, or the one
// that [New] makes of a list such as "white, #fc0, rgb(200, 30, 60)". The list
// has one or more colours as [ParseColor] reads them, with commas between.
func Parse(s string) (Palette, error) {
	name := strings.ToLower(strings.TrimSpace(s))
	if i := slices.Index(Names(), name); i >= 0 {
		d := swatches[i].design()
		return Palette{design: d, overridden: d.anyPage}, nil
	}
	if name == "" {
		return Palette{}, fault.Input.Errorf("", "the palette is empty; give a name such as %s, or colours such as gold,crimson", swatches[0].name)
	}
	items := splitList(s)
	stops := make([]color.Color, len(items))
	for i, item := range items {
		c, err := ParseColor(item)
		if err != nil && len(items) == 1 && isWord(name) {
			return Palette{}, unknownPalette(name)
		}
		if err != nil && isTriple(name) {
			return Palette{}, fault.Input.Errorf("", "%.40q is a list of three colours; for one, write rgb(%.40s)", name, name)
		}
		if err != nil {
			return Palette{}, err
		}
		stops[i] = c
	}
	return New(stops...)
}

func unknownPalette(name string) error {
	fallback := "use colours such as gold,crimson or one of " + strings.Join(Names(), ", ")
	return fault.Input.Errorf("", "unknown palette %.24q; %s", name, suggest.Hint(name, append(Names(), colornames.Names...), fallback))
}

// splitList cuts s at the commas outside brackets. A last comma is forgiven.
func splitList(s string) []string {
	var items []string
	start, inside := 0, false
	for i, r := range s {
		switch {
		case r == '(' || r == ')':
			inside = r == '('
		case r == ',' && !inside:
			items, start = append(items, s[start:i]), i+1
		}
	}
	if strings.TrimSpace(s[start:]) == "" {
		return items
	}
	return append(items, s[start:])
}

// isWord reports whether s looks like an attempt at a name.
func isWord(s string) bool {
	return strings.IndexFunc(s, unicode.IsLetter) == 0 && !strings.ContainsAny(s, "#( ") && !isHex(s)
}

func isHex(s string) bool { return strings.Trim(s, "0123456789abcdef") == "" }

// isTriple reports whether s is three numbers with commas between.
func isTriple(s string) bool {
	return strings.Count(s, ",") == 2 && strings.Trim(s, "0123456789, ") == ""
}

const colorForms = "use a CSS name, #rrggbb, rgb(255, 128, 0) or hsl(30, 100%, 50%)"

// ParseColor reads a colour in any of these forms, in any case:
//
//	tomato               a CSS name
//	#f63  #ff6633        hexadecimal, also without the # or with 0x
//	rgb(255, 102, 51)    from 0 to 255, or percentages
//	rgb(255 102 51)
//	255, 102, 51         the same, though not in a list
//	hsl(15, 100%, 60%)   a hue in degrees, or with deg, grad, rad or turn
//	transparent  none    the zero colour
//
// The result is opaque or transparent. The CSS forms with an alpha, such as
// #ff6633ff and rgba(255, 102, 51, 1), are read if it is full or zero.
func ParseColor(s string) (color.NRGBA, error) {
	s = strings.TrimSpace(s)
	if s == "" {
		return color.NRGBA{}, fault.Input.Errorf("", "a colour is empty; %s", colorForms)
	}
	c, err := readColor(strings.ToLower(s))
	switch {
	case err != nil:
		return color.NRGBA{}, fault.Input.Errorf("", "colour %.40q %v", s, err)
	case c.A == 0:
		return color.NRGBA{}, nil
	case c.A != 0xff:
		return color.NRGBA{}, fault.Input.Errorf("", "colour %.40q is partly transparent; leave out its alpha", s)
	}
	return c, nil
}

// readColor reads a lower-case colour. Its errors complete a sentence that
// starts with the colour.
func readColor(s string) (color.NRGBA, error) {
	if c, ok := cssColor(strings.ReplaceAll(s, " ", "")); ok {
		return c, nil
	}
	switch {
	case strings.HasPrefix(s, "rgb"):
		return readRGB(s)
	case strings.HasPrefix(s, "hsl"):
		return readHSL(s)
	case isTriple(s):
		return readRGB("rgb(" + s + ")")
	}
	if digits := strings.TrimPrefix(strings.TrimPrefix(s, "#"), "0x"); digits != s || isHex(s) {
		return readHex(digits)
	}
	return color.NRGBA{}, errors.New("is unknown; " + suggest.Hint(s, colornames.Names, colorForms))
}

func cssColor(name string) (color.NRGBA, bool) {
	switch name {
	case "transparent", "none":
		return color.NRGBA{}, true
	case "rebeccapurple": // newer than the SVG list in colornames
		return fromRGB(0x663399), true
	}
	c, ok := colornames.Map[name]
	return color.NRGBA(c), ok
}

func readHex(digits string) (color.NRGBA, error) {
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, d := range []byte(digits) {
			doubled = append(doubled, d, d)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	rgba, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return color.NRGBA{}, errors.New("needs 3 or 6 hexadecimal digits, as in #f80 or #ff8800")
	}
	c := fromRGB(uint32(rgba >> 8))
	c.A = uint8(rgba)
	return c, nil
}

// arguments returns the three or four of a function such as rgb(...), or of
// rgba(...), which CSS treats alike. With three, it adds a full alpha.
func arguments(s, name string) ([]string, bool) {
	function, rest, _ := strings.Cut(s, "(")
	rest, closed := strings.CutSuffix(rest, ")")
	args := strings.FieldsFunc(rest, func(r rune) bool { return r == ',' || r == '/' || unicode.IsSpace(r) })
	if len(args) == 3 {
		args = append(args, "1")
	}
	return args, closed && len(args) == 4 && strings.TrimSuffix(strings.TrimSpace(function), "a") == name
}

// levels reads each of args as a part of its range, or as a percentage, and
// scales it to run up to top.
func levels(args []string, top float64, ranges ...float64) ([]float64, bool) {
	for i, arg := range args {
		number, percent := strings.CutSuffix(arg, "%")
		if percent {
			ranges[i] = 100
		}
		v, err := strconv.ParseFloat(number, 64)
		if err != nil || math.IsNaN(v) || v < 0 || v > ranges[i] {
			return nil, false
		}
		ranges[i] = v * top / ranges[i]
	}
	return ranges, true
}

func rounded(level float64) uint8 { return uint8(math.Round(level)) }

func readRGB(s string) (color.NRGBA, error) {
	if args, ok := arguments(s, "rgb"); ok {
		if v, ok := levels(args, 255, 255, 255, 255, 1); ok {
			return color.NRGBA{rounded(v[0]), rounded(v[1]), rounded(v[2]), rounded(v[3])}, nil
		}
	}
	return color.NRGBA{}, errors.New("needs three numbers from 0 to 255, as in rgb(255, 128, 0)")
}

func readHSL(s string) (color.NRGBA, error) {
	if args, ok := arguments(s, "hsl"); ok {
		hue, isHue := degrees(args[0])
		if v, ok := levels(args[1:], 1, 100, 100, 1); ok && isHue {
			r, g, b := colorful.Hsl(hue, v[0], v[1]).Clamped().RGB255()
			return color.NRGBA{r, g, b, rounded(255 * v[2])}, nil
		}
	}
	return color.NRGBA{}, errors.New("needs a hue and two percentages, as in hsl(30, 100%, 50%)")
}

// degrees reads a CSS angle, and brings it within one turn.
func degrees(s string) (float64, bool) {
	number := strings.TrimRight(s, "adegnrtu°")
	turn, known := map[string]float64{"": 360, "deg": 360, "°": 360, "grad": 400, "rad": 2 * math.Pi, "turn": 1}[s[len(number):]]
	v, err := strconv.ParseFloat(number, 64)
	v = math.Mod(math.Mod(v, turn)+turn, turn) * 360 / turn
	return v, known && err == nil && !math.IsNaN(v)
}
