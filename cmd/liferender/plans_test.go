package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
)

// TestPlans compares what is planned with testdata/plans.golden, where each line
// of flags is followed by its plan, indented. To add a case, add its flags and
// run the test with -update.
func TestPlans(t *testing.T) {
	const path = "testdata/plans.golden"
	kept, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	cases := regexp.MustCompile(`(?m)^(\S.*)\n((?:\t.*\n)*)`).FindAllStringSubmatch(string(kept), -1)
	if len(cases) < 100 {
		t.Fatalf("found only %d cases", len(cases))
	}
	plans := make([]string, len(cases))
	for i, c := range cases {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			flags, want := c[1], c[2]
			got := fault.WithFlags(describePlan(t, flags))
			if got != want && !*update {
				t.Errorf("%s\ngot:\n%swant:\n%s", flags, got, want)
			}
			plans[i] = flags + "\n" + got
		})
	}
	t.Cleanup(func() {
		if *update && !slices.Contains(plans, "") {
			if err := os.WriteFile(path, []byte(strings.Join(plans, "")), 0o666); err != nil {
				t.Error(err)
			}
		}
	})
}

// shellWords splits a line at spaces outside single quotes.
func shellWords(line string) []string {
	words := regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, "'")
	}
	return words
}

func describePlan(t *testing.T, flags string) string {
	clip, format, err := planFlags(t, flags)
	if err != nil {
		return fmt.Sprintf("\terror: %v\n", err)
	}
	info, file := clip.Info(), clip.Encoding(format)
	text := fmt.Sprintf("\t%dx%d px of %v; %d ticks at %.4g a second; generations %d to %d by %d; loop %v\n\t%v of %d frames, %v: %s\n",
		info.Size.X, info.Size.Y, info.View, info.Frames, info.FPS, info.Start, info.End, info.Step, info.Loop,
		format, file.Frames, file.Duration, info.Summary)
	for _, note := range info.Notes {
		text += "\tnote: " + note + "\n"
	}
	return text
}

func planFlags(t *testing.T, flags string) (*frames.Clip, frames.Format, error) {
	values, err := settings.ParseFlags(settings.Render, shellWords(flags))
	if err != nil {
		t.Fatalf("%s: %v", flags, err)
	}
	r, err := values.Request()
	if err != nil {
		return nil, 0, err
	}
	format := r.Options.Target.Format()
	if r.Format != nil {
		format = *r.Format
	}
	r.Options.FFmpeg = binary(t) // any program will do, as no video is made
	subject, err := r.Subject(settings.OpenFile)
	if err != nil {
		return nil, 0, err
	}
	clip, err := subject.Plan(t.Context(), r.Options, format)
	return clip, format, err
}
