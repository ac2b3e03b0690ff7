package output

import (
	"slices"
	"strings"
	"unicode"
)

// longestName is in characters. At four bytes each, it leaves room within the 255
// that file systems allow for a number, an extension and a few words.
const longestName = 48

// SafeName turns any text into a file name, without extension, that is an
// ordinary visible file on every system. It keeps the letters and digits of any
// script, and joins the words with hyphens. With none, it returns "life".
func SafeName(text string) string {
	var name []rune
	inWord := false
	for _, c := range text {
		switch {
		case unicode.In(c, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			continue // marks and letters by category, but invisible
		case unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || inWord && unicode.IsMark(c):
			if !inWord && len(name) > 0 {
				name = append(name, '-')
			}
			name, inWord = append(name, c), true
		default:
			inWord = false
		}
		if len(name) >= longestName {
			break
		}
	}
	switch safe := strings.TrimSuffix(string(name[:min(len(name), longestName)]), "-"); {
	case safe == "":
		return "life"
	case isDevice(safe):
		return safe + "_"
	default:
		return safe
	}
}

// isDevice reports whether Windows takes a name for a device, whatever its extension.
func isDevice(name string) bool {
	name = strings.ToUpper(name)
	if len(name) == 4 && name[3] >= '0' && name[3] <= '9' {
		return name[:3] == "COM" || name[:3] == "LPT"
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, name)
}
