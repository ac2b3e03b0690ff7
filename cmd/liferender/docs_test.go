//go:build unix

package main

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/direct/target"
)

const (
	root    = "../.."
	figures = root + "/docs/img/figures/"
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(root + "/docs/*.md")
	all := map[string]string{}
	for _, path := range append(paths, root+"/README.md", root+"/examples/README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = string(text)
	}
	return all
}

// shownCommands returns the shell commands of a page that run liferender: those
// in code blocks, with their continued lines, and whole ones within a sentence.
func shownCommands(page string) []string {
	var found []string
	starts := regexp.MustCompile(`^(\$ )?(.* \| )?liferender [^\[]`)
	fenced := false
	lines := strings.Split(page, "\n")
	for i := 0; i < len(lines); i++ {
		fenced = fenced != strings.HasPrefix(lines[i], "```")
		command := strings.TrimSpace(lines[i])
		if !fenced && !strings.HasPrefix(lines[i], "    ") || !starts.MatchString(command) {
			for _, inline := range regexp.MustCompile("`(liferender (list [a-z]+|studio))`").FindAllStringSubmatch(command, -1) {
				found = append(found, inline[1])
			}
			continue
		}
		for strings.HasSuffix(command, `\`) || strings.HasSuffix(command, "|") || strings.HasSuffix(command, "&&") {
			i++
			command += "\n" + lines[i]
		}
		found = append(found, strings.TrimPrefix(command, "$ "))
	}
	return found
}

// runShown runs a command as a reader would, in a folder with the files that
// the manual takes for granted.
func runShown(t *testing.T, d *desk, command string) {
	t.Helper()
	if regexp.MustCompile(`ffmpeg|\.(mp4|mov|webm)\b|youtube|\bstory`).MatchString(command) {
		testenv.Program(t, "ffmpeg")
	}
	cmd := exec.Command("sh", "-c", command)
	// The pages are tested side by side, so more threads would only contend.
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), "GOMAXPROCS=1")
	switch {
	case strings.HasPrefix(command, "liferender play"):
		user := startInPty(t, cmd)
		user.await(onAlternateScreen + `[^▄]*▄`)
		user.press("q")
		user.await(onNormalScreen)
	case strings.HasPrefix(command, "liferender studio"):
		// A fixed port may be taken on the machine that runs the tests.
		cmd.Args[2] = "exec " + command + " --no-open --port 0"
		startInPty(t, cmd).await(`http://127\.0\.0\.1:\d+`)
	default:
		if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "liferender: warning") {
			t.Errorf("%s: %v\n%s", command, err, out)
		}
	}
}

