package manual

import (
	"fmt"
	"regexp"
	"strings"
)

// Reference returns the flag reference in Markdown.
func (m Manual) Reference() string {
	var b strings.Builder
	b.WriteString("<!-- Generated from the table of settings by: go test ./cmd/liferender -run Pages -update -->\n\n")
	fmt.Fprintf(&b, "# Commands and flags\n\n%s\n\n%s\n", m.SeedHelp, flagSyntax)

	startTable(&b, "Commands", "Command", "Purpose")
	for _, c := range m.Commands {
		tableRow(&b, "`liferender "+c.Usage+"`", markdown(c.Summary))
	}
	for _, group := range m.groups() {
		startTable(&b, group[0].Group+" flags", "Flag", "Meaning", "Commands")
		for _, s := range group {
			tableRow(&b, "`"+s.Spelling()+"`", markdown(s.Help), strings.Join(m.takers(s), ", "))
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
