package frames

import (
	"bytes"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/codec/wav"
	"github.com/liferender/liferender/internal/sound/soundtest"
)

func withMusic(o Options) Options {
	o.Sound, o.Formats, o.Size = LifeSound(), append(o.Formats, WAV), image.Pt(240, 240)
	return o
}

func listen(t *testing.T, c *Clip) (left, right soundtest.Channel) {
	t.Helper()
	return soundtest.Split(encode(t, c, WAV)[len(wav.Header(0)):])
}

func saved(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// judge runs ffmpeg on a file, and returns what it writes and what it says.
func judge(t *testing.T, path, args string) (written []byte, said string) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(testenv.Program(t, "ffmpeg"), append([]string{"-i", path}, strings.Fields(args)...)...)
	cmd.Stderr = &stderr
	written, err := cmd.Output()
	if err != nil {
		t.Fatal(err, &stderr)
	}
	return written, stderr.String()
}

func TestMusicIsCleanAndAtItsLevel(t *testing.T) {
	for name, clip := range map[string]*Clip{
		"gun":    plan(t, named(t, "gosper-gun"), withMusic(Options{})),
		"soup":   plan(t, torus(t, 60, 60), withMusic(Options{Duration: 4 * time.Second, Reverse: true})),
		"reveal": plan(t, named(t, "acorn"), withMusic(Options{Duration: 4 * time.Second, Camera: CameraReveal})),
		"film": must(PlanFilm(t.Context(), []Shot{
			{Options: Options{Titles: []Title{{Text: "Hi"}}, Duration: time.Second}},
			{Seed: named(t, "glider"), Options: Options{Duration: 4 * time.Second}, Transition: Transition{Kind: TransitionLife}},
			{Card: &Card{Text: "Hi", Style: StyleFireworks}, Options: Options{Duration: 2 * time.Second}},
		}, withMusic(Options{})))(t),
		"write":     must(Card{Text: "Hi"}.Plan(t.Context(), withMusic(Options{})))(t),
		"fireworks": must(Card{Text: "Hi", Style: StyleFireworks}.Plan(t.Context(), withMusic(Options{})))(t),
	} {
		t.Run(name, func(t *testing.T) {
			file := encode(t, clip, WAV)
			left, _ := soundtest.Split(file[len(wav.Header(0)):])
			if click := slices.Concat(left, left).Click(); click > 2e-3 || math.Abs(left.Mean()) > 1e-3 || clip.Info().Loop != (left[:100].Peak() > 0.01 && left[len(left)-100:].Peak() > 0.01) {
				t.Errorf("it clicks by %.5f, has an offset of %.5f, and ends at %.3f", click, left.Mean(), left[len(left)-100:].Peak())
			}
			// What four filters leave is between 200 and 2,000 Hz.
			band, said := judge(t, saved(t, "a.wav", file), "-af ebur128=peak=true,highpass=200,highpass=200,lowpass=2000,lowpass=2000 -f s16le -")
			if left, _ = soundtest.Split(band); inScale(left) < 0.9 {
				t.Errorf("only %.2f of it is in the scale", inScale(left))
			}
			figures := regexp.MustCompile(`(?s)Summary.* I: +(\S+).*Peak: +(\S+)`).FindStringSubmatch(said)
			loudness, peak := must(strconv.ParseFloat(figures[1], 64))(t), must(strconv.ParseFloat(figures[2], 64))(t)
			if math.Abs(loudness+16) > 1 || peak > -2 {
				t.Errorf("%v LUFS, with a true peak of %v", loudness, peak)
			}
		})
	}
}

// inScale returns the share of the energy at the pitches of a piano that is at C, D, E, G and A.
func inScale(c soundtest.Channel) float64 {
	var in, all float64
	for part := range slices.Chunk(c[:len(c)/12000*12000], 12000) {
		for key := range 36 {
			energy := math.Pow(part.Strength(261.63*math.Exp2(float64(key)/12)), 2)
			if all += energy; slices.Contains([]int{0, 2, 4, 7, 9}, key%12) {
				in += energy
			}
		}
	}
	return in / all
}

