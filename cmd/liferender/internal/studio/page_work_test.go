package studio

import (
	"encoding/binary"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/base/testenv"
)

func TestBrowserWorkIsKept(t *testing.T) {
	needsThorough(t)
	runSteps(t,
		step{"Back undoes, and a reload keeps every tab and file", undoesAndReloads},
		step{"a recipe opens by being dropped", opensRecipe},
		step{"a film's recipe plays, once its files have come", opensFilm},
		step{"a link is held to the limits", limitsLinks},
	)
}

func TestBrowserFilesAndFormats(t *testing.T) {
	needsThorough(t)
	runSteps(t,
		step{"a file is judged by its content", judgesFiles},
		step{"the browser decodes what Go cannot", decodesInBrowser},
		step{"any language is drawn", drawsAnyLanguage},
		step{"WebP and APNG are the command's", makesSameBytes},
		step{"sound plays only after a tap, and goes into video", makesSound},
		step{"a clip plays though its file cannot be made", playsWithoutFile},
		step{"video is described as the file is", makesVideo},
	)
}

func undoesAndReloads(b *tab) {
	b.open(tiny, "ready")
	b.press(message, "Ciao")
	b.await("--text Ciao --style write --size 200x120 -o Ciao.gif")
	b.drop(upload{"logo.png", logo(b.t)})
	const withLogo = "--text Ciao --style write --size 200x120 --logo logo.png -o Ciao.gif"
	b.await(withLogo)
	b.click(`[name="source"][value="pattern"]`)
	b.await("gosper-gun --size 200x120 -o gosper-gun.gif")

	b.do(chromedp.Reload())
	b.await("gosper-gun --size 200x120 -o gosper-gun.gif")
	b.click(`[name="source"][value="message"]`)
	b.await(withLogo)
	eval[bool](b, "(history.go(-3), true)")
	b.await("--text Ciao --style write --size 200x120 -o Ciao.gif")
	if got := eval[string](b, "$(%q).value", message); got != "Ciao" {
		b.t.Errorf("the message is %q", got)
	}
	eval[bool](b, "(history.forward(), true)")
	b.await(withLogo)
}

func opensRecipe(b *tab) {
	b.open(tiny, "ready")
	b.drop(upload{"logo.png", logo(b.t)})
	b.click(control("then", ".more"))
	check(b.t, b.driver.keys("Yo"))
	const command = "--text Hi --style write --then Yo --size 200x120 --logo logo.png -o Hi.gif"
	b.await(command)
	b.click("#equivalent summary")
	recipe := b.save("#recipe", "Hi.toml")

	b.open("#v=1&seed=block", "ready")
	b.drop(upload{"saved.txt", recipe})
	b.until("a call for the logo", func() bool {
		return b.text(control("logo", ".error")) == "“logo.png” is not here; drop the file on the page"
	})
	b.drop(upload{"logo.png", logo(b.t)})
	b.await(command)
}

func opensFilm(b *tab) {
	shots := []string{"--title Life", "ship.rle --graph", "card Bye --style wreath"}
	recipe := "version = 1\nformat = 'gif'\nsize = '320x180'\nduration = '1s'\ntransition = 'life 0.5s'\nink = 'gold'\nshot = ['" + strings.Join(shots, "', '") + "']"
	b.visit("#v=1&seed=block", "block -o block.gif")
	b.drop(upload{"film.toml", []byte(strings.Replace(recipe, "ship", "art/ship", 1))})
	b.awaitText("#notice", "Shot 2: “ship.rle” is not here")
	ship := upload{"ship.rle", []byte(glider)}
	b.drop(ship)
	b.settle("ready")
	name := b.text("#command")[strings.LastIndex(b.text("#command"), " ")+1:]
	b.wantSame(b.save("#download", name), settings.Values{"size": {"320x180"}, "duration": {"1s"}, "transition": {"life 0.5s"}, "ink": {"gold"}, "shot": shots}, ship)
	if got := b.text("#duration"); got != "3 s" {
		b.t.Errorf("the film lasts %s", got)
	}
}

