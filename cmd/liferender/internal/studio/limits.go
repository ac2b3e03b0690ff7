package studio

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/source/picture"
)

// A limit only ever refuses a render. One that changed it would make the
// download differ from what the command gives.
const (
	mostRenders  = 2
	mostSettings = 1_000_000 // bytes of JSON
	mostMemory   = 1 << 30   // for a world, and again for the frames in flight

	// A seed cannot be cancelled while it is made, so these keep that to about a second.
	mostCharacters = 200
	mostLettering  = 4000 // characters times the font size
	mostSoup       = 4096 * 4096
	mostPicture    = 64_000_000 // pixels
	// mostPasted keeps the command below the 128 KiB that Linux allows an argument.
	mostPasted = 100_000

	mostCanvas = 3840 * 2160
	mostFrames = 10_000
	mostPixels = 4_000_000_000 // in all frames together
)

// limits holds those that tests need to lower.
type limits struct {
	upload, output int64         // bytes
	queue, render  time.Duration // to wait for a slot, and to use it
}

func usualLimits() limits {
	return limits{upload: 32_000_000, output: 128_000_000, queue: 5 * time.Second, render: 2 * time.Minute}
}

// tooMuch blames a flag, which may be "", for an amount that is over a limit.
func tooMuch(flag, amount, limit string) error {
	return fault.Errorf(flag, "%s, and the studio stops at %s; ask for less, or use the command line", amount, limit)
}

// checkOrder refuses what can be seen to cost too much before any work is done.
func checkOrder(o *order) error {
	for _, flag := range []string{"text", "then", "from", "caption"} {
		if n := utf8.RuneCountInString(o.Values.Get(flag)); n > mostCharacters {
			return tooMuch(flag, fmt.Sprintf("has %d characters", n), strconv.Itoa(mostCharacters))
		}
	}
	if n := utf8.RuneCountInString(o.Values.Get("text")); n > 0 && o.FontSize() > mostLettering/n {
		return tooMuch("font-size", fmt.Sprintf("is %d", o.FontSize()), fmt.Sprintf("%d for a text of this length", mostLettering/n))
	}
	for _, flag := range []string{"pattern", "hex"} {
		if n := len(o.Values.Get(flag)); n > mostPasted {
			return fault.Errorf(flag, "is %s, too long for a command; save it as a file, and drop that here", bytesize.Format(int64(n)))
		}
	}
	if exceeds(o.SoupSize, mostSoup) {
		return tooMuch("soup", "is "+dimensions(o.SoupSize), "the area of 4096x4096")
	}
	return cmp.Or(checkPicture(o.upload.content), checkCanvas("size", o.Options.Size), checkFrames("frames", o.Options.Frames))
}

// checkPicture leaves what is no picture, or a broken one, to the seed's reader.
func checkPicture(file []byte) error {
	if size := picture.StatedSize(file); exceeds(size, mostPicture) {
		return tooMuch("seed", "is a picture of "+dimensions(size), fmt.Sprintf("%d megapixels", mostPicture/1_000_000))
	}
	return nil
}

// checkClip refuses a plan that would cost too much to encode.
func checkClip(clip *frames.Clip, f frames.Format) error {
	size, count := clip.Info().Size, clip.Encoding(f).Frames
	if err := cmp.Or(checkCanvas("", size), checkFrames("", count)); err != nil {
		return err
	}
	if count*size.X*size.Y > mostPixels {
		return tooMuch("", fmt.Sprintf("the clip has %d frames of %s", count, dimensions(size)),
			fmt.Sprintf("%d million pixels in all", mostPixels/1_000_000))
	}
	return nil
}

func checkCanvas(flag string, size image.Point) error {
	if exceeds(size, mostCanvas) {
		return tooMuch(flag, subject(flag)+"a canvas of "+dimensions(size), "the area of 3840x2160")
	}
	return nil
}

func checkFrames(flag string, count int) error {
	if count > mostFrames {
		return tooMuch(flag, fmt.Sprintf("%s%d frames", subject(flag), count), strconv.Itoa(mostFrames))
	}
	return nil
}

// subject returns the words that follow a flag, or stand in for one.
func subject(flag string) string {
	if flag == "" {
		return "the clip has "
	}
	return "gives "
}

// exceeds reports whether size has more than an area, however large its sides.
func exceeds(size image.Point, area int) bool { return size.Y > 0 && size.X > area/size.Y }

func dimensions(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

// readAtMost returns all of r, unless it is longer than limit. The error then
// opens with the flag and the given words.
func readAtMost(r io.Reader, limit int64, flag, opening string) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(content)) > limit {
		return nil, tooMuch(flag, opening+" too large", bytesize.Format(limit))
	}
	return content, err
}

// A meter counts what is written, and fails beyond a limit.
type meter struct {
	w              io.Writer
	written, limit int64
}

func (m *meter) Write(p []byte) (int, error) {
	if m.written += int64(len(p)); m.written > m.limit {
		return 0, tooMuch("", "the file is too large", bytesize.Format(m.limit))
	}
	return m.w.Write(p)
}
