// Package ffmpeg makes MP4, WebM and MOV files by feeding raw video to the
// ffmpeg program, or in a browser to the browser's own encoder.
package ffmpeg

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/rgba"
	"github.com/liferender/liferender/internal/codec/y4m"
)

// A Container is a kind of video file. It decides the video codec.
type Container int

// The containers.
const (
	MP4  Container = iota // H.264
	WebM                  // VP9, with alpha if transparent
	MOV                   // H.264, or ProRes 4444 if transparent
)

const (
	// maxSide is the limit of the H.264 encoder, and of most decoders.
	maxSide = 16384
	// maxPixels is a round number under the largest picture that ffmpeg takes.
	maxPixels = 250_000_000
	// defaultQuality gives a CRF of 16 in H.264 and 24 in VP9.
	defaultQuality = 70
)

// A Job describes one video. An odd width or height is padded by a pixel, since
// players need even sides.
type Job struct {
	Program   string // the path of ffmpeg, from Find
	Container Container
	Quality   int // from 1 (smallest) to 100 (best); 0 is the default
	Stream    codec.Stream
	// Sound, if not nil, writes the samples that go with it, as package wav describes.
	Sound func(io.Writer) error
}

// ErrTrack is the error of ReadTrack for a file that is at fault.
var ErrTrack = errors.New("is damaged, or is no audio file that ffmpeg reads")

// Check reports whether the video can be made.
func (j Job) Check() error {
	s := j.input()
	switch {
	case j.Quality < 0 || j.Quality > 100:
		return fmt.Errorf("video quality %d is out of range: choose 1 to 100", j.Quality)
	case s.Transparent && j.Container == MP4:
		return errors.New("MP4 has no transparency: choose a background colour, or write WebM or MOV")
	case max(s.Width, s.Height) > maxSide || s.Width*s.Height > maxPixels:
		return fmt.Errorf("%dx%d is too large for video, which holds %d pixels a side and %d million in all: choose a smaller size",
			j.Stream.Width, j.Stream.Height, maxSide, maxPixels/1_000_000)
	case s.Transparent:
		return nil
	}
	return y4m.Check(s)
}

// NewCompressor returns a Compressor whose frames suit the Writer from Start.
func (j Job) NewCompressor() codec.Compressor {
	s := j.input()
	newCompressor := y4m.NewCompressor
	if s.Transparent {
		newCompressor = rgba.NewCompressor
	}
	if s.Width == j.Stream.Width && s.Height == j.Stream.Height {
		return newCompressor(s)
	}
	return &padder{next: newCompressor(s), width: s.Width, height: s.Height}
}

// newFeed returns the Writer of what ffmpeg reads.
func (j Job) newFeed(stdin io.Writer) codec.Writer {
	if j.Stream.Transparent {
		return rgba.NewWriter(stdin, j.input())
	}
	return y4m.NewWriter(stdin, j.input())
}

// input returns the stream as ffmpeg gets it, with even sides.
func (j Job) input() codec.Stream {
	s := j.Stream
	s.Width += s.Width % 2
	s.Height += s.Height % 2
	return s
}

const quiet = "-hide_banner -nostats -loglevel error"

// args returns ffmpeg's arguments that read the frames and write the video to path.
func (j Job) args(encoder, path string) []string {
	const (
		// Without tags, players guess the matrix from the picture's height.
		tags = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"
		// This keeps random identifiers out of the file.
		repeatable = "-fflags +bitexact"
	)
	line := strings.Join([]string{j.source(), encoder, tags, repeatable, j.muxer()}, " ")
	return append(strings.Fields(line), "file:"+path)
}

// setTags marks the frames themselves, from which ffmpeg 7 takes the tags.
const setTags = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"

func (j Job) source() string {
	if !j.Stream.Transparent {
		return "-f yuv4mpegpipe -i pipe:0 -vf " + setTags
	}
	// Left alone, ffmpeg would convert with the BT.601 matrix.
	const convert = "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp"
	return j.rawSource("rgba") + " -vf " + convert + "," + setTags
}

func (j Job) rawSource(pixels string) string {
	s := j.input()
	return fmt.Sprintf("-f rawvideo -pixel_format %s -video_size %dx%d -framerate %d/%d -i pipe:0",
		pixels, s.Width, s.Height, s.Rate.Ticks, s.Rate.Seconds)
}

func (j Job) muxer() string {
	// Instagram and YouTube ask for no edit list. Without one, only negative
	// offsets let a video with B-frames start at 0.
	const boxes = "-use_editlist 0 -movflags +faststart+negative_cts_offsets"
	switch j.Container {
	case WebM:
		return "-f webm"
	case MOV:
		return boxes + "+write_colr -f mov"
	}
	return boxes + " -f mp4"
}
