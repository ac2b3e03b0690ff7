package settings

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"image"
	"io"

	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/internal/source/picture"
	"github.com/liferender/liferender/seeds"
)

// readSeed reads a pattern, or a picture just as --image would.
func (r *Request) readSeed(file io.Reader) (*seeds.Seed, error) {
	buffered := bufio.NewReaderSize(file, picture.HeadSize)
	head, err := buffered.Peek(picture.HeadSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case picture.Sniff(head):
		return r.readPicture(buffered)
	case err != nil: // a terminal would wait for a second end of file
		return seeds.Read(bytes.NewReader(head), r.readOptions())
	}
	return seeds.Read(buffered, r.readOptions())
}

// DecodePicture reads one, with the given ffmpeg if it is of a rarer kind.
func DecodePicture(ctx context.Context, program string, file io.Reader) (image.Image, error) {
	return picture.DecodeWith(file, func(file []byte, demuxer, graph string) ([]byte, error) {
		return ffmpeg.Still(ctx, program, file, demuxer, graph)
	})
}

func (r *Request) readPicture(file io.Reader) (*seeds.Seed, error) {
	m, err := DecodePicture(context.Background(), r.Options.FFmpeg, file)
	if err != nil {
		return nil, err
	}
	return seeds.Image(m, r.readOptions().Image)
}
