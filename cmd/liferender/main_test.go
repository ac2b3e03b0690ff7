package main

import (
	"flag"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected text and the generated pages")

// TestMain puts this test binary on PATH as liferender, so that tests run the
// command as a real process.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"liferender": main})
}

// binary returns the path of an executable liferender.
func binary(t *testing.T) string {
	t.Helper()
	path, err := exec.LookPath("liferender")
	if err != nil {
		t.Fatal(err)
	}
	return path
}
