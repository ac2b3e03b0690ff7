//go:build !js

package ffmpeg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/liferender/liferender/internal/codec"
)

// pipeDelay bounds the wait for stderr to close after ffmpeg has ended, in case
// a wrapper script has left a process that holds it.
const pipeDelay = 2 * time.Second

// command returns an ffmpeg that only ctx can interrupt.
func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.SysProcAttr = ownGroup()
	cmd.Cancel = func() error { return kill(cmd.Process) }
	cmd.WaitDelay = pipeDelay
	return cmd
}

// A process is a running ffmpeg. It writes to a private folder rather than to
// the destination, since it has to seek, and so that it never interprets a
// user's file name.
type process struct {
	ctx     context.Context
	cmd     *exec.Cmd
	reap    func() error // waits for cmd, however often it is called
	unwatch func() bool  // stops waiting for ctx to end
	stdin   io.Closer
	feed    codec.Writer // writes to stdin
	stderr  transcript
	path    string // the file that ffmpeg writes, in a folder of its own
	dst     io.Writer
	pending int   // frames still to come
	ended   bool  // ffmpeg has been reaped
	err     error // why it failed, once ended
}

// Start runs ffmpeg and returns a Writer that feeds it. The video reaches w
// during Close, which must always be called: it reaps ffmpeg and removes the
// temporary file. If ctx is cancelled or frames are missing, Close kills ffmpeg
// and returns an error. Cancelling ctx removes the file without waiting for Close.
func (j Job) Start(ctx context.Context, w io.Writer) (codec.Writer, error) {
	listed := j.listEncoders(ctx)
	encoder, err := j.encoder(ctx, listed)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "liferender-")
	if err != nil {
		return nil, fmt.Errorf("video needs a temporary folder: %w", err)
	}
	sound, soundEncoder, err := j.addSound(dir, listed)
	if err != nil {
		os.RemoveAll(dir)
		return nil, err
	}
	p := &process{ctx: ctx, path: filepath.Join(dir, "video"), dst: w, pending: j.Stream.Frames}
	p.cmd = command(ctx, j.Program, slices.Concat(strings.Fields(quiet), sound, j.args(encoder+" "+soundEncoder, p.path))...)
	p.cmd.Stderr = &p.stderr
	stdin, err := p.cmd.StdinPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		os.RemoveAll(dir)
		return nil, fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	p.stdin, p.feed, p.reap = stdin, j.newFeed(stdin), sync.OnceValue(p.cmd.Wait)
	// The caller may be stuck on a reader that has stalled, and never reach Close.
	p.unwatch = context.AfterFunc(ctx, p.tidy)
	return p, nil
}

func (p *process) WriteFrame(data []byte, ticks int) error {
	if p.ended {
		return p.err
	}
	if err := p.feed.WriteFrame(data, ticks); err != nil {
		p.wait(err)
		return p.err
	}
	p.pending--
	return nil
}

func (p *process) Close() error {
	defer p.unwatch()
	defer p.tidy()
	switch {
	case p.ended:
	case p.pending > 0:
		p.abandon()
	default:
		p.wait(p.feed.Close())
	}
	if p.err != nil {
		return p.err
	}
	return p.deliver()
}

// tidy removes the folder once ffmpeg has ended. Any goroutine may call it.
func (p *process) tidy() {
	_ = p.reap() // wait reports it
	os.RemoveAll(filepath.Dir(p.path))
}

// wait lets ffmpeg end and records the outcome. feedErr only shows that ffmpeg
// stopped reading, so it is not passed on: a caller would take that broken pipe
// for its own reader's, and end quietly.
func (p *process) wait(feedErr error) {
	p.stdin.Close()
	err := p.reap()
	p.ended = true
	switch {
	case p.ctx.Err() != nil:
		p.err = p.ctx.Err()
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		p.err = p.failure("failed (" + err.Error() + ")")
	case feedErr != nil:
		p.err = p.failure("stopped before the last frame")
	}
}

// abandon kills ffmpeg rather than let it finish a video that nobody wants.
func (p *process) abandon() {
	if p.ctx.Err() == nil { // or else it is killed already, and its ID may be another's
		_ = kill(p.cmd.Process) // it fails only if ffmpeg has already gone
	}
	p.wait(nil)
	if p.ctx.Err() == nil {
		p.err = errors.New("the video was closed before its last frame")
	}
}

// failure returns an error that says what ffmpeg did, and then what it said.
func (p *process) failure(what string) error {
	if message := p.stderr.String(); message != "" {
		return fmt.Errorf("ffmpeg %s: %s", what, message)
	}
	return fmt.Errorf("ffmpeg %s", what)
}

// deliver copies the finished video to its destination.
func (p *process) deliver() error {
	info, err := os.Stat(p.path)
	if err != nil || info.Size() == 0 {
		return cmp.Or(p.ctx.Err(), p.failure("wrote no video"))
	}
	piece := make([]byte, min(info.Size(), 4<<20))
	for at := int64(0); at < info.Size(); at += int64(len(piece)) {
		piece = piece[:min(int64(len(piece)), info.Size()-at)]
		if err := readPiece(p.path, piece, at); err != nil || p.ctx.Err() != nil {
			return cmp.Or(p.ctx.Err(), err)
		}
		if _, err := p.dst.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// readPiece leaves the file closed, since Windows cannot remove an open one.
func readPiece(path string, piece []byte, at int64) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = f.ReadAt(piece, at)
	return err
}
