package frames

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/webp"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/palette"
)

// grain returns a picture that no format can make small.
func grain(side int) image.Image {
	m, random := image.NewNRGBA(image.Rect(0, 0, side, side)), rand.New(rand.NewPCG(1, 2))
	for p := range slices.Chunk(m.Pix, 4) {
		n := random.IntN(90 * 90 * 90)
		p[0], p[1], p[2], p[3] = uint8(n%90), uint8(n/90%90), uint8(n/90/90), 0xff
	}
	return m
}

func notesOf(c *Clip) string { return strings.Join(c.Info().Notes, "\n") }

func TestAJPEGShowsTheFirstFrame(t *testing.T) {
	for name, o := range map[string]Options{
		"indexed": {}, "in blocks": {Shape: ShapeSquare, Gap: new(0), Cell: 8, Grid: new(false)}, "true colour": {Glow: 0.5},
	} {
		o.Formats, o.Start = []Format{JPEG}, 1
		c := plan(t, named(t, "pulsar"), o)
		got, want := toNRGBA(must(jpeg.Decode(bytes.NewReader(encode(t, c, JPEG))))(t)), images(t, c)[0]
		if got.Rect != want.Rect {
			t.Fatalf("%s: it is %v, want %v", name, got.Rect, want.Rect)
		}
		off := 0
		for i, level := range got.Pix {
			off += int(max(level, want.Pix[i]) - min(level, want.Pix[i]))
		}
		if mean := float64(off) / float64(len(got.Pix)); mean > 1.5 {
			t.Errorf("%s: it is off by %.2f levels", name, mean)
		}
	}
	_, err := Plan(t.Context(), named(t, "glider"), Options{Formats: []Format{JPEG}, Palette: palette.Palette{}.WithBackground(color.Transparent)})
	if err == nil || !strings.Contains(err.Error(), "JPEG has no transparency") {
		t.Errorf("on a clear ground: %v", err)
	}
}

func TestAStripTakesAQuality(t *testing.T) {
	size := func(quality int) int {
		return len(encode(t, plan(t, named(t, "glider"), Options{Strip: StripBare, Formats: []Format{JPEG}, Quality: quality}), JPEG))
	}
	if low, usual := size(30), size(0); low >= usual {
		t.Errorf("quality 30 takes %d bytes, and the usual %d", low, usual)
	}
}

func TestAStillIsMadeToFit(t *testing.T) {
	for _, c := range []struct {
		format        Format
		side, quality int
		fits          bool
		note          string
	}{
		{PNG, 1100, 0, true, "at most 255 colours"},
		{JPEG, 1900, 0, true, "quality 85"},
		{JPEG, 1400, 100, false, "no way to stay under 2 MB"},
	} {
		o := Options{Target: TargetBluesky, Formats: []Format{c.format}, Size: image.Pt(c.side, c.side), Background: grain(c.side), Quality: c.quality}
		clip := plan(t, named(t, "glider"), o)
		file := encode(t, clip, c.format)
		m, _, err := image.Decode(bytes.NewReader(file))
		if err != nil || m.Bounds().Size() != o.Size || len(file) <= 2_000_000 != c.fits || !strings.Contains(notesOf(clip), c.note) {
			t.Errorf("%+v: %d bytes, with the error %v and the notes %q", c, len(file), err, notesOf(clip))
		}
	}
}

func TestAStillStickerIsAPlainWebP(t *testing.T) {
	telegram := Options{Target: TargetTelegramSticker, Formats: []Format{WebP}}
	for name, c := range map[string]*Clip{
		"a seed":   plan(t, named(t, "glider"), telegram),
		"a banner": must(Card{Text: "Hi", Style: StyleBanner}.Plan(t.Context(), telegram))(t),
	} {
		m := must(webp.Decode(bytes.NewReader(encode(t, c, WebP))))(t)
		if m.Bounds().Size() != image.Pt(512, 512) || lit(toNRGBA(m)) == 0 || notesOf(c) != "" {
			t.Errorf("%s is %v, with the notes %q", name, m.Bounds(), notesOf(c))
		}
	}
	// This takes between the limit of a still and that of an animation.
	heavy := Options{Target: TargetWhatsAppSticker, Background: grain(512), Frames: 1}
	if _, err := Plan(t.Context(), named(t, "glider"), heavy); err == nil || !strings.Contains(err.Error(), "cannot fit in 100 KB") {
		t.Errorf("a heavy still: %v", err)
	}
	heavy.Frames = 2
	plan(t, named(t, "glider"), heavy)
}

func TestVideoIsBroughtWithinItsDestination(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	mp4, small := []Format{MP4}, image.Pt(108, 192)
	for name, c := range map[string]struct {
		clip *Clip
		size image.Point
		fps  float64
	}{
		"a wide board": {plan(t, torus(t, 60, 4), Options{Target: TargetX, Formats: mp4, Cell: 4, Frames: 25, FPS: 25}), image.Pt(240, 80), 25},
		"a tall board": {plan(t, torus(t, 4, 60), Options{Target: TargetLinkedIn, Formats: mp4, Cell: 4, Frames: 75, FPS: 25}), image.Pt(100, 240), 25},
		"a low rate":   {plan(t, named(t, "glider"), Options{Target: TargetStory, Size: small, FPS: 10, Duration: 4 * time.Second}), small, 30},
		"a slow card":  {must(Card{Text: "Hi"}.Plan(t.Context(), Options{Target: TargetStory, Size: small, FPS: 12}))(t), small, 24},
		"a strip":      {plan(t, named(t, "glider"), Options{Target: TargetInstagram, Size: small, Strip: StripBare}), small, 30},
		"a card's reveal": {
			must(Card{Text: "Hi", Style: StyleWrite}.Plan(t.Context(), Options{Target: TargetTelegramSticker, Size: image.Pt(512, 160), Camera: CameraReveal}))(t),
			image.Pt(512, 160), 0,
		},
	} {
		e := c.clip.Encoding(MP4)
		if fps := float64(e.Frames) / e.Duration.Seconds(); e.Size != c.size || c.fps > 0 && int(fps+0.5) != int(c.fps) || strings.Contains(notesOf(c.clip), "limits") {
			t.Errorf("%s is %+v, with the notes %q", name, e, notesOf(c.clip))
		}
	}
}

func TestAStoryKeepsToItsBitRate(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	o := Options{Target: TargetStory, Size: image.Pt(640, 640), Cell: 2, FPS: 60, Duration: time.Second / 2}
	rate := func() int { return 16 * len(encode(t, plan(t, torus(t, 320, 320), o), MP4)) }
	// So short a clip, which is quick to make, gains a little from the encoder's buffer.
	const most = 28_000_000
	if got := rate(); got > most {
		t.Errorf("%d bits a second", got)
	}
	if o.Quality = 70; rate() <= most {
		t.Error("a given quality does not win, or the clip is too quiet to tell")
	}
}