func limitsLinks(b *tab) {
	for fragment, want := range map[string]string{
		"#v=2&text=Hi":                          "made by a newer studio",
		"#v=1&text=" + strings.Repeat("a", 201): "Message has 201 characters",
		"#v=1&text=Hi&duration=1h":              "Duration gives 90000 frames, and the studio stops at 10000; ask for less",
		"#v=1&seed=page/index.html":             "“page/index.html” is not here",
	} {
		if b.open(fragment, "failed"); !strings.Contains(b.text("#notice"), want) || strings.Contains(b.text("#notice"), "command") {
			b.t.Errorf("%.30s: the page says %q, want %q", fragment, b.text("#notice"), want)
		}
	}
	b.open("#v=1&seed=block&output=x.gif&__proto__=x", "ready")
	if b.await("block -o block.gif"); !strings.Contains(b.text("#news"), "Output") {
		b.t.Errorf("of what was left out, the page says %q", b.text("#news"))
	}
}

func judgesFiles(b *tab) {
	b.open("#v=1&studio.tab=file&size=200x120", "empty")
	b.drop(upload{"logo.txt", logo(b.t)})
	b.await("--image logo.txt --size 200x120 -o logo.gif")
	b.press(control("image-width", "input"), kb.Home)
	b.await("--image logo.txt --image-width 8 --size 200x120 -o logo.gif")
	b.drop(upload{"my gun.rle", []byte(glider)})
	b.await("'my gun.rle' --size 200x120 -o my-gun.gif")

	b.drop(upload{"spread", []byte(ruleFile)})
	b.await("'my gun.rle' --rule spread.rule --size 200x120 -o my-gun.gif")

	b.open(tiny, "ready")
	font := upload{"mine.bin", gomono.TTF}
	b.drop(font)
	b.await("--text Hi --font mine.bin " + tinyCommand)
	b.wantSame(b.save("#download", "Hi.gif"), settings.Values{"text": {"Hi"}, "style": {"write"}, "size": {"200x120"}, "font": {font.name}}, font)
}

func decodesInBrowser(b *tab) {
	picture := logo(b.t)
	// An icon of one PNG, 12 pixels a side.
	icon := binary.LittleEndian.AppendUint32([]byte("\x00\x00\x01\x00\x01\x00\x0c\x0c\x00\x00\x01\x00\x20\x00"), uint32(len(picture)))
	b.server.ffmpeg = filepath.Join(b.t.TempDir(), "absent")
	defer func() { b.server.ffmpeg = "" }()
	b.open(tiny, "ready")
	b.drop(upload{"logo.ico", slices.Concat(icon, []byte{22, 0, 0, 0}, picture)})
	b.await("--text Hi --style write --size 200x120 --logo logo.ico -o Hi.gif")
	values := settings.Values{"text": {"Hi"}, "style": {"write"}, "size": {"200x120"}, "logo": {"logo.png"}}
	b.wantSame(b.save("#download", "Hi.gif"), values, upload{"logo.png", picture})

	b.drop(upload{"logo.pdf", []byte("%PDF-1.4")})
	b.until("a refusal", func() bool { return strings.Contains(b.text("#news"), "cannot be read here") })
}

func makesSameBytes(b *tab) {
	for _, values := range []settings.Values{
		{"soup": {"24x24"}, "glow": {"0.5"}, "tween": {"1"}, "frames": {"8"}, "size": {"160x120"}, "format": {"apng"}},
		// A WebP of over 4 MB waits in a temporary file.
		{"soup": {"900x900"}, "cell": {"1"}, "frames": {"20"}, "format": {"webp"}},
	} {
		b.open("#v=1&"+url.Values(values).Encode(), "ready")
		file := b.save("#download", "soup."+values.Get("format"))
		if b.wantSame(file, values); values.Has("cell") && len(file) < 4<<20 {
			b.t.Errorf("the large WebP has only %d bytes", len(file))
		}
	}
}

