package manual

// Bash is the completion script for bash. It does without the bash-completion
// package, and without what the bash 3.2 of macOS lacks.
const Bash = `# Completions for bash, from: liferender completion bash

_liferender() {
    local files word rest
    COMPREPLY=()
    {
        read -r files
        while read -r word rest; do
            [[ $word == "$2"* ]] && COMPREPLY+=("$word")
        done
    } < <(command "${1/#\~/$HOME}" ` + Complete + ` "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
    if [[ $files ]]; then
        compopt -o filenames 2>/dev/null
        while IFS= read -r word; do
            COMPREPLY+=("$word")
        done < <(compgen -f -- "$2")
    fi
}

if type compopt >/dev/null 2>&1; then
    complete -F _liferender liferender
else
    complete -o filenames -F _liferender liferender
fi
`

// Zsh is the script for zsh, which may be sourced or put on fpath as _liferender.
const Zsh = `#compdef liferender
# Completions for zsh, from: liferender completion zsh

_liferender() {
    local line="${words[1,CURRENT-1]} $QIPREFIX$PREFIX" ret=1
    local -a offers=("${(@f)$(command ${${(Q)words[1]}/#\~/$HOME} ` + Complete + ` $line 2>/dev/null)}")
    local -a described=("${(@)offers[2,-1]/$'\t'/:}")
    compset -P 1 '-*='
    _describe word described && ret=0
    [[ -n $offers[1] ]] && _files && ret=0
    return ret
}

if [[ $funcstack[1] == _liferender ]]; then
    _liferender "$@"
else
    compdef _liferender liferender
fi
`

// Fish is the script for fish.
const Fish = `# Completions for fish, from: liferender completion fish

function __liferender_ask
    set -l program (commandline -opc | string replace -r '^~' $HOME)[1]
    command $program ` + Complete + ` (commandline -cp | string collect) 2>/dev/null
end

function __liferender_offers
    set -l flag (commandline -ct | string match -r -- '^-[^=]*=')
    printf '%s\n' "$flag"(__liferender_ask)[2..]
end

# Files are left to fish, which knows ~ and variables.
complete -c liferender -e
complete -c liferender -n 'not contains files (__liferender_ask)[1]' -f
complete -c liferender -a '(__liferender_offers)'
`
