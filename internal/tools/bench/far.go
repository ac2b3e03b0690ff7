package main

import (
	"fmt"
	"path"
	"strings"
	"time"
)

// gollyPatterns is where Debian's golly package keeps its patterns.
const gollyPatterns = "/usr/share/golly/Patterns/"

// shortName returns a file's name without its folder and endings.
func shortName(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return strings.ToLower(name)
}

func farFuture() []workload {
	race := func(file string, generation int, goals ...goal) workload {
		seed := gollyPatterns + file
		return workload{
			name: "hash/" + shortName(file), about: fmt.Sprintf("To generation %d", generation),
			golly: seed, census: generation, goals: goals,
			a: commandf("liferender %s --start %d --frames 1 --view 0,0,64x64 -o view.png", seed, generation),
			b: commandf("bgolly -q -q -a HashLife -M 2000 -m %d %s", generation, seed),
		}
	}
	// In the shortest, most of the time and memory go into starting.
	soon := behindAtMost(20 * time.Millisecond)
	long := []goal{faster(1.5), noMoreMemory()}
	return []workload{
		race("Life/Guns/period-52-glider-gun.rle", 1e9, soon),
		race("Life/Breeders/breeder.lif", 1e6, soon),
		race("Life/Breeders/breeder.lif", 1e9, soon),
		race("Life/Methuselahs/lidka-predecessor.rle", 1<<15, long...),
		race("HashLife/metapixel-galaxy.mc.gz", 1<<20, long...),
		race("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1e9, long...),
		race("HashLife/metacatacryst.mc", 1<<30, long...),
		race("HashLife/metapixel-p216-gun.mc.gz", 1<<20, long...),
		race("HashLife/unlimited-novelty.mc", 1<<18, long...),
	}
}

func vastMachines() []workload {
	show := func(name, file, about, flags string, goals ...goal) workload {
		seed := gollyPatterns + "HashLife/" + file
		return workload{name: "vast/" + name, about: about, golly: seed, a: commandf("liferender %s%s", seed, flags), goals: goals}
	}
	const galaxy, noFlags = "metapixel-galaxy.mc.gz", " -o a.gif"
	modest := memoryUnder(1000 * mb)
	return []workload{
		{name: "vast/gun", about: "`gosper-gun --start 1000000000 --frames 30`",
			a:     "liferender gosper-gun --start 1000000000 --frames 30 -o a.gif",
			goals: []goal{timeUnder(time.Second)}},
		show("galaxy", galaxy, "The metapixel galaxy with no flags", noFlags, timeUnder(6*time.Second), modest),
		show("turing", "../Life/Signal-Circuitry/Turing-Machine-3-state.rle", "A Turing machine with no flags", noFlags, timeUnder(1500*time.Millisecond)),
		show("p216-gun", "metapixel-p216-gun.mc.gz", "128 million cells with no flags", noFlags, modest),
		show("life-in-life", galaxy, "The whole galaxy to generation 300,000, as 30 s of 1080p60 Y4M",
			" --step 167 --duration 30s --fps 60 --size 1920x1080"+toY4M, timeUnder(30*time.Second), modest),
		show("max-memory", "unlimited-novelty.mc", "`unlimited-novelty` to 2^18 with `--max-memory 64MB`",
			" --start 262144 --frames 1 --max-memory 64MB -o a.png", memoryUnder(96*mb)),
	}
}
