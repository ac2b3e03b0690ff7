package main

import (
	"cmp"
	"fmt"
)

// otherRules leaves the choice of engine to liferender. RuleLoader is a HashLife.
func otherRules() []workload {
	const (
		tables = "-a RuleLoader -s /usr/share/golly/Rules/ -M 2000"
		sums   = `-a "Larger than Life"`
	)
	race := func(w workload, generation int) workload {
		seed := cmp.Or(w.golly, "seed.rle")
		w.about = fmt.Sprintf("%s to generation %d", w.about, generation)
		w.a = commandf("liferender %s --start %d --frames 1 --view 0,0,64x64 -o view.png", seed, generation)
		w.b = commandf("bgolly -q -q %s -m %d %s", w.algorithm, generation, seed)
		w.census, w.goals = generation, []goal{faster(2)}
		return w
	}
	table := func(file string, generation int) workload {
		return race(workload{name: "rule/" + shortName(file), about: "Golly's pattern", golly: gollyPatterns + file, algorithm: tables}, generation)
	}
	loop := func(name string) workload {
		w := table("Loops/"+name+".rle", 10_000)
		w.goals = []goal{faster(1.3)}
		return w
	}
	soup := func(name, rule string, generation int) workload {
		return race(workload{
			name: "rule/" + name, about: fmt.Sprintf("A 1024x1024 soup under `%s`", rule), algorithm: sums,
			setup: []command{commandf("liferender --soup 1024x1024 --density 0.5 --rule %s --frames 1 -o seed.rle", rule)},
		}, generation)
	}
	return []workload{
		table("Other-Rules/HPP-demo.rle", 500),
		table("Turmites/ComputerArt.rle", 1e6),
		loop("Evoloop-finite"),
		loop("Evoloop"),
		loop("Langtons-Loops"),
		table("WireWorld/primes.mc", 1e6),
		soup("bosco", "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", 300),
		soup("waffle", "R7,C0,M1,S100..200,B75..170,NM:T1024,1024", 300),
		soup("von-neumann", "R10,C0,M1,S62..106,B62..82,NN:T1024,1024", 50),
		soup("circle", "R10,C0,M1,S98..168,B98..130,NC:T1024,1024", 50),
		race(workload{name: "rule/range-100", about: "Golly's alien bug", golly: gollyPatterns + "Larger-than-Life/R100-alien-bug.rle", algorithm: sums}, 1000),
	}
}