func TestMusicIsOfWhatIsInView(t *testing.T) {
	hear := func(rle string, view image.Rectangle) (left, right soundtest.Channel) {
		return listen(t, plan(t, pasted(t, rle), withMusic(Options{View: view, Frames: 20, FPS: 10})))
	}
	const c4, e6 = 261.63, 1318.5
	for _, side := range []int{60, 6000} { // the second has many cells to a pixel
		if left, right := hear("3o!", image.Rect(-2, 3-side, side-2, 3)); left.Strength(c4) < 2*right.Strength(c4) || left.Strength(c4) < 30*left.Strength(e6) {
			t.Errorf("a blinker at the bottom left of %d cells is not low and on the left", side)
		}
		if left, right := hear("3o!", image.Rect(5-side, -2, 5, side-2)); right.Strength(e6) < 2*left.Strength(e6) || right.Strength(e6) < 30*right.Strength(c4) {
			t.Errorf("a blinker at the top right of %d cells is not high and on the right", side)
		}
	}
	for rle, view := range map[string]image.Rectangle{"2o$2o!": image.Rect(-9, -9, 9, 9), "3o!": image.Rect(9, 9, 30, 30)} {
		if left, _ := hear(rle, view); left.Peak() > 0.04 {
			t.Errorf("%s in %v is not quiet", rle, view)
		}
	}
}

func TestMusicPlaysBackwardsWithThePicture(t *testing.T) {
	for _, reverse := range []bool{false, true} {
		left, _ := listen(t, plan(t, pasted(t, "bo$2bo$3o!"), withMusic(Options{View: image.Rect(0, 0, 26, 26), Frames: 100, FPS: 25, Reverse: reverse})))
		low := func(at float64) float64 {
			part := left.During(at, at+0.2)
			return part.Strength(261.63) + part.Strength(293.66) + part.Strength(329.63)
		}
		if early, late := low(0.2), low(3.4); reverse && early < 5*late || !reverse && late < 5*early {
			t.Errorf("with Reverse %v, the lowest notes are %.4f early and %.4f late", reverse, early, late)
		}
	}
}

func TestAChangeOfStateIsABirth(t *testing.T) {
	if left, _ := listen(t, plan(t, named(t, "wireworld-diodes"), withMusic(Options{}))); left.Peak() < 0.1 {
		t.Error("electrons on their wires make no music")
	}
}

func TestMusicIsTheSameOnAnyWorkersAndEngine(t *testing.T) {
	music := func(workers int, engine Engine) []byte {
		return encode(t, plan(t, named(t, "acorn"), withMusic(Options{Frames: 50, Step: 31, FPS: 25, Workers: workers, Engine: engine})), WAV)
	}
	if !bytes.Equal(music(1, EngineTiles), music(5, EngineHash)) {
		t.Error("they differ")
	}
}

func TestVideoHasItsSoundInTime(t *testing.T) {
	codectest.EachFFmpeg(t, func(t *testing.T, ffmpeg string) {
		// The first births are in frame 30.
		o := Options{Duration: 1500 * time.Millisecond, FPS: 60, Hold: new(time.Second / 2), Ramp: new(time.Duration(0)), Tween: new(0), FFmpeg: ffmpeg}
		for f, codec := range map[Format]string{MP4: "aac (LC)", MOV: "aac (LC)", WebM: "opus"} {
			o.Formats = []Format{f}
			samples, said := judge(t, saved(t, "video", encode(t, plan(t, pasted(t, "3o!"), withMusic(o)), f)), "-f s16le -")
			left, _ := soundtest.Split(samples)
			if !strings.Contains(said, "Audio: "+codec) || !strings.Contains(said, "48000 Hz, stereo") || len(left) < 72000 || len(left) > 72000+1024 {
				t.Fatalf("%v has %d samples: %s", f, len(left), said)
			}
			if onset := left.During(0, 0.6).Onset(); onset < 0.5 || onset > 0.51 {
				t.Errorf("in %v, births at 0.5 s sound at %.4f", f, onset)
			}
		}
	})
}

