// Package toolchain runs the go command for what is released, and gathers the
// licences of what it links.
package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Go is the go command in the module's folder, for a platform or else for this one.
type Go struct{ Root, OS, Arch string }

// Find returns that of the module in which the program runs.
func Find(ctx context.Context) (Go, error) {
	root, err := Go{}.Run(ctx, "list", "-m", "-f", "{{.Dir}}")
	return Go{Root: root}, err
}

// Run returns its trimmed output. It leaves out the user's settings that would change a binary.
func (g Go) Run(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+g.OS, "GOARCH="+g.Arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOWASM=", "GOWORK=off", "GOFLAGS=-buildvcs=false")
	out, err := Output(g.Root, cmd)
	return strings.TrimSpace(string(out)), err
}

// Output runs a program in a folder. An error has what it complained of.
func Output(folder string, cmd *exec.Cmd) ([]byte, error) {
	var complaint strings.Builder
	cmd.Dir, cmd.Stderr = folder, &complaint
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", cmd.Args[0], cmd.Args[1], err, &complaint)
	}
	return out, nil
}
