package main

import (
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/liferender/liferender/internal/base/bytesize"
)

// A goal is a figure worked out from the two sides, and a bound for it.
type goal struct {
	figure func(a, b sample) float64
	format func(float64) string
	// The bound is the most that is allowed, unless atLeast is set.
	bound   float64
	atLeast bool
	// ofMemory is true if the figure needs peak memory.
	ofMemory bool
}

// judge returns the figure and the target in words, and whether it is met.
func (g goal) judge(a, b sample) (figure, target string, met bool) {
	v := g.figure(a, b)
	if g.atLeast {
		return g.format(v), "≥ " + g.format(g.bound), v >= g.bound
	}
	return g.format(v), "≤ " + g.format(g.bound), v <= g.bound
}

func faster(times float64) goal {
	return goal{figure: timeRatio, format: ratioOf("as fast"), bound: times, atLeast: true}
}

func behindAtMost(limit time.Duration) goal {
	return goal{
		figure: func(a, b sample) float64 { return max(a.time-b.time, 0).Seconds() },
		format: func(v float64) string { return formatSeconds(v) + " behind" },
		bound:  limit.Seconds(),
	}
}

func noMoreMemory() goal {
	return goal{
		figure: func(a, b sample) float64 { return float64(a.memory) / float64(b.memory) },
		format: ratioOf("the memory"), bound: 1, ofMemory: true,
	}
}

func growsAtMost(times float64) goal {
	return goal{figure: timeRatio, format: ratioOf("the time"), bound: times}
}

func timeRatio(a, b sample) float64 { return b.time.Seconds() / a.time.Seconds() }

func noLarger() goal {
	return goal{
		figure: func(a, b sample) float64 { return 100 * float64(a.size) / float64(b.size) },
		format: func(v float64) string { return fmt.Sprintf("%.1f%% of the size", v) },
		bound:  100,
	}
}

func noLessFaithful() goal {
	return goal{
		figure: func(a, b sample) float64 { return a.psnr - b.psnr },
		format: func(v float64) string { return fmt.Sprintf("%+.1f dB", v) }, atLeast: true,
	}
}

func memoryGrowsAtMost(times float64) goal {
	return goal{
		figure: func(a, b sample) float64 { return float64(b.memory) / float64(a.memory) },
		format: ratioOf("the memory"), bound: times, ofMemory: true,
	}
}

func memoryUnder(bytes float64) goal {
	return goal{
		figure: func(a, b sample) float64 { return float64(max(a.memory, b.memory)) },
		format: bytesOf("memory"), bound: bytes, ofMemory: true,
	}
}

func sizeUnder(bytes float64) goal {
	return goal{figure: func(a, _ sample) float64 { return float64(a.size) }, format: bytesOf("file"), bound: bytes}
}

func timeUnder(limit time.Duration) goal {
	return goal{figure: func(a, _ sample) float64 { return a.time.Seconds() }, format: formatSeconds, bound: limit.Seconds()}
}

func frameUnder(limit time.Duration, frames int) goal {
	return goal{
		figure: func(a, _ sample) float64 { return a.time.Seconds() / float64(frames) },
		format: func(v float64) string { return formatSeconds(v) + " a frame" },
		bound:  limit.Seconds(),
	}
}

// boardsASecond takes the number of boards from the closing line of explore.
func boardsASecond(least float64) goal {
	return goal{
		figure: func(a, _ sample) float64 { return float64(lastCount(`tried (\d+) of`, a.output)) / a.time.Seconds() },
		format: func(v float64) string { return fmt.Sprintf("%.0f boards a second", v) },
		bound:  least, atLeast: true,
	}
}

// lastCount returns the number in the group of the last match, or 0 if there is none.
func lastCount(pattern, text string) int {
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	if len(matches) == 0 {
		return 0
	}
	n, _ := strconv.Atoi(matches[len(matches)-1][1])
	return n
}

func ratioOf(what string) func(float64) string {
	return func(v float64) string { return threeFigures(v) + "x " + what }
}

func bytesOf(what string) func(float64) string {
	return func(v float64) string { return bytesize.Format(int64(v)) + " of " + what }
}

func formatSeconds(s float64) string {
	if s < 0.9995 {
		return threeFigures(1000*s) + " ms"
	}
	return threeFigures(s) + " s"
}

// threeFigures rounds like %.3g, but never gives an exponent.
func threeFigures(v float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", v), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
