// Bench measures liferender beside its peers, as whole processes, and prints
// Markdown tables. Run it within the repository, on an idle machine:
//
//	go run ./internal/tools/bench [-runs N] [-only NAME]
//
// It uses ffmpeg, bgolly, gifsicle, gif2webp and, for memory, GNU time. A row
// whose program is missing is skipped. A missed target is marked in its row; the
// exit code is 1 only if a workload could not be run or gave a wrong result.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

func main() {
	runs := flag.Int("runs", 5, "times to run each command, after one to warm up")
	only := flag.String("only", "", "run just the workloads whose names begin with this")
	flag.Parse()
	if *runs < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*runs, *only); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(runs int, only string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	chosen, err := choose(sections(), only)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "liferender-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	l, err := newLab(ctx, dir, runs)
	if err != nil {
		return err
	}

	fmt.Print(l.describe(ctx))
	var failures error
	for _, s := range chosen {
		var outcomes []outcome
		for _, w := range s.workloads {
			fmt.Fprintln(os.Stderr, "running", w.name)
			o := l.measure(ctx, w)
			if ctx.Err() != nil {
				return errors.New("interrupted")
			}
			if o.err != nil && !errors.Is(o.err, errMissing) {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", w.name, o.err))
			}
			outcomes = append(outcomes, o)
		}
		fmt.Print("\n" + s.markdown(outcomes))
	}
	return failures
}

// choose keeps the workloads whose names have the prefix.
func choose(all []section, prefix string) ([]section, error) {
	var chosen []section
	var names []string
	for _, s := range all {
		for _, w := range s.workloads {
			names = append(names, w.name)
		}
		s.workloads = slices.DeleteFunc(slices.Clone(s.workloads), func(w workload) bool { return !strings.HasPrefix(w.name, prefix) })
		if len(s.workloads) > 0 {
			chosen = append(chosen, s)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no workload begins with %q; there are %s", prefix, strings.Join(names, ", "))
	}
	return chosen, nil
}
