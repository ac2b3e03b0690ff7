package ffmpeg

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
)

// readBoxes adds the content of each box of an MP4 or MOV to all, by its name.
func readBoxes(file []byte, all map[string][]byte) map[string][]byte {
	for len(file) > 0 {
		size, name := binary.BigEndian.Uint32(file), string(file[4:8])
		if all[name], file = file[8:size], file[size:]; slices.Contains(strings.Fields("moov trak edts mdia minf stbl"), name) {
			readBoxes(all[name], all)
		}
	}
	return all
}

func word(box []byte, i int) int { return int(int32(binary.BigEndian.Uint32(box[4*i:]))) }

// held returns a second of patches, which x264 gives B-frames.
func held() codectest.Scene {
	s := patches(80, 48)
	s.Ticks = []int{10, 10, 10}
	return s
}

func TestVideoStartsAtZeroWithNoEditList(t *testing.T) {
	codectest.EachFFmpeg(t, func(t *testing.T, ffmpeg string) {
		for _, c := range []struct {
			container Container
			scene     codectest.Scene
		}{{MP4, held()}, {MOV, held()}, {MOV, held().Transparent()}} {
			path := record(t, Job{Program: ffmpeg, Container: c.container}, c.scene)
			boxes := readBoxes(readFile(t, path), map[string][]byte{})
			if _, found := boxes["edts"]; found {
				t.Errorf("container %d has an edit list", c.container)
			}
			for _, header := range []string{"mvhd", "mdhd"} {
				if seconds := float64(word(boxes[header], 4)) / float64(word(boxes[header], 3)); math.Abs(seconds-1) > 0.001 {
					t.Errorf("the %s of container %d says %g s, want 1", header, c.container, seconds)
				}
			}
			if offsets := boxes["ctts"]; !c.scene.Stream.Transparent && (offsets == nil || word(offsets, 3) != 0) {
				t.Errorf("container %d has no B-frames, or shows its first frame late: %v", c.container, offsets)
			}
			if got := string(output(t, "ffprobe", "-show_entries", "stream=start_time,duration,nb_frames", "-of", "csv=p=0", path)); !strings.HasPrefix(got, "0.000000,1.000000,30") {
				t.Errorf("container %d has the start, length and frames %s", c.container, got)
			}
		}
	})
}

func TestASimpleDecoderGetsMainWithoutBFrames(t *testing.T) {
	s := held()
	s.Stream.Decoder.Simple = true
	codectest.EachFFmpeg(t, func(t *testing.T, ffmpeg string) {
		expectVideo(t, record(t, Job{Program: ffmpeg}, s), s, "h264", "profile=Main has_b_frames=0")
	})
}

func TestADecodersBitRateHolds(t *testing.T) {
	const frames, most = 30, 1_000_000
	s := codectest.Soup{Columns: 120, Rows: 90, Cell: 2, Colors: 20, Frames: frames}.Scene("soup")
	s.Stream.Rate = codec.Rate{Ticks: 10, Seconds: 1}
	codectest.EachFFmpeg(t, func(t *testing.T, ffmpeg string) {
		for _, limit := range []int64{0, most} {
			s.Stream.Decoder.BitRate = limit
			if rate := probeRate(t, record(t, Job{Program: ffmpeg}, s)); rate > most != (limit == 0) {
				t.Errorf("with a limit of %d, the rate is %d", limit, rate)
			}
		}
	})
}

func probeRate(t *testing.T, path string) int {
	t.Helper()
	file := readFile(t, path)
	header := readBoxes(file, map[string][]byte{})["mvhd"]
	return 8 * len(file) * word(header, 3) / word(header, 4)
}
