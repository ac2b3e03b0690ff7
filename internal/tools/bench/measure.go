package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// An outcome is a workload with its medians, or else with an error.
type outcome struct {
	workload   workload
	a, b       sample
	population int // at the census
	err        error
}

func (l *lab) measure(ctx context.Context, w workload) outcome {
	o := outcome{workload: w}
	dir := filepath.Join(l.dir, "work")
	defer os.RemoveAll(dir)
	if o.err = l.prepare(ctx, dir, w); o.err != nil {
		return o
	}
	if w.census > 0 {
		if o.population, o.err = l.census(ctx, dir, w); o.err != nil {
			return o
		}
	}
	o.a, o.b, o.err = l.race(ctx, dir, w)
	for name, s := range map[string]*sample{"a.gif": &o.a, "b.gif": &o.b} {
		if w.fps > 0 && o.err == nil {
			s.psnr, o.err = l.psnr(ctx, dir, name, w.fps)
		}
	}
	return o
}

// psnr holds a GIF against the pictures in frames/.
func (l *lab) psnr(ctx context.Context, dir, name string, fps float64) (decibels float64, err error) {
	const compare = "ffmpeg -i %s -framerate %[2]v -i frames/%%04d.png -lavfi [0]fps=%[2]v,format=rgb24[a];[1]format=rgb24[b];[a][b]psnr -f null -"
	s, err := l.run(ctx, dir, commandf(compare, name, fps), forTime)
	if err == nil {
		_, rest, _ := strings.Cut(s.output, " average:")
		_, err = fmt.Sscan(rest, &decibels)
	}
	return decibels, err
}

// prepare makes sure of the programs that w needs, and then sets up its folder.
func (l *lab) prepare(ctx context.Context, dir string, w workload) error {
	for _, c := range slices.Concat(w.setup, []command{w.b}) {
		if _, args := c.split(); len(args) > 0 {
			if _, err := l.find(args[0]); err != nil {
				return err
			}
		}
	}
	if _, err := os.Stat(cmp.Or(w.golly, ".")); err != nil {
		return fmt.Errorf("%s is %w", w.golly, errMissing)
	}
	if w.ofMemory() && l.gnuTime == "" {
		return fmt.Errorf("GNU time is %w", errMissing)
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	for name, text := range w.files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	for _, c := range w.setup {
		if _, err := l.run(ctx, dir, c, forTime); err != nil {
			return err
		}
	}
	return nil
}

func (w workload) ofMemory() bool {
	return slices.ContainsFunc(w.goals, func(g goal) bool { return g.ofMemory })
}

// census returns the population at the census of w, if both sides agree.
func (l *lab) census(ctx context.Context, dir string, w workload) (int, error) {
	var output string
	generation, seed := w.census, "seed.rle"
	theirs := commandf("bgolly -m %[1]d -i %[1]d seed.rle", generation)
	if w.golly != "" {
		seed, theirs = w.golly, commandf("bgolly -a HashLife -M 2000 -m %d %s", generation, w.golly)
	}
	if w.algorithm != "" {
		theirs = commandf("bgolly %s -m %d %s", w.algorithm, generation, seed)
	}
	for _, c := range []command{
		commandf("liferender %s --start %d --frames 1 -o end.mc", seed, generation),
		"liferender info end.mc --generations 1 --json",
		theirs,
	} {
		s, err := l.run(ctx, dir, c, forTime)
		if err != nil {
			return 0, err
		}
		output += s.output
	}
	return agreedPopulation(output, generation)
}

func agreedPopulation(output string, generation int) (int, error) {
	output = strings.ReplaceAll(output, ",", "") // bgolly groups its digits
	ours := lastCount(`"population": (\d+)`, output)
	theirs := lastCount(fmt.Sprintf(`(?m)^%d: (\d+)`, generation), output)
	if ours != theirs || ours == 0 {
		return 0, fmt.Errorf("generation %d has %d cells, but %d in bgolly", generation, ours, theirs)
	}
	return ours, nil
}

// race runs the sides in turn, so that any drift in the machine's speed touches
// both. The first round warms the caches and measures memory; if memory is a
// goal, so do the rest.
func (l *lab) race(ctx context.Context, dir string, w workload) (a, b sample, err error) {
	var samples [2][]sample
	for round := range 1 + l.runs {
		g := forTime
		if round == 0 || w.ofMemory() {
			g = forMemory
		}
		for side, c := range []command{w.a, w.b} {
			if c == "" {
				continue
			}
			s, err := l.runAfresh(ctx, dir, c, g, string(rune('a'+side)))
			if err != nil {
				return a, b, err
			}
			samples[side] = append(samples[side], s)
		}
	}
	return summarise(samples[0]), summarise(samples[1]), nil
}

// runAfresh deletes the files that are named by a letter, runs c, and adds up
// the new ones.
func (l *lab) runAfresh(ctx context.Context, dir string, c command, g gauge, letter string) (sample, error) {
	err := eachFile(dir, letter, func(file os.FileInfo) error { return os.Remove(filepath.Join(dir, file.Name())) })
	if err != nil {
		return sample{}, err
	}
	s, err := l.run(ctx, dir, c, g)
	if err != nil {
		return s, err
	}
	err = eachFile(dir, letter, func(file os.FileInfo) error {
		s.size += file.Size()
		return nil
	})
	return s, err
}

func eachFile(dir, letter string, do func(os.FileInfo) error) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), letter+".") && !strings.HasPrefix(entry.Name(), letter+"-") {
			continue
		}
		file, err := entry.Info()
		if err == nil {
			err = do(file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// summarise returns the median time, leaving out the first sample, and the
// highest memory. The files and the output are those of the last run.
func summarise(samples []sample) sample {
	if len(samples) == 0 {
		return sample{}
	}
	summary := samples[len(samples)-1]
	var times []time.Duration
	for _, s := range samples {
		times, summary.memory = append(times, s.time), max(summary.memory, s.memory)
	}
	times = times[1:]
	slices.Sort(times)
	summary.time = (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	return summary
}
