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
		film("shots", `--size 1920x1080 --background #141a3c,#05060f --glow 0.4 --title Life --transition life --duration 4s`+
			` --shot glider --shot gosper-gun --shot "acorn --camera reveal" --shot "--soup 160x90"`, 960),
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
	const greeting = `liferender card "Happy New Year 2027, Jo!" `
	all := []workload{glow("gif"), glow("webp")}
	for _, style := range []string{"write", "fireworks", "wreath", "snow", "inlay", "photo"} {
		flags := greeting + "--style " + style
		if style == "photo" {
			flags += " --photo photo.png"
		}
		all = append(all, workload{
			name: "card/" + style, about: "A default `" + style + "` card of 24 characters", setup: []command{makePhoto},
			a: command(flags + " -o a.gif"), goals: []goal{timeUnder(time.Second), sizeUnder(2.5 * mb)},
		}, workload{
			name: "card/email-" + style, about: "The same for e-mail", setup: []command{makePhoto},
			a: command(flags + " --for email -o a.gif"), goals: []goal{sizeUnder(mb)},
		})
	}
	return all
}

// designedCards are held against what others make of their frames. ffmpeg does no drawing.
func designedCards() (all []workload) {
	for _, c := range []struct {
		name, flags string
		fps         float64
	}{
		{"new-year", `"Happy New Year 2027" --occasion new-year --from "Ada & Tom"`, 12.5},
		{"wreath", `"Season's greetings" --style wreath --from "Ada & Tom" --note "With thanks for a fine year."`, 10},
	} {
		ours, frames := commandf("liferender card %s -o a.gif", c.flags), commandf("liferender card %s -o frames/%%04d.png", c.flags)
		theirs := commandf("ffmpeg -framerate %v -i frames/%%04d.png -filter_complex split[a][b];[a]palettegen[p];[b][p]paletteuse ", c.fps)
		all = append(all, workload{
			name: "designed/time-" + c.name, about: "`" + c.flags + "`, and ffmpeg", setup: []command{frames},
			a: ours, b: theirs + "b.gif", goals: []goal{faster(3)},
		}, workload{
			name: "designed/size-" + c.name, about: "The same, and `gifsicle -O3 --lossy=30`", setup: []command{frames, theirs + "theirs.gif"},
			a: ours, b: "gifsicle -O3 --lossy=30 theirs.gif -o b.gif", fps: c.fps, goals: []goal{noLarger(), noLessFaithful()},
		})
	}
	return all
}

// makePhoto stands in for a photograph, with detail and soft colours all over.
const makePhoto command = "liferender --soup 300x200 --board 300x200 --start 9 --cell 5 --glow 1 --color-by lineage -o photo.png"

// sets must take a third of the time of a run for each card.
func sets() (all []workload) {
	const count = 100
	names := "name"
	for i := range count {
		names += fmt.Sprintf("\n%s%c%c", []string{"Jo", "Alexandr", "Priy", "Gwendol"}[i%4], 'a'+i/10, 'a'+i%10)
	}
	for _, style := range []string{"write", "fireworks", "wreath", "snow", "inlay"} {
		all = append(all, workload{
			name: "set/" + style, about: "`" + style + "`", files: map[string]string{"names.txt": names},
			a: commandf(`liferender card "Season's greetings, {name}" --style %s --each names.txt -o a-{name}.gif`, style),
			b: commandf(`liferender card "Season's greetings, Priyab" --style %s -o b.gif`, style),
			goals: []goal{{
				figure: func(a, b sample) float64 { return count * timeRatio(a, b) },
				format: ratioOf("as fast as a run for each"), bound: 3, atLeast: true,
			}},
		})
	}
	return all
}
