package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/base/testenv"
)

const ms = time.Millisecond

func TestSummaryLeavesOutTheWarmUpTime(t *testing.T) {
	samples := []sample{{time: 900 * ms, memory: 7}, {time: 30 * ms}, {time: 10 * ms}, {time: 80 * ms, size: 5}, {time: 20 * ms, size: 6}}
	for n, want := range map[int]sample{
		0: {},
		2: {time: 30 * ms, memory: 7},
		4: {time: 30 * ms, memory: 7, size: 5},
		5: {time: 25 * ms, memory: 7, size: 6},
	} {
		if got := summarise(samples[:n]); got != want {
			t.Errorf("%d samples give %+v, want %+v", n, got, want)
		}
	}
}

func TestGoals(t *testing.T) {
	a := sample{time: 200 * ms, memory: 40 * mb, size: 1001, output: "10 finds; tried 900 of 17472 runs"}
	b := sample{time: 3 * time.Second, memory: 50 * mb, size: 1000}
	for want, g := range map[string]goal{
		"15x as fast, ≥ 15x as fast, true":                    faster(15),
		"15x as fast, ≥ 20x as fast, false":                   faster(20),
		"0 ms behind, ≤ 20 ms behind, true":                   behindAtMost(20 * ms),
		"0.8x the memory, ≤ 1x the memory, true":              noMoreMemory(),
		"15x the time, ≤ 12x the time, false":                 growsAtMost(12),
		"100.1% of the size, ≤ 100.0% of the size, false":     noLarger(),
		"1.25x the memory, ≤ 1.3x the memory, true":           memoryGrowsAtMost(1.3),
		"50 MB of memory, ≤ 45 MB of memory, false":           memoryUnder(45 * mb),
		"1 KB of file, ≤ 2 MB of file, true":                  sizeUnder(2 * mb),
		"200 ms, ≤ 2 s, true":                                 timeUnder(2 * time.Second),
		"2 ms a frame, ≤ 25 ms a frame, true":                 frameUnder(25*ms, 100),
		"4500 boards a second, ≥ 5000 boards a second, false": boardsASecond(5000),
	} {
		figure, target, met := g.judge(a, b)
		if got := fmt.Sprintf("%s, %s, %v", figure, target, met); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFormatSeconds(t *testing.T) {
	for seconds, want := range map[float64]string{0.003216: "3.22 ms", 0.9994: "999 ms", 0.9996: "1 s", 4.7: "4.7 s", 1234: "1230 s"} {
		if got := formatSeconds(seconds); got != want {
			t.Errorf("%v is %s, want %s", seconds, got, want)
		}
	}
}

func TestMarkdown(t *testing.T) {
	w := workload{name: "n", about: "w", b: "peer", census: 9, goals: []goal{faster(2), noLarger()}}
	got := section{title: "Title", a: "Ours", b: "Theirs"}.markdown([]outcome{
		{workload: w, population: 5, a: sample{time: time.Second, memory: mb, size: 500}, b: sample{time: 1500 * ms, size: 1000}},
		{workload: w, err: fmt.Errorf("peer is %w", errMissing)},
		{workload: w, err: errors.New("peer: exit status 1\nand why")},
	})
	const want = `## Title

| Name | Workload | Ours | Memory | Files | Theirs | Memory | Files | Result | Target |
|---|---|---|---|---|---|---|---|---|---|
| n | w; both reach 5 cells | 1 s | 1 MB | 500 bytes | 1.5 s | - | 1 KB | **missed: 1.5x as fast**, 50.0% of the size | ≥ 2x as fast, ≤ 100.0% of the size |
| n | w |  |  |  |  |  |  | skipped: peer is not installed |  |
| n | w |  |  |  |  |  |  | **failed**: peer: exit status 1 |  |
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestPopulationsMustAgree(t *testing.T) {
	const ours = `{"population": 12345, "generations": 1}` + "\n"
	if n, err := agreedPopulation(ours+"0: 7\n1,000: 12,345\n", 1000); n != 12345 || err != nil {
		t.Errorf("got %d, %v", n, err)
	}
	for _, output := range []string{ours + "1,000: 12,346\n", ours + "11,000: 12,345\n", ""} {
		if _, err := agreedPopulation(output, 1000); err == nil {
			t.Errorf("%q passes", output)
		}
	}
}

func TestSplit(t *testing.T) {
	env, args := command(`A=1 run  "two words" s=1,t;[u]`).split()
	if !slices.Equal(env, []string{"A=1"}) || !slices.Equal(args, []string{"run", "two words", "s=1,t;[u]"}) {
		t.Errorf("got %q and %q", env, args)
	}
}

func TestChoose(t *testing.T) {
	chosen, err := choose(sections(), "growth/p")
	if err != nil || len(chosen) != 1 || len(chosen[0].workloads) != 1 || chosen[0].workloads[0].name != "growth/pixels" {
		t.Errorf("got %+v, %v", chosen, err)
	}
	if _, err := choose(sections(), "nothing"); err == nil || !strings.Contains(err.Error(), "render/gif") {
		t.Errorf("error is %v", err)
	}
}

func TestAMissingProgramSkipsItsWorkload(t *testing.T) {
	l := &lab{dir: t.TempDir(), runs: 1}
	for _, w := range []workload{{a: "unused", b: "no-such-peer"}, {a: "unused", golly: "no-such-pattern"}, {a: "unused", goals: []goal{memoryUnder(mb)}}} {
		if o := l.measure(t.Context(), w); !errors.Is(o.err, errMissing) || strings.Contains(o.err.Error(), "unused") {
			t.Errorf("%+v: error is %v", w, o.err)
		}
	}
}

func TestEachSideHasItsOwnFilesAndMemory(t *testing.T) {
	testenv.Program(t, "cp")
	l := &lab{dir: t.TempDir(), gnuTime: findGNUTime(t.Context()), runs: 2}
	if l.gnuTime == "" {
		testenv.Missing(t, "GNU time is not on PATH")
	}
	ballast := slices.Repeat([]byte{1}, 64*mb) // which a child must not be charged for
	for name, size := range map[string]int{"small": 3, "large": 40} {
		if err := os.WriteFile(filepath.Join(l.dir, name), ballast[:size], 0o666); err != nil {
			t.Fatal(err)
		}
	}
	o := l.measure(t.Context(), workload{setup: []command{"cp ../small a-stale"}, a: "cp ../small a.txt", b: "cp ../large b-1.txt"})
	if o.err != nil || o.a.size != 3 || o.b.size != 40 || o.a.memory == 0 || o.a.memory > 32*mb {
		t.Errorf("got %+v", o)
	}
	runtime.KeepAlive(ballast)
}
