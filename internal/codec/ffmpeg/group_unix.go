//go:build unix

package ffmpeg

import (
	"os"
	"syscall"
)

// ownGroup keeps the terminal's Ctrl-C from the child, which would answer it
// by finishing a shortened video.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// kill ends p's whole group, since p may be a script that runs the real ffmpeg.
func kill(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }
