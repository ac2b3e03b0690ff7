package svg

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/palette"
)

// parseColor takes off any alpha, which palette has no use for, and has it read the rest.
func parseColor(s string) (color.NRGBA, bool) {
	s, alpha := strings.ToLower(s), 1.0
	// A colour for print follows the one for screens: #c03 icc-color(...).
	if all := words(s); len(all) == 2 && strings.HasSuffix(all[1], ")") && all[1][0] != '(' {
		s = all[0]
	}
	if name, args := cutCall(s); name == "light-dark" {
		s = append(words(args), "")[0]
	}
	if digits := len(s) - 1; strings.HasPrefix(s, "#") && (digits == 4 || digits == 8) {
		n, err := strconv.ParseUint(s[len(s)-digits/4:], 16, 8)
		if err != nil {
			return color.NRGBA{}, false
		}
		s, alpha = s[:len(s)-digits/4], float64(n)/float64(int(1)<<digits-1)
	} else if strings.Contains(s, "/") || strings.Count(s, ",") == 3 {
		cut := strings.LastIndexAny(s, ",/")
		n, unit, ok := cutNumber(s[cut+1:])
		if !ok {
			return color.NRGBA{}, false
		}
		if s, alpha = s[:cut]+")", n; strings.HasPrefix(unit, "%") {
			alpha /= 100
		}
	}
	if wide, ok := wideColor(s); ok {
		s = wide.Clamped().Hex()
	}
	c, err := palette.ParseColor(s)
	c.A = uint8(math.Round(float64(c.A) * min(max(alpha, 0), 1)))
	return c, err == nil
}

// wideColor reads one that may lie beyond sRGB, such as color(display-p3 1 0 0).
func wideColor(s string) (colorful.Color, bool) {
	space, rest := cutCall(s)
	args := words(rest)
	if space == "color" && len(args) > 0 {
		space, args = args[0], args[1:]
	}
	if len(args) != 3 {
		return colorful.Color{}, false
	}
	var v [3]float64
	for i, arg := range args {
		n, unit, ok := cutNumber(strings.Replace(arg, "none", "0", 1))
		switch {
		case !ok || unit != "" && unit != "%" && unit != "deg":
			return colorful.Color{}, false
		case unit == "%" && i > 0 && strings.HasPrefix(space, "ok"):
			n *= 0.4 / 100
		case unit == "%":
			n /= 100
		}
		v[i] = n
	}
	from, ok := map[string]func(a, b, c float64) colorful.Color{
		"srgb":        func(r, g, b float64) colorful.Color { return colorful.Color{R: r, G: g, B: b} },
		"srgb-linear": colorful.LinearRgb, "display-p3": colorful.DisplayP3, "oklab": colorful.OkLab, "oklch": colorful.OkLch,
	}[space]
	if !ok {
		return colorful.Color{}, false
	}
	return from(v[0], v[1], v[2]), true
}

// isUnknownColor reports whether a declaration gives a colour by a function that is not read here.
func isUnknownColor(property, value string) bool {
	if property != "fill" && property != "stroke" && !strings.HasSuffix(property, "color") {
		return false
	}
	name, _ := cutCall(value)
	_, known := parseColor(value)
	return !known && name != value && name != "url" && name != "var"
}
