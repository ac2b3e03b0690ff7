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
			{"N, G, K, PX", "A whole number: `1000000`, `1,000,000`, `1 000 000`, `1e6`, `10^6`, `2^20`, `1M` or `10k`; for pixels also `4px`. `1.000` is ambiguous, and refused."},
			{"F", "A number: `0.25`, `0,25`, `1/4` or `25%`; for `--fps` also `30000/1001` and `30fps`. `1,500` is ambiguous, and refused."},
			{"D, TIME", "A time: `90s`, `300ms`, `1.5 minutes`, `1m30s`, `1:30` or `00:01:30`. A bare number is seconds."},
			{"WxH", "A width and a height, as `640x360`, `640×360` or `640*360`: pixels for `--size`, and otherwise cells."},
			{"X,Y", "A cell, such as `-20,9`. X grows rightwards and Y downwards."},
			{"X,Y,WxH", "A rectangle of cells by its top left and its size, such as `-20,-10,80x45`."},
			{"SIZE", "Bytes, such as `8MB`. `KB`, `MB` and `GB` count in thousands; `KiB`, `MiB` and `GiB` in 1,024s."},
			{"C", "A colour: a CSS name such as `tomato`, `#f63`, `ff6633`, `rgb(255,102,51)` or `hsl(15,100%,60%)`; for `--background` also `255,102,51` and `none`. A shell needs quotes around `#` and brackets."},
			{"R", "A rule such as `B36/S23`, or a name from `liferender list rules`. In names of rules and patterns, case, spaces and hyphens do not matter."},
			{"S", "Text, in which `\\n` or a real line break starts a new line."},
			{"on, off", "A switch: `true`, `yes` or `on`, and `false`, `no` or `off`."},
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
