package studio

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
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
	mostParts      = 64         // added seeds, in all panels and shots together
	mostHeadStart  = 2000       // generations for which those are run alone
	mostPanels     = 16
	mostValues     = 100 // of a setting that repeats
	mostFiles      = 8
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
	blank          time.Duration // for which a pattern may be planned with nothing to show
}

func usualLimits() limits {
	return limits{upload: 32_000_000, output: 128_000_000, queue: 5 * time.Second, render: 2 * time.Minute, blank: 400 * time.Millisecond}
}

// tooMuch blames a flag, which may be "", for an amount that is over a limit.
func tooMuch(flag, amount, limit string) error {
	return fault.Errorf(flag, "%s, and the studio stops at %s; ask for less, or use the command line", amount, limit)
}

// checkOrder refuses what can be seen to cost too much before any work is done.
func checkOrder(o *order) error {
	var soup, headStart int64
	lettering, parts := 0, 0
	for _, world := range o.worlds {
		if err := cmp.Or(checkWorld(world), checkLength(world.Options), checkFrames("frames", world.Options.Frames)); err != nil {
			return err
		}
		letters := utf8.RuneCountInString(strings.Join(slices.Concat(world.Values["text"], world.Values["then"]), ""))
		if size := world.Lettering.Size; letters > 0 && size > (mostLettering-lettering)/letters {
			return tooMuch("font-size", fmt.Sprintf("is %d", size), fmt.Sprintf("%d for a text of this length", (mostLettering-lettering)/letters))
		}
		lettering += letters * world.Lettering.Size
		parts += len(world.Values["add"])
		soup += int64(world.SoupSize.X * world.SoupSize.Y)
		for _, generations := range world.HeadStarts() {
			headStart += min(max(generations, 0), mostHeadStart+1)
		}
	}
	if parts > mostParts {
		return tooMuch("add", fmt.Sprintf("has %d seeds", parts), strconv.Itoa(mostParts))
	}
	if soup > mostSoup {
		return tooMuch(cmp.Or(o.firstOf("shot"), "panel"), "has too much soup in all", "the area of 4096x4096")
	}
	if headStart > mostHeadStart {
		return tooMuch("add", "runs its seeds alone for too long", fmt.Sprintf("%d generations in all", mostHeadStart))
	}
	for _, file := range o.files {
		if err := checkPicture(o.settingOf(file), file.content); err != nil {
			return err
		}
	}
	return checkCanvas("size", o.Options.Size)
}

// checkWorld refuses a seed that would be slow to make.
func checkWorld(r *settings.Request) error {
	for _, flag := range []string{"text", "then", "from", "caption"} {
		for _, text := range r.Values[flag] {
			n := utf8.RuneCountInString(text)
			if n > mostCharacters {
				return tooMuch(flag, fmt.Sprintf("has %d characters", n), strconv.Itoa(mostCharacters))
			}
		}
	}
	for _, flag := range []string{"pattern", "hex"} {
		if n := len(r.Values.Get(flag)); n > mostPasted {
			return fault.Errorf(flag, "is %s, too long for a command; save it as a file, and drop that here", bytesize.Format(int64(n)))
		}
	}
	if exceeds(r.SoupSize, mostSoup) {
		return tooMuch("soup", "is "+dimensions(r.SoupSize), "the area of 4096x4096")
	}
	return nil
}

// checkLength refuses a time that is too long, which planning would take long to find.
func checkLength(o frames.Options) error {
	const usualFPS = 25
	count := func(length time.Duration) int { return int(min(length.Seconds()*cmp.Or(o.FPS, usualFPS), 1e15)) }
	for _, key := range o.Keys {
		if err := checkFrames("key", count(key.Time)); err != nil {
			return err
		}
	}
	return checkFrames("duration", count(o.Duration))
}

// checkPicture leaves what is no picture, or a broken one, to the seed's reader.
func checkPicture(flag string, file []byte) error {
	if size := picture.StatedSize(file); exceeds(size, mostPicture) {
		return tooMuch(flag, "is a picture of "+dimensions(size), fmt.Sprintf("%d megapixels", mostPicture/1_000_000))
	}
	return nil
}

// checkClip refuses a plan that would cost too much to encode. It blames the
// setting that is likeliest to have caused that.
func (o *order) checkClip(clip *frames.Clip, f frames.Format) error {
	spatial := []string{"cell", "size", "view", "board", "panel", "margin"}
	temporal := []string{"shot", "duration", "frames", "key", "until", "plays", "tween", "hold", "hold-end", "fps"}
	size, count := clip.Info().Size, clip.Encoding(f).Frames
	if err := checkCanvas("", size); err != nil {
		return o.blame(err, spatial)
	}
	if err := checkFrames("", count); err != nil {
		return o.blame(err, temporal)
	}
	if count*size.X*size.Y > mostPixels {
		return o.blame(tooMuch("", fmt.Sprintf("the clip has %d frames of %s", count, dimensions(size)),
			fmt.Sprintf("%d million pixels in all", mostPixels/1_000_000)), append(temporal, spatial...))
	}
	return nil
}

// blame lays err on the first of some settings that o has.
func (o *order) blame(err error, suspects []string) error {
	if flag := o.firstOf(suspects...); flag != "" {
		return &fault.Error{Kind: fault.Usage, Flag: flag, Message: err.Error()}
	}
	return err
}

func (o *order) firstOf(names ...string) string {
	if i := slices.IndexFunc(names, o.Values.Has); i >= 0 {
		return names[i]
	}
	return ""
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
