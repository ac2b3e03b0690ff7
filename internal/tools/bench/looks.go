package main

import (
	"fmt"
	"strings"
	"time"
)

// films must each be made at least as fast as they play.
func films() []workload {
	film := func(name, flags string, frames int) workload {
		return workload{
			name: "film/" + name, about: fmt.Sprintf("`%s`, %d frames", strings.TrimSpace(flags), frames),
			a:     commandf("liferender %s --fps 60%s", flags, toY4M),
			goals: []goal{frameUnder(time.Second/60, frames)},
		}
	}
	return []workload{
		film("tween", torus+" --tween 4 --frames 120", 596),
		film("follow-4k", "breeder --size 3840x2160 --camera follow --glow 0.5 --frames 120 --step 20", 120),
		film("reveal", "acorn --size 1920x1080 --camera reveal --glow 0.5 --duration 10s", 600),
		film("lineage", torus+" --color-by lineage --frames 300", 300),
		film("heat", torus+" --color-by heat --frames 300", 300),
	}
}

func cards() []workload {
	glow := func(format string) workload {
		return workload{
			name: "card/glow-" + format, about: "`card \"Happy 2027\" --glow 0.6` as ." + format,
			a:     commandf(`liferender card "Happy 2027" --glow 0.6 -o a.%s`, format),
			goals: []goal{sizeUnder(4 * mb)},
		}
	}
	return []workload{
		{name: "card/default", about: "A default card of 24 characters",
			a:     `liferender card "Happy New Year 2027, Jo!" -o a.gif`,
			goals: []goal{timeUnder(time.Second), sizeUnder(2 * mb)}},
		glow("gif"),
		glow("webp"),
	}
}