func TestAACAddsNoBurstOfNoise(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	clip := plan(t, named(t, "gosper-gun"), withMusic(Options{Formats: []Format{MP4}, Loop: true, Duration: 6 * time.Second, FPS: 20}))
	samples, _ := judge(t, saved(t, "a.mp4", encode(t, clip, MP4)), "-f s16le -")
	got, _ := soundtest.Split(samples)
	noise, _ := listen(t, clip)
	for i := range noise {
		noise[i] -= got[i]
	}
	if peak := noise.During(0.1, 5.9).Peak(); peak > 0.015 {
		t.Errorf("it is off by %.3f", peak)
	}
}

func TestMaxSizeCountsTheSound(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	clip := plan(t, named(t, "pulsar"), withMusic(Options{Formats: []Format{MP4}, Frames: 12, FPS: 4, MaxSize: 70_000}))
	if size := len(encode(t, clip, MP4)); size > 70_000 || clip.Info().Notes == nil {
		t.Errorf("%d bytes, with the notes %q", size, clip.Info().Notes)
	}
}

func TestATrack(t *testing.T) {
	codectest.EachFFmpeg(t, func(t *testing.T, ffmpeg string) {
		folder := t.TempDir()
		track := filepath.Join(folder, "-a: 100%d.m4a")
		if out, err := exec.Command(ffmpeg, "-f", "lavfi", "-i", "aevalsrc=sin(440*2*PI*t)/4|0:d=1.5", "-f", "lavfi", "-i", "color=red:d=0.04",
			"-map", "0", "-map", "1", "-c:v", "png", "-disposition:v", "attached_pic", "-metadata", "title=Private", "-movflags", "+faststart", "file:"+track).CombinedOutput(); err != nil {
			t.Fatal(string(out))
		}
		video := func(path, ffmpeg string) ([]byte, error) {
			o := Options{Sound: SoundFile(path), Formats: []Format{MP4}, Size: image.Pt(32, 32), Frames: 12, FPS: 4, FFmpeg: ffmpeg}
			clip, err := Plan(t.Context(), named(t, "blinker"), o)
			var file bytes.Buffer
			if err == nil {
				err = clip.Encode(t.Context(), &file, MP4)
			}
			return file.Bytes(), err
		}
		temporary := t.TempDir()
		t.Setenv("TMPDIR", temporary)
		file := must(video(track, ffmpeg))(t)
		samples, said := judge(t, saved(t, "a.mp4", file), "-f s16le -")
		left, right := soundtest.Split(samples)
		if again := left.During(1.8, 2.3).Strength(440); math.Abs(again-0.25) > 0.01 || right.Peak() > 0.01 || left.During(2.99, 3).Peak() > 0.005 {
			t.Errorf("its second lap has a level of %.3f, and it ends at %.3f", again, left.During(2.99, 3).Peak())
		}
		if bytes.Contains(file, []byte("Private")) || bytes.Contains(file, []byte("PNG\r\n")) {
			t.Errorf("its tags were kept: %s", said)
		}

		whole := must(os.ReadFile(track))(t)
		song := saved(t, "song.m4a", whole)
		playlist := filepath.Join(filepath.Dir(song), "list.m4a")
		if err := os.WriteFile(playlist, []byte("ffconcat version 1.0\nfile song.m4a\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, bad := range []string{"", folder, playlist, saved(t, "cut.m4a", whole[:len(whole)*9/10]), saved(t, "silent.wav", wav.Header(0))} {
			if file, err := video(bad, ffmpeg); !errors.Is(err, ErrInput) || OptionAtFault(err) != "sound" || len(file) > 0 {
				t.Errorf("%q gives %d bytes and %v", bad, len(file), err)
			}
		}
		if dying := saved(t, "ffmpeg", []byte("#!/bin/sh\nhead -c 4000 /dev/zero; kill -9 $$\n")); runtime.GOOS != "windows" && os.Chmod(dying, 0o700) == nil {
			if _, err := video(track, dying); err == nil || !strings.Contains(err.Error(), "ffmpeg failed (signal: killed)") {
				t.Errorf("a dying ffmpeg gives %v", err)
			}
		}
		if left := must(os.ReadDir(temporary))(t); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
}

func TestASilentClipHasNoWAV(t *testing.T) {
	if err := plan(t, named(t, "glider"), Options{}).Encode(t.Context(), io.Discard, WAV); OptionAtFault(err) != "sound" {
		t.Errorf("it gives %v", err)
	}
}
