package ffmpeg

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"syscall/js"

	"github.com/liferender/liferender/internal/base/promise"
	"github.com/liferender/liferender/internal/codec"
)

// opener is a global function of the script that runs us; see the studio's video.js.
const opener = "openVideo"

// Find reports whether the browser's encoder can stand in for ffmpeg.
func Find(string) (string, error) {
	if !js.Global().Get(opener).Truthy() {
		return "", errors.New("this browser cannot make video")
	}
	return opener, nil
}

// Still fails, since a browser's pictures are decoded before they come here.
func Still(context.Context, string, []byte, string, string) ([]byte, error) {
	return nil, errors.New("this browser cannot read it")
}

// ReadTrack fails, since that takes ffmpeg.
func ReadTrack(context.Context, string, io.Reader, io.Writer, int) error {
	return errors.New("this browser cannot read it")
}

// Start returns a Writer that feeds the browser's encoder. The video reaches w
// during Close, which must always be called.
func (j Job) Start(ctx context.Context, w io.Writer) (codec.Writer, error) {
	s := j.input()
	if s.Transparent {
		return nil, errors.New("a browser cannot make transparent video; choose a background colour, or GIF, WebP or APNG")
	}
	var sound bytes.Buffer
	if j.Sound != nil {
		if err := j.Sound(&sound); err != nil {
			return nil, err
		}
	}
	samples := js.Global().Get("Uint8Array").New(sound.Len())
	js.CopyBytesToJS(samples, sound.Bytes())
	format := "mp4"
	if j.Container == WebM {
		format = "webm"
	}
	encoder, err := promise.Await(js.Global().Call(opener, format, s.Width, s.Height, s.Rate.PerSecond(), j.bitRate(), s.Decoder.Simple, samples))
	if err != nil {
		return nil, err
	}
	planes := js.Global().Get("Uint8Array").New(s.Width * s.Height * 3 / 2)
	return &video{j.newFeed(&cutter{encoder: encoder, planes: planes, lines: 2}), ctx, encoder, w}, nil
}

type video struct {
	codec.Writer
	ctx     context.Context
	encoder js.Value
	dst     io.Writer
}

func (v *video) Close() error {
	defer v.encoder.Call("release")
	if err := cmp.Or(v.ctx.Err(), v.Writer.Close()); err != nil {
		return err
	}
	file, err := promise.Await(v.encoder.Call("finish"))
	if err == nil {
		_, err = v.dst.Write(promise.Bytes(file))
	}
	return err
}

// A cutter takes the frames out of a Y4M stream, and hands them to an encoder.
type cutter struct {
	encoder, planes js.Value
	lines           int // of text, before the next frame
	filled          int // bytes of planes
}

func (c *cutter) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if c.lines > 0 {
			var ended bool
			if _, rest, ended = bytes.Cut(rest, []byte("\n")); ended {
				c.lines--
			}
			continue
		}
		n := js.CopyBytesToJS(c.planes.Call("subarray", c.filled), rest)
		if rest, c.filled = rest[n:], c.filled+n; c.filled == c.planes.Length() {
			if _, err := promise.Await(c.encoder.Call("add", c.planes)); err != nil {
				return 0, err
			}
			c.lines, c.filled = 1, 0
		}
	}
	return len(p), nil
}
