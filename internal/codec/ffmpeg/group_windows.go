package ffmpeg

import (
	"os"
	"syscall"
)

// ownGroup keeps the console's Ctrl-C from the child, which would answer it by
// finishing a shortened video.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func kill(p *os.Process) error { return p.Kill() }
