package ffmpeg

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/liferender/liferender/internal/codec"
)

// pipeDelay bounds the wait for stderr to close after ffmpeg has ended, in case
// a wrapper script has left a process that holds it.
const pipeDelay = 2 * time.Second

// A process is a running ffmpeg. It writes to a private folder rather than to
// the destination, since it has to seek, and so that it never interprets a
// user's file name.
type process struct {
	ctx     context.Context
	cmd     *exec.Cmd
	stdin   io.Closer
	feed    codec.Writer // writes to stdin
	stderr  transcript
	path    string // the file that ffmpeg writes, alone in its folder
	dst     io.Writer
	pending int   // frames still to come
	ended   bool  // ffmpeg has been reaped
	err     error // why it failed, once ended
}

// Start runs ffmpeg and returns a Writer that feeds it. The video reaches w
// during Close, which must always be called: it reaps ffmpeg and removes the
// temporary file. If ctx is cancelled or frames are missing, Close kills ffmpeg
// and returns an error.
func (j Job) Start(ctx context.Context, w io.Writer) (codec.Writer, error) {
	dir, err := os.MkdirTemp("", "liferender-")
	if err != nil {
		return nil, fmt.Errorf("video needs a temporary folder: %w", err)
	}
	p := &process{ctx: ctx, path: filepath.Join(dir, "video"), dst: w, pending: j.Stream.Frames}
	p.cmd = exec.CommandContext(ctx, j.Program, j.args(p.path)...)
	p.cmd.Stderr = &p.stderr
	p.cmd.SysProcAttr = ownGroup()
	p.cmd.Cancel = func() error { return kill(p.cmd.Process) }
	p.cmd.WaitDelay = pipeDelay
	stdin, err := p.cmd.StdinPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		os.Remove(dir)
		return nil, fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	p.stdin, p.feed = stdin, j.newFeed(stdin)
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
	defer os.RemoveAll(filepath.Dir(p.path))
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

// wait lets ffmpeg end and records the outcome. feedErr only shows that ffmpeg
// stopped reading, so it is not passed on: a caller would take that broken pipe
// for its own reader's, and end quietly.
func (p *process) wait(feedErr error) {
	p.stdin.Close()
	err := p.cmd.Wait()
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
	_ = kill(p.cmd.Process) // it fails only if ffmpeg has already gone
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
	if info, err := os.Stat(p.path); err != nil || info.Size() == 0 {
		return p.failure("wrote no video")
	}
	f, err := os.Open(p.path)
	if err != nil {
		return err
	}
	defer f.Close()
	const piece = 8 << 20 // bytes between looks at the context
	for p.ctx.Err() == nil {
		if _, err := io.CopyN(p.dst, f, piece); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return p.ctx.Err()
}
