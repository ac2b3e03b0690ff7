package frames

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/life"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/seeds"
)

// directed returns the script for a seed, which needs no encoder.
func directed(t *testing.T, seed *seeds.Seed, o Options) *script.Script {
	t.Helper()
	all := o.clip()
	s := must(must(life.New(t.Context(), patternOf(seed), all))(t).Write(t.Context(), direct.Economy{}))(t)
	s.Notes = append(s.Notes, all.Notes(s)...)
	return s
}

func TestANoteAppearsExactlyWhenALimitIsBroken(t *testing.T) {
	size, in := image.Pt, func(f ...Format) []Format { return f }
	for _, c := range []struct {
		o    Options
		want string
	}{
		{Options{Target: TargetGitHub, Size: size(1600, 900)}, ""},
		{Options{Target: TargetGitHub, Formats: in(MP4, PNG, RLE, Y4M)}, ""},
		{Options{Target: TargetGitHub, Formats: in(GIF, WebP, WebP)}, "github does not take webp; it takes gif, png, jpg, mp4"},
		{Options{Target: TargetDiscord, Size: size(4000, 100), Formats: in(WebP)}, ""},
		{Options{Target: TargetDiscordEmoji, Size: size(1280, 720)}, "1280x720, where the most is 128x128"},
		{Options{Target: TargetSlackEmoji, Size: size(64, 128), Frames: 50}, ""},
		{Options{Target: TargetSlackEmoji, Frames: 51}, "51 frames, where the most is 50"},
		{Options{Target: TargetSlackEmoji, Frames: 51, Formats: in(PNG)}, ""},
		{Options{Target: TargetX, Size: size(1280, 1080), Frames: 217}, ""},
		{Options{Target: TargetX, Size: size(1280, 1080), Frames: 218}, "301 million pixels"},
		{Options{Target: TargetX, Frames: 400, Formats: in(MP4)}, ""},
		{Options{Target: TargetX, Frames: 400, Formats: in(MP4, GIF)}, "the gif breaks the limits of x: 400 frames"},
		{Options{Target: TargetX, Size: size(1280, 1080), FPS: 61, Frames: 30, Formats: in(MP4)},
			"1280x1080, where the most is 1280x1024 or 720x1280; 61 frames a second, where the most is 60; 0.492 s, where the least is 0.5"},
		{Options{Target: TargetMastodon, Size: size(720, 1280)}, ""},
		{Options{Target: TargetMastodon, Size: size(961, 960)}, "the most is 921600 pixels"},
		{Options{Target: TargetMastodon, Size: size(1920, 1080), FPS: 120, Formats: in(MP4)}, ""},
		{Options{Target: TargetMastodon, FPS: 240, Formats: in(MP4)}, "240 frames a second, where the most is 120"},
		{Options{Target: TargetEmail, Size: size(600, 900)}, ""},
		{Options{Target: TargetEmail, Size: size(601, 100)}, "the widest is 600"},
		{Options{Target: TargetStory, Duration: 2 * time.Second}, "2 s, where the least is 3"},
		{Options{Target: TargetStory, Duration: 2 * time.Second, Plays: 2}, ""},
		{Options{Target: TargetStory, Duration: 61 * time.Second}, "61 s, where the most is 60"},
		{Options{Target: TargetYouTube, Size: size(3840, 2160)}, ""},
		{Options{Target: TargetWhatsAppSticker, Size: size(256, 256)}, "it must be 512x512"},
		{Options{Target: TargetWhatsAppSticker, Duration: 10 * time.Second, Plays: 3}, ""},
		{Options{Target: TargetTelegramSticker, Size: size(511, 200), Duration: 3 * time.Second}, ""},
		{Options{Target: TargetTelegramSticker, Size: size(400, 400)}, "the longer side must be 512"},
		{Options{Target: TargetDiscordSticker, Formats: in(GIF), Duration: 6 * time.Second}, "6 s, where the most is 5"},
		{Options{Target: TargetBluesky, Formats: in(GIF)}, "bluesky does not take gif; it takes mp4, png, jpg, still webp"},
		{Options{Target: TargetBluesky, Duration: 601 * time.Second}, "601 s, where the most is 600"},
		{Options{Target: TargetDiscord, Formats: in(APNG)}, "discord does not take apng"},
		{Options{Target: TargetX, Size: size(720, 1280), Formats: in(MP4)}, ""},
		{Options{Target: TargetX, Size: size(1200, 400), Formats: in(MP4)}, ""},
		{Options{Target: TargetX, Size: size(1202, 400), Formats: in(MP4)}, "the widest shape is 3:1"},
		{Options{Target: TargetX, Size: size(300, 902), Formats: in(MOV)}, "the tallest shape is 1:3"},
		{Options{Target: TargetX, Size: size(30, 30), Formats: in(MP4)}, "the least is 32x32"},
		{Options{Target: TargetX, Formats: in(WebP, JPEG)}, ""},
		{Options{Target: TargetX, Frames: 9, Formats: in(WebP)}, "9 frames, where the most is 1"},
		{Options{Target: TargetTelegramSticker, Formats: in(WebP)}, ""},
		{Options{Target: TargetStory, FPS: 61, Duration: 3 * time.Second}, "61 frames a second, where the most is 60"},
		{Options{Target: TargetLinkedIn, Frames: 250, Size: size(1600, 400)}, ""},
		{Options{Target: TargetLinkedIn, Frames: 251}, "251 frames, where the most is 250"},
		{Options{Target: TargetLinkedIn, Size: size(1600, 400), Formats: in(MP4)}, "the widest shape is 2.4:1"},
		{Options{Target: TargetLinkedIn, Size: size(500, 1200), Formats: in(MP4)}, ""},
		{Options{Target: TargetInstagram, Formats: in(MP4, JPEG)}, ""},
		{Options{Target: TargetInstagram, Formats: in(GIF), FPS: 20}, "instagram does not take gif"},
		{Options{Target: TargetInstagram, Size: size(1080, 1920)}, ""},
		{Options{Target: TargetInstagram, Size: size(1080, 1920), Formats: in(JPEG)}, "the tallest shape is 1:1.25"},
		{Options{Target: TargetInstagram, Size: size(1922, 1080)}, "the widest is 1920"},
		{Options{Target: TargetTikTok, Size: size(358, 640), Formats: in(WebM)}, "the least is 360x360"},
		{Options{Target: TargetTikTok, Duration: 181 * time.Second}, "181 s, where the most is 180"},
		{Options{Target: TargetWhatsApp, Formats: in(MP4, PNG, JPEG, GIF)}, "whatsapp does not take gif"},
	} {
		notes := directed(t, named(t, "diehard"), c.o).Notes
		notes = slices.DeleteFunc(notes, func(note string) bool { return !strings.Contains(note, c.o.Target.String()) })
		if len(notes) != min(len(c.want), 1) || !strings.Contains(strings.Join(notes, ""), c.want) {
			t.Errorf("%v, %v, %v: got %q, want %q", c.o.Target, c.o.Formats, c.o.Size, notes, c.want)
		}
	}
}