// furniture returns a folder with the files that the manual takes for granted.
func furniture(t *testing.T) string {
	t.Helper()
	d := newDesk(t)
	d.run(0, "", "gosper-gun", "-o", "gun.rle")
	d.run(0, "", "pulsar", "--sound", "life", "-o", "song.wav")
	for _, name := range []string{"logo.svg", "names.csv"} {
		input, err := os.ReadFile(figures + name)
		if err := cmp.Or(err, os.WriteFile(d.path(name), input, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	var photo bytes.Buffer
	err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 400, 300)), nil)
	if err := cmp.Or(err, os.WriteFile(d.path("us.jpg"), photo.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	return d.dir
}

// furnishedDesk has the examples only for commands that name them, as they are large.
func furnishedDesk(t *testing.T, furniture string, commands []string) *desk {
	t.Helper()
	d := &desk{t, t.TempDir(), t.TempDir()}
	err := os.CopyFS(d.dir, os.DirFS(furniture))
	if err == nil && strings.Contains(strings.Join(commands, " "), "examples/") {
		err = os.CopyFS(d.path("examples"), os.DirFS(root+"/examples"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEveryCommandInTheManual(t *testing.T) {
	count, files := 0, furniture(t)
	for path, page := range pages(t) {
		shown := shownCommands(page)
		count += len(shown)
		t.Run(strings.TrimPrefix(path, root+"/"), func(t *testing.T) {
			t.Parallel()
			d := furnishedDesk(t, files, shown)
			for _, command := range shown {
				t.Run("", func(t *testing.T) { runShown(t, d, command) })
			}
			for _, figure := range regexp.MustCompile(`\]\(img/figures/([^)]+)\)`).FindAllStringSubmatch(page, -1) {
				t.Run(figure[1], func(t *testing.T) { checkRecord(t, d.path(figure[1]), figures+figure[1]) })
			}
		})
	}
	if count < 50 {
		t.Errorf("found only %d commands", count)
	}
}

func TestTheManualShowsTheFilmsRecipe(t *testing.T) {
	recipe, err := os.ReadFile(root + "/examples/film.toml")
	if err != nil || !strings.Contains(pages(t)[root+"/docs/films.md"], string(recipe)) {
		t.Errorf("docs/films.md does not show examples/film.toml: %v", err)
	}
}

func TestEveryCommandInTheHelp(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for _, topic := range topics() {
		for _, example := range topic.examples {
			runShown(t, d, example)
		}
	}
}

func TestTheManualsFFmpegLinesKeepTheColours(t *testing.T) { codectest.EachFFmpeg(t, testFFmpegLines) }

func testFFmpegLines(t *testing.T, ffmpeg string) {
	d, bin := newDesk(t), t.TempDir()
	if err := os.Symlink(ffmpeg, filepath.Join(bin, "ffmpeg")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	// A strong red shows the wrong matrix most.
	const look = "pulsar --palette e02020 "
	for _, command := range shownCommands(pages(t)[root+"/docs/ffmpeg.md"]) {
		if strings.Contains(command, "from-") {
			runShown(t, d, strings.Replace(command, "pulsar ", look, 1))
		}
	}
	d.run(0, "", strings.Fields(look+"--size 320x240 --fps 30 --frames 30 -o from-us.mp4")...)
	want, err := os.ReadFile(d.path("pulsar/00000.png"))
	if err != nil {
		t.Fatal(err)
	}
	exact, err := png.Decode(bytes.NewReader(want))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"y4m", "rgba", "png", "us"} {
		decode := exec.Command(ffmpeg, "-i", d.path("from-"+name+".mp4"), "-pix_fmt", "rgb24", "-f", "rawvideo", "-")
		var log strings.Builder
		decode.Stderr = &log
		got, err := decode.Output()
		if tags := "yuv420p(tv, bt709/bt709/iec61966-2-1"; !strings.Contains(log.String(), tags) {
			t.Errorf("%s is not tagged %s:\n%s", name, tags, &log)
		}
		if err != nil || len(got) != 30*320*240*3 {
			t.Fatalf("%s: %d bytes, %v", name, len(got), err)
		}
		// The middles of bright cells.
		sum, count := 0, 0
		for i := range 320 * 240 {
			x, y := i%320, i/320
			if r, g, b, _ := exact.At(x, y).RGBA(); r > 0x8000 && exact.At(x-2, y-2) == exact.At(x, y) && exact.At(x+2, y+2) == exact.At(x, y) {
				for c, level := range []uint32{r, g, b} {
					d := int(got[3*i+c]) - int(level>>8)
					sum, count = sum+max(d, -d), count+1
				}
			}
		}
		if count == 0 || sum > 4*count {
			t.Errorf("%s: the cells are off by %d over %d levels", name, sum, count)
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	all := pages(t)
	for path, page := range all {
		for _, link := range regexp.MustCompile(`(?:\]\(|src=")([^)"#:]*)(?:#([^)"]+))?[)"]`).FindAllStringSubmatch(page, -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(link[1], filepath.Base(path)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			heading := regexp.MustCompile(`(?mi)^#+ ` + strings.ReplaceAll(link[2], "-", ",?[ -]") + `$`)
			if link[2] != "" && !heading.MatchString(cmp.Or(all[target], all[target+"/README.md"])) {
				t.Errorf("%s: %s has no heading #%s", path, target, link[2])
			}
		}
	}
}

func TestTheManualsProgramCompiles(t *testing.T) {
	t.Parallel()
	_, program, _ := strings.Cut(pages(t)[root+"/docs/go.md"], "```go\n")
	program, _, _ = strings.Cut(program, "```")
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, []byte(program), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "build", "-o", os.DevNull, path).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheManualStatesEachTarget(t *testing.T) {
	page := pages(t)[root+"/docs/outputs.md"]
	for _, target := range target.All[1:] {
		if row := "| `" + target.Name + "` | " + target.Description + " |"; !strings.Contains(page, row) {
			t.Errorf("the page lacks %s", row)
		}
	}
}

func TestTheGallerysCommandsAreItsRecipes(t *testing.T) {
	page := pages(t)[root+"/examples/README.md"]
	recipes, _ := filepath.Glob(gallery + "/*.toml")
	for _, path := range recipes {
		shown := regexp.MustCompile(`/` + filepath.Base(path) + "\\)\\)<br>`liferender (.*)`").FindStringSubmatch(page)
		if shown == nil {
			t.Errorf("the page has no command for %s", path)
			continue
		}
		words, err := exec.Command("sh", "-c", `printf '%s\n' `+shown[1]).Output()
		if err != nil {
			t.Fatal(err)
		}
		c, args := findCommand(strings.Split(strings.TrimSpace(string(words)), "\n"))
		got, err := settings.ParseFlags(c.settings, args)
		if err != nil {
			t.Fatal(err)
		}
		if c.settings == settings.Card && !got.Has("style") {
			got.Set("style", frames.Style(0).String())
		}
		want, err := settings.ReadRecipe(path)
		if err != nil {
			t.Fatal(err)
		}
		if delete(want, "output"); got.Command() != strings.ReplaceAll(want.Command(), root+"/", "") {
			t.Errorf("the page has\n%s\nand the recipe\n%s", got.Command(), want.Command())
		}
	}
}
