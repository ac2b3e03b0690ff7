//go:build unix

package ffmpeg

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
)

// lacking returns a real ffmpeg that lists only the given encoders. It fails to
// use any other, and h264_nvenc, as on a machine without that hardware.
func lacking(t *testing.T, ffmpeg string, listed ...string) string {
	t.Helper()
	script := "#!/bin/sh\ncase \"$*\" in\n*-encoders) echo ' V..... = Video'\n"
	for _, name := range listed {
		script += "echo ' V....D " + name + " An encoder'\n"
	}
	script += ";;\n*h264_nvenc*) exit 1;;\n"
	for _, name := range listed {
		// No machine is sure to have a hardware encoder, so x264 plays its part.
		script += fmt.Sprintf("*' %[1]s '*) for a; do shift; case $a in h264_*) a=libx264; esac; set -- \"$@\" \"$a\"; done; exec '%[2]s' \"$@\";;\n", name, ffmpeg)
	}
	path := filepath.Join(t.TempDir(), "ffmpeg")
	if err := os.WriteFile(path, []byte(script+"*) echo Unknown encoder >&2; exit 1\nesac\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnotherH264EncoderStandsIn(t *testing.T) {
	s := patches(80, 48)
	t.Run("OpenH264", func(t *testing.T) {
		j := Job{Program: lacking(t, codectest.CurrentFFmpeg(t), "libopenh264")}
		expectVideo(t, record(t, j, s), s, "h264", "codec_name=h264 pix_fmt=yuv420p color_range=tv")

		soup, best := codectest.Soup{Columns: 16, Rows: 16, Cell: 4, Colors: 20, Frames: 3}.Scene("soup"), j
		best.Quality = 100
		if usual, more := len(readFile(t, record(t, j, soup))), len(readFile(t, record(t, best, soup))); more <= usual {
			t.Errorf("the best quality takes %d bytes, and the usual %d", more, usual)
		}
	})
	t.Run("after one that does not work", func(t *testing.T) {
		j := Job{Program: lacking(t, testenv.Program(t, "ffmpeg"), "h264_nvenc", "h264_qsv")}
		expectVideo(t, record(t, j, s), s, "h264", "codec_name=h264")
	})
}

func TestAMissingEncoderIsExplained(t *testing.T) {
	program := lacking(t, "false", "mpeg4", "h264_nvenc")
	expectNoLitter(t)
	for want, j := range map[string]Job{
		"no libx264, nor another H.264 encoder that works at 2x2: write .webm": {Container: MP4, Stream: small().Stream},
		"no libvpx-vp9 encoder: write .mp4":                                    {Container: WebM, Stream: small().Stream},
		"no prores_ks encoder: write .webp":                                    {Container: MOV, Stream: small().Transparent().Stream},
	} {
		j.Program = program
		if _, err := j.Start(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(fault.WithFlags(err.Error()), "--ffmpeg") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func probeNumber(t *testing.T, path, entry string) int {
	t.Helper()
	n, err := strconv.Atoi(strings.TrimSpace(string(output(t, "ffprobe", "-show_entries", "stream="+entry, "-of", "csv=p=0", path))))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestH264StaysWithinCommonDecoders(t *testing.T) {
	codectest.EachFFmpeg(t, func(t *testing.T, ffmpeg string) {
		for _, c := range []struct{ width, height, fps, level int }{
			{1280, 720, 60, 41}, {1080, 1920, 30, 41}, {1920, 1080, 60, 42}, {3840, 2160, 30, 51},
		} {
			s := codectest.New("flat", 1, codectest.Draw(c.width, c.height, func(_, _ int) int { return 0 }))
			s.Stream.Rate = codec.Rate{Ticks: c.fps, Seconds: 1}
			if got := probeNumber(t, record(t, Job{Program: ffmpeg}, s), "level"); got > c.level {
				t.Errorf("%+v is at level %d", c, got)
			}
		}
	})
}

func TestOnlyAHighQualityPassesTheLevelsBitRate(t *testing.T) {
	s := codectest.Noise("noise", 640, 480, 200, 1)
	s.Stream.Rate = codec.Rate{Ticks: 60, Seconds: 1}
	// x264 writes its settings into the stream.
	for quality, capped := range map[int]bool{0: true, 40: true, 71: false} {
		if video := string(readFile(t, record(t, Job{Quality: quality}, s))); strings.Contains(video, "vbv_maxrate=62500") != capped {
			t.Errorf("quality %d: want a cap: %v", quality, capped)
		}
	}
}
