package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// Fish returns the completion script for fish.
func (m Manual) Fish() string {
	var b strings.Builder
	fmt.Fprintf(&b, fishStart, m.Commands[0].Name, strings.Join(names(m.typed()), " "))
	complete := func(commands []string, options string) {
		fmt.Fprintf(&b, "complete -c liferender -n '__liferender_runs %s'%s\n", strings.Join(commands, " "), options)
	}
	for _, c := range m.typed() {
		fmt.Fprintf(&b, "complete -c liferender -n __liferender_first -a %s -d %s\n", c.Name, fishQuote(c.Summary))
		complete([]string{c.Name}, fishOffer(c.argument()))
	}
	for _, s := range slices.Concat(m.groups()...) {
		complete(m.takers(s), fishFlag(s))
	}
	complete([]string{m.Commands[0].Name}, fishFlag(versionFlag))
	complete(names(m.Commands), fishFlag(helpFlag))
	return b.String()
}

// fishStart takes the default command and the names of all.
const fishStart = `# Completions for fish, from: liferender completion fish

function __liferender_first
    test (count (commandline -opc)) -eq 1
end

function __liferender_runs
    set -l words (commandline -opc)
    set -l name %s
    contains -- "$words[2]" %s; and set name $words[2]
    contains -- $name $argv
end

complete -c liferender -e
`

func fishFlag(s settings.Setting) string {
	options := " -l " + s.Name
	if s.Short != "" {
		options += " -s " + s.Short
	}
	if s.Kind != settings.Switch {
		options += " -r" + fishOffer(offerFor(s))
	}
	if offerFor(s).files {
		options += " -F" // even if the command's argument is no file
	}
	return options + " -d " + fishQuote(s.Help)
}

func fishOffer(o offer) string {
	options := "" // files are the default
	if !o.files {
		options = " -f"
	}
	if len(o.words) > 0 {
		options += " -a " + fishQuote(strings.Join(o.words, " "))
	}
	return options
}

func fishQuote(s string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(s) + "'"
}
