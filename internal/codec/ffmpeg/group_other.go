//go:build !unix && !windows && !js

package ffmpeg

import (
	"os"
	"syscall"
)

// These only let the package compile where no program can be run.

func ownGroup() *syscall.SysProcAttr { return nil }

func kill(p *os.Process) error { return p.Kill() }