func TestAnOpenLengthBreaksNoLimit(t *testing.T) {
	all := map[string]*seeds.Seed{
		"a word": must(seeds.Text("Hello", seeds.TextOptions{}))(t),
		"a dot":  must(seeds.Read(strings.NewReader("o!"), seeds.ReadOptions{}))(t),
	}
	for _, name := range strings.Fields("block blinker glider gosper-gun simkin-gun diehard r-pentomino") {
		all[name] = named(t, name)
	}
	for _, target := range []Target{TargetStory, TargetWhatsAppSticker, TargetTelegramSticker, TargetDiscordSticker, TargetBluesky, TargetLinkedIn, TargetTikTok} {
		for name, seed := range all {
			for flag, o := range map[string]Options{
				"nothing": {}, "bounce": {Bounce: true}, "reverse": {Reverse: true}, "tween": {Tween: new(2)}, "no tween": {Tween: new(0)},
				"fps": {FPS: 12}, "hold": {Hold: new(time.Second)}, "plays": {Plays: 2}, "reveal": {Camera: CameraReveal},
			} {
				o.Target = target
				if notes := directed(t, seed, o).Notes; len(notes) > 0 && (flag != "plays" || target != TargetStory) {
					t.Errorf("%s with %s: %q", name, flag, notes)
				}
			}
		}
		torus := must(named(t, "glider").In(seeds.World{Board: image.Pt(300, 300), Wrap: true}))(t)
		if s := directed(t, torus, Options{Target: target, Loop: true}); len(s.Notes) > 0 || !s.Lead().Timeline.Loop {
			t.Errorf("a loop of period 1200: %q", s.Notes)
		}
	}
}

func TestAStickerIsWhatItsDestinationTakes(t *testing.T) {
	file := encode(t, plan(t, torus(t, 250, 250), Options{Target: TargetWhatsAppSticker}), WebP)
	var length time.Duration
	frames := codectest.SplitWebP(t, file)
	for _, f := range frames {
		length += time.Duration(f.Delay) * time.Millisecond
	}
	if len(file) > 500_000 || frames[0].Bounds != image.Rect(0, 0, 512, 512) || length > 10*time.Second || length < 3*time.Second {
		t.Errorf("%d bytes last %v, and start with %v", len(file), length, frames[0].Bounds)
	}
}
