package manual

// The text that the man page and the reference share. Backquotes mark what is
// typed.

const flagSyntax = "Flags go before or after the argument, as `--fps 30` or `--fps=30`. " +
	"A switch is turned off as in `--grid=false`. After `--` nothing is a flag. " +
	"Every command takes `-h` or `--help`, which shows its usual flags; `liferender help [COMMAND] TOPIC` " +
	"shows one group of them, such as `time`, or `all`. `liferender --version` prints the version."

// A topic is a table of terms and their meanings.
type topic struct {
	title, heading string
	rows           [][2]string
}

func topics() []topic {
	return []topic{
		{"Values", "Value", [][2]string{
			{"N, G, K, PX", "A whole number in decimal: a count, a generation or pixels."},
			{"F", "A number such as `0.5`; for `--format`, a format's name."},
			{"D", "A time such as `1.5s`, `300ms` or `1m30s`. A bare number is seconds."},
			{"WxH", "A width and a height, such as `640x360`: pixels for `--size`, and otherwise cells."},
			{"X,Y", "A cell, such as `-20,9`. X grows rightwards and Y downwards."},
			{"X,Y,WxH", "A rectangle of cells by its top left and its size, such as `-20,-10,80x45`."},
			{"SIZE", "Bytes, such as `8MB`. `KB`, `MB` and `GB` count in thousands; `KiB`, `MiB` and `GiB` in 1,024s."},
			{"C", "A colour: a CSS name such as `tomato`, or `#f63`, `ff6633` or `rgb(255,102,51)`. A shell needs quotes around `#` and brackets."},
			{"R", "A rule such as `B36/S23`, or a name from `liferender list rules`."},
			{"S", "Text, in which `\\n` or a real line break starts a new line."},
		}},
		{"Exit status", "Status", [][2]string{
			{"0", "Success."},
			{"1", "Failure, such as an unreadable seed, a full disk or a loop that does not exist."},
			{"2", "Wrong usage: an unknown flag, a value out of range, or flags that contradict each other."},
			{"130", "Interrupted by Ctrl-C. SIGTERM gives 143, and SIGHUP 129."},
		}},
		{"Environment", "Variable", [][2]string{
			{"NO_COLOR", "If it is not empty, nothing in the terminal is coloured, and `play` draws with `*`. Files keep their colours."},
			{"COLORTERM", "`truecolor` or `24bit` lets `play` use exact colours rather than the nearest of 256."},
			{"PATH", "Where ffmpeg is looked for, unless `--ffmpeg` names it."},
		}},
	}
}
