package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/base/testenv"
)

func TestPagesAreCurrent(t *testing.T) {
	m := newManual()
	for path, want := range map[string]string{"../../docs/flags.md": m.Reference(), "../../docs/liferender.1": m.Man()} {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		got, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if string(got) != want {
			t.Errorf("run go test ./cmd/liferender -run Pages -update\n%s", diff.Diff(path, got, "generated", []byte(want)))
		}
	}
}

func TestManPageReadsAsTheHelpDoes(t *testing.T) {
	groff := exec.Command(testenv.Program(t, "groff"), "-man", "-Tutf8", "-ww", "-P-cbou")
	groff.Stdin = strings.NewReader(printed(t, "man"))
	var warnings strings.Builder
	groff.Stderr = &warnings
	out, err := groff.Output()
	if err != nil || warnings.Len() > 0 {
		t.Fatalf("groff: %v\n%s", err, &warnings)
	}
	page := strings.Join(strings.Fields(string(out)), " ")
	for _, c := range commands() {
		wanted := append([]string{c.usage(), c.summary}, c.examples...)
		for _, s := range settings.Of(c.settings) {
			wanted = append(wanted, s.Spelling()+" "+s.Help)
		}
		for _, want := range wanted {
			if !strings.Contains(page, want) {
				t.Errorf("the page lacks %q", want)
			}
		}
	}
}

func TestCompletionRefusesOtherWords(t *testing.T) {
	for _, words := range [][]string{{}, {"csh"}, {"bash", "zsh"}} {
		cmd := exec.Command(binary(t), append([]string{"completion"}, words...)...)
		out, _ := cmd.CombinedOutput()
		if code := cmd.ProcessState.ExitCode(); code != exitUsage || !strings.Contains(string(out), "sh") {
			t.Errorf("%q: exit %d, %s", words, code, out)
		}
	}
}

// printed returns what the completion command prints.
func printed(t *testing.T, kind string) string {
	t.Helper()
	out, err := exec.Command(binary(t), "completion", kind).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}