func makesSound(b *tab) {
	b.open("#v=1&seed=gosper-gun&size=160x96&sound=life&format=gif", "ready")
	b.await("gosper-gun --size 160x96 -o gosper-gun.gif -o gosper-gun.wav --sound life")
	eval[bool](b, `((start) => (AudioBufferSourceNode.prototype.start = function (...when) {
		window.loudest = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b));
		start.apply(this, when);
	}, window.loudest = 0, true))(AudioBufferSourceNode.prototype.start)`)
	b.click("#pause")
	b.until("the preview to play", func() bool { return eval[int](b, `$("#scrubber").valueAsNumber`) > 5 })
	if eval[float64](b, "loudest") != 0 {
		b.t.Error("it plays unasked")
	}
	b.click("#hear")
	b.until("the sound", func() bool { return eval[float64](b, "loudest") > 0.1 })
	b.click("#pause")

	b.visit("#v=1&seed=gosper-gun&size=160x96", "gosper-gun --size 160x96 -o gosper-gun.gif")
	b.click(control("sound", "input"))
	b.awaitText("#command", "--sound life")
	path := filepath.Join(b.t.TempDir(), "video")
	check(b.t, os.WriteFile(path, b.save("#download", "gosper-gun."+b.value(control("format", ":checked"))), 0o600))
	samples, err := exec.Command(testenv.Program(b.t, "ffmpeg"), "-i", path, "-ac", "1", "-ar", "8000", "-f", "u8", "-").Output()
	check(b.t, err)
	if seconds := float64(len(samples)) / 8000; seconds < 5.9 || seconds > 6.1 || slices.Max(samples) < 140 {
		b.t.Errorf("the video has %g seconds of sound, up to %d", seconds, slices.Max(samples))
	}
}

func playsWithoutFile(b *tab) {
	if *site == "" {
		b.t.Skip("ffmpeg makes transparent video")
	}
	b.open("#v=1&studio.show=card&seed=block&background=transparent&format=webm", "ready")
	if b.awaitFrame(); !strings.HasPrefix(b.text("#news"), "There is no file") {
		b.t.Errorf("the page says %q", b.text("#news"))
	}
}

func makesVideo(b *tab) {
	ffmpeg := testenv.Program(b.t, "ffmpeg")
	b.visit("#v=1&seed=block", "block -o block.gif")
	for _, format := range []string{"mp4", "webm"} {
		if eval[bool](b, `Boolean($("[value=%s]:disabled"))`, format) {
			if _, ok := b.driver.(*chromium); ok {
				b.t.Errorf("%s is greyed out", format)
			}
			continue
		}
		b.visit("#v=1&seed=gosper-gun&size=201x120&background=c02040&format="+format, "gosper-gun --size 201x120 --background c02040 -o gosper-gun."+format)
		path := filepath.Join(b.t.TempDir(), "video")
		check(b.t, os.WriteFile(path, b.save("#download", "gosper-gun."+format), 0o600))
		var log strings.Builder
		decode := exec.Command(ffmpeg, "-i", path, "-pix_fmt", "rgb24", "-f", "rawvideo", "-")
		decode.Stderr = &log
		pixels, err := decode.Output()
		check(b.t, err)
		if said := b.text("#pixels") + ", " + b.text("#duration"); said != "202 × 120, 6 s" ||
			!strings.Contains(log.String(), "Duration: 00:00:06.00") || !strings.Contains(log.String(), " 202x120") || strings.Contains(log.String(), "out of range") {
			b.t.Errorf("the page says %s of this %s:\n%s", said, format, &log)
		}
		for i, want := range []int{0xc0, 0x20, 0x40} {
			if off := int(pixels[i]) - want; max(off, -off) > 6 {
				b.t.Errorf("the background of the %s is #%x", format, pixels[:3])
			}
		}
	}
}
