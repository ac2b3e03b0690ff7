//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/liferender/liferender/internal/base/testenv"
)

// tabbed pairs what is typed with the arguments that it becomes.
var tabbed = [][2]string{
	{"expl\t", "explore"},
	{"gosper-g\t", "gosper-gun"},
	{"play r-pent\t--pale\temb\t", "play|r-pentomino|--palette|ember"},
	{"--fps 10 r-pent\t", "--fps|10|r-pentomino"},
	{"--loop r-pent\t", "--loop|r-pentomino"},
	{"--camera=fol\tr-pent\t", "--camera=follow|r-pentomino"},
	{"--hex 1f:3 --rule highl\t", "--hex|1f:3|--rule|highlife"},
	{"acorn --for slack\t", "acorn|--for|slack-emoji"},
	{"card Hi --style ign\t--font tin\t", "card|Hi|--style|ignite|--font|tiny"},
	{"card Hi --font zz\t", "card|Hi|--font|zz my.rle"},
	{"info zz\t", "info|zz my.rle"},
	{"info zz\\ m\t", "info|zz my.rle"},
	{"acorn -o qq\tin\t", "acorn|-o|qq/inner.gif"},
	{"acorn --recipe=qq/in\t", "acorn|--recipe=qq/inner.gif"},
	{"list pal\t", "list|palettes"},
	{"completion fi\t", "completion|fish"},
	{"help expl\t", "help|explore"},
	{"help fig\t", "help|figure"},
	{"card 'Hi --fps' --occasion hallo\t", "card|Hi --fps|--occasion|halloween"},
	{"acorn --caption card --cam\t", "acorn|--caption|card|--camera"},
	{"acorn --caption --fps --cam\t", "acorn|--caption|--fps|--camera"},
	{`card "a \" b" --occasion hallo` + "\t", `card|a " b|--occasion|halloween`},
	{"acorn '--camera' fol\t", "acorn|--camera|follow"},
	{"info 'zz m\t", "info|zz my.rle"},
	{"info ~/zz\t", "info|HOME/zz my.rle"},
	{"help card fig\t", "help|card|figure"},
	// What does not fit is left alone.
	{"acorn --grid=f\t", "acorn|--grid=f"},
	{"acorn --fps zz\t", "acorn|--fps|zz"},
	{"card zz\t", "card|zz"},
	{"list zz\t", "list|zz"},
	{"info --palet\t", "info|--palet"},
	{"play --save-rec\t", "play|--save-rec"},
}

func TestShellsComplete(t *testing.T) {
	// Each shell gets a liferender that only shows its arguments.
	const posix = `liferender() { local IFS='|'; echo "ran""<$*>"; }; PS1='rea''dy'` + "\n"
	for _, shell := range []struct {
		name, program, file, setup string
		flags                      []string
	}{
		{"bash", "bash", "script", "source ./script; " + posix, []string{"--norc"}},
		{"zsh sourced", "zsh", "script", "bindkey -e; autoload compinit; compinit -uD; source ./script; " + posix, []string{"-f"}},
		{"zsh on fpath", "zsh", "_liferender", "bindkey -e; fpath+=$PWD; autoload compinit; compinit -uD; " + posix, []string{"-f"}},
		{"fish", "fish", "script", "", []string{"--no-config", "--init-command", `source ./script; set fish_autosuggestion_enabled 0
			function liferender; echo "ran<"(string join '|' -- $argv)">"; end; function fish_prompt; echo ready; end`}},
	} {
		t.Run(shell.name, func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command(testenv.Program(t, shell.program), shell.flags...)
			cmd.Dir = t.TempDir()
			script := &fstest.MapFile{Data: []byte(printed(t, shell.program))}
			if err := os.CopyFS(cmd.Dir, fstest.MapFS{shell.file: script, "zz my.rle": {}, "qq/inner.gif": {}}); err != nil {
				t.Fatal(err)
			}
			u := startInPty(t, cmd, "TERM=dumb", "HOME="+cmd.Dir, "XDG_CONFIG_HOME=", "XDG_DATA_HOME=", "INPUTRC=/dev/null")
			u.press(shell.setup)
			for _, line := range tabbed {
				u.await("ready")
				u.press("liferender " + line[0] + "\r")
				// Whether a flag and its value are joined is the shell's choice.
				same := strings.NewReplacer("=", "|", cmd.Dir, "HOME").Replace
				if got := string(u.await(`ran<(.*)>`)[1]); same(got) != same(line[1]) {
					t.Errorf("%q became %q, want %q", line[0], got, line[1])
				}
			}
		})
	}
}
