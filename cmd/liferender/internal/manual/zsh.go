package manual

import (
	"fmt"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// Zsh returns the completion script for zsh, which may be sourced or put on
// fpath as _liferender.
func (m Manual) Zsh() string {
	var b strings.Builder
	b.WriteString("#compdef liferender\n# Completions for zsh, from: liferender completion zsh\n\n")
	b.WriteString("_liferender() {\n    local -a commands=(\n")
	for _, c := range m.typed() {
		fmt.Fprintf(&b, "        %s\n", quote(c.Name+":"+c.Summary))
	}
	fmt.Fprintf(&b, zshChoice, m.Commands[0].Name, strings.Join(names(m.typed()), "|"))
	for _, c := range m.typed() {
		fmt.Fprintf(&b, "    %s)\n        _arguments -S : \\\n", c.Name)
		for _, s := range c.flags() {
			for _, spelling := range spellings(s) {
				fmt.Fprintf(&b, "            %s \\\n", quote(zshFlag(s, spelling)))
			}
		}
		fmt.Fprintf(&b, "            %s && ret=0 ;;\n", quote("1:argument:"+zshAction(c.argument())))
	}
	b.WriteString(zshEnd)
	return b.String()
}

// zshChoice takes the default command and a pattern that matches all.
const zshChoice = `    )
    local command=%s ret=1
    if ((CURRENT == 2)); then
        _describe command commands && ret=0
    elif [[ $words[2] == (%s) ]]; then
        command=$words[2]
        shift words
        ((CURRENT--))
    fi
    case $command in
`

const zshEnd = `    esac
    return ret
}

if [[ $funcstack[1] == _liferender ]]; then
    _liferender "$@"
else
    compdef _liferender liferender
fi
`

// zshFlag returns the specification of a flag for _arguments.
func zshFlag(s settings.Setting, spelling string) string {
	escape := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, ":", `\:`).Replace
	help, joined := "["+escape(s.Help)+"]", "+"
	if strings.HasPrefix(spelling, "--") {
		joined = "="
	}
	if s.Repeats {
		spelling = "*" + spelling
	}
	if s.Kind == settings.Switch {
		return spelling + help
	}
	return spelling + joined + help + ":" + escape(s.Arg) + ":" + zshAction(offerFor(s))
}

func zshAction(o offer) string {
	words := "(" + strings.Join(o.words, " ") + ")"
	switch {
	case o.empty():
		return " "
	case !o.files:
		return words
	case len(o.words) == 0:
		return "_files"
	}
	return `{_alternative "names\:name\:` + words + `" files\:file\:_files}`
}
