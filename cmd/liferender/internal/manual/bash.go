package manual

import (
	"fmt"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// Bash returns the completion script for bash. It does without the
// bash-completion package, and without what the bash 3.2 of macOS lacks.
func (m Manual) Bash() string {
	var b strings.Builder
	b.WriteString("# Completions for bash, from: liferender completion bash\n\n")
	b.WriteString("# Sets words and files to what may follow a flag. Fails if it takes no value.\n")
	b.WriteString("_liferender_value() {\n    case $1 in\n")
	for _, s := range settings.All() {
		if s.Kind != settings.Switch {
			fmt.Fprintf(&b, "    %s) %s ;;\n", strings.Join(spellings(s), "|"), bashOffer(offerFor(s)))
		}
	}
	b.WriteString("    *) return 1 ;;\n    esac\n}\n\n")

	b.WriteString("# Sets flags, words and files for a command. Fails if there is no such command.\n")
	b.WriteString("_liferender_command() {\n    case $1 in\n")
	for _, c := range m.typed() {
		var flags []string
		for _, s := range c.flags() {
			flags = append(flags, spellings(s)...)
		}
		fmt.Fprintf(&b, "    %s)\n        flags=%s\n        %s ;;\n", c.Name, quote(strings.Join(flags, " ")), bashOffer(c.argument()))
	}
	b.WriteString("    *) return 1 ;;\n    esac\n}\n")
	fmt.Fprintf(&b, bashMain, m.Commands[0].Name, strings.Join(names(m.typed()), " "))
	return b.String()
}

func bashOffer(o offer) string {
	return fmt.Sprintf("words=%s files=%t", quote(strings.Join(o.words, " ")), o.files)
}

// bashMain takes the default command and the names of all.
const bashMain = `
_liferender() {
    local cur=$2 flags words files line flag= given=false i=2
    _liferender_command "${COMP_WORDS[1]}" && ((COMP_CWORD > 1)) || {
        _liferender_command %s
        i=1
    }
    ((COMP_CWORD == 1)) && words="%s $words"

    # Find which flag awaits a value, and whether the argument has been given.
    # Bash makes words of = and :, which join what is on either side.
    for (( ; i < COMP_CWORD; i++)); do
        case ${COMP_WORDS[i]} in
        =) flag=${COMP_WORDS[i-1]} ;;
        :) flag=: ;;
        -?*) [[ $flag ]] && flag= || { (_liferender_value "${COMP_WORDS[i]}") && flag=${COMP_WORDS[i]}; } ;;
        *) [[ $flag ]] && flag= || given=true ;;
        esac
    done
    if [[ ${COMP_WORDS[COMP_CWORD]} == -*=* ]]; then
        flag=${COMP_WORDS[COMP_CWORD]%%%%=*}
    fi

    if [[ $flag ]]; then
        _liferender_value "$flag" || words= files=false
    elif [[ $cur == -* ]] || $given; then
        words=$flags files=false
    fi
    COMPREPLY=($(compgen -W "$words" -- "$cur"))
    if $files; then
        compopt -o filenames 2>/dev/null
        while IFS= read -r line; do
            COMPREPLY+=("$line")
        done < <(compgen -f -- "$cur")
    fi
}

if type compopt >/dev/null 2>&1; then
    complete -F _liferender liferender
else
    complete -o filenames -F _liferender liferender
fi
`
