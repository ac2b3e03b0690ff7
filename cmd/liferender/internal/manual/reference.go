package manual

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// Reference returns the flag reference in Markdown.
func (m Manual) Reference() string {
	var b strings.Builder
	b.WriteString("<!-- Generated from the table of settings by: go test ./cmd/liferender -run Pages -update -->\n\n")
	fmt.Fprintf(&b, "# Commands, flags and values\n\n%s\n\n%s\n\n", m.SeedHelp, flagSyntax)
	b.WriteString("Each table names the commands that take its flags; a flag that differs has its own *in italics*. [Values](#values) has the spellings.\n")

	startTable(&b, "Commands", "Command", "Purpose")
	for _, c := range m.Commands {
		tableRow(&b, "`liferender "+c.Usage+"`", markdown(c.Summary))
	}
	for _, group := range m.groups() {
		usual := m.usualTakers(group)
		startTable(&b, group[0].Group+" flags", "Flag", "Meaning for "+usual)
		for _, s := range group {
			meaning := markdown(s.Help)
			if takers := strings.Join(m.takers(s), ", "); takers != usual {
				meaning += " — *" + takers + "*"
			}
			tableRow(&b, "`"+s.Spelling()+"`", meaning)
		}
	}
	for _, t := range topics() {
		startTable(&b, t.title, t.heading, "Meaning")
		for _, row := range t.rows {
			tableRow(&b, "`"+row[0]+"`", row[1])
		}
	}
	return b.String()
}

// usualTakers returns the list of commands that most flags of a group have.
func (m Manual) usualTakers(group []settings.Setting) (usual string) {
	counts := map[string]int{}
	for _, s := range group {
		takers := strings.Join(m.takers(s), ", ")
		if counts[takers]++; counts[takers] > counts[usual] {
			usual = takers
		}
	}
	return usual
}

func startTable(b *strings.Builder, title string, headings ...string) {
	fmt.Fprintf(b, "\n## %s\n\n", title)
	tableRow(b, headings...)
	b.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
}

func tableRow(b *strings.Builder, columns ...string) {
	for _, column := range columns {
		fmt.Fprintf(b, "| %s ", strings.ReplaceAll(column, "|", `\|`))
	}
	b.WriteString("|\n")
}

// markdown sets as code the flags in a line of help, and any word that Markdown
// would take for markup.
func markdown(help string) string {
	return regexp.MustCompile(`--[a-z=-]+|[^\s()]*[\\*_$<\[][^\s()]*`).ReplaceAllString(help, "`$0`")
}
