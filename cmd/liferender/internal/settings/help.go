package settings

import (
	"fmt"
	"strings"
)

// Spelling returns the flag as help shows it, such as "-o, --output PATH".
func (s Setting) Spelling() string {
	spelling := strings.TrimSpace("--" + s.Name + " " + s.Arg)
	if s.Short != "" {
		return "-" + s.Short + ", " + spelling
	}
	return spelling
}

// Help lists flags by group, for a terminal of 80 columns.
func Help(flags []Setting) string {
	const indent, width = 26, 80
	var b strings.Builder
	group := ""
	for _, s := range flags {
		if s.Group != group {
			group = s.Group
			fmt.Fprintf(&b, "\n%s:\n", group)
		}
		line := "  " + s.Spelling()
		for i, word := range strings.Fields(s.Help) {
			if len(line)+1+len(word) > width || i == 0 && len(line) >= indent-1 {
				b.WriteString(line + "\n")
				line = ""
			}
			line = fmt.Sprintf("%-*s %s", indent-1, line, word)
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}
