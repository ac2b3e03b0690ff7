//go:build unix

package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/creack/pty"
)

// ptyPatience is only ever reached by a test that fails.
const ptyPatience = 30 * time.Second

// A ptyUser sits at a terminal of 80 columns and 24 rows in which a program runs.
type ptyUser struct {
	t      *testing.T
	cmd    *exec.Cmd
	pty    *os.File
	output chan []byte
	unread []byte
}

func startInPty(t *testing.T, cmd *exec.Cmd, env ...string) *ptyUser {
	t.Helper()
	cmd.Env = slices.Concat(os.Environ(), []string{"TERM=xterm", "NO_COLOR=", "COLORTERM=", "WT_SESSION="}, env)
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Fatal(err)
	}
	u := &ptyUser{t: t, cmd: cmd, pty: file, output: make(chan []byte)}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		file.Close()
	})
	go func() {
		defer close(u.output)
		for {
			chunk := make([]byte, 1<<16)
			n, err := file.Read(chunk)
			if err != nil {
				return
			}
			select {
			case u.output <- chunk[:n]:
			case <-t.Context().Done():
				return
			}
		}
	}()
	return u
}

func (u *ptyUser) press(keys string) {
	u.t.Helper()
	if _, err := u.pty.WriteString(keys); err != nil {
		u.t.Fatal(err)
	}
}

// await reads up to the end of the next match of a pattern, and returns its groups.
func (u *ptyUser) await(pattern string) [][]byte {
	u.t.Helper()
	wanted, late := regexp.MustCompile(pattern), time.After(ptyPatience)
	for {
		if at := wanted.FindIndex(u.unread); at != nil {
			groups := wanted.FindSubmatch(u.unread)
			u.unread = u.unread[at[1]:]
			return groups
		}
		chunk, open := []byte(nil), false
		select {
		case chunk, open = <-u.output:
		case <-late:
		}
		if !open {
			u.t.Fatalf("no %q came; the output ends with %q", pattern, u.unread[max(len(u.unread)-600, 0):])
		}
		u.unread = append(u.unread, chunk...)
	}
}
