package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/gif"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

var combinations = flag.Int("combinations", 120, "how many random mixes of flags to try")

// An ingredient is some words of a command, between bars.
type ingredient string

func (i ingredient) words() []string { return strings.Split(string(i), "|") }

func (i ingredient) flag() string { return i.words()[0] }

var (
	combinedSeeds = []ingredient{
		"pi", "glider", "gosper-gun", "pulsar", "--soup|14x10|--board|14x10|--wrap", "--text|Hi", "--image|logo.png|--image-width|12",
		"pi|--rule|B2/S34H", "--pattern|o!|--rule|B1/S123456H", "--soup|12x12|--rule|brians-brain", "pi|--rule|LifeHistory",
		"--soup|12x12|--rule|WireWorld", "--soup|20x20|--density|0.5|--rule|bosco", "--pattern|o!|--rule|W30",
		"snowflake", "hex-glider", "--soup|13x13|--symmetry|mirror6|--rule|hexlife", "--soup|12x10|--board|12x10|--wrap|--rule|34/2/4H",
		"--soup|12x12|--rule|R2,C0,M1,S5..9,B5..7,NH", "pi|--rule|B2/S34HSuper", "--pattern|o!|--rule|W110:T16,0", "bug", "wireworld-xor", "langtons-ant",
		"card|Hi|--style|dissolve|--rule|hexlife",
		"card|Hi", "card|Hi|--style|ignite", "card|Hi|--style|dissolve", "card|Hi|--style|banner", "card|1|--then|2",
		"card|{name}|--each|names.txt",
	}
	combinedLengths = []ingredient{
		"--frames|5", "--frames|4|--step|33", "--duration|0.4s", "--until|9", "--until|70|--duration|0.5s", "--loop", "--start|40|--frames|3",
		"--key|0s gen 0 view 0,0,8x6|--key|0.4s gen 30 view all", "--key|0.3s gen 12", "--camera|reveal|--until|50|--duration|0.5s",
	}
	// Each of these changes any picture, so it must show or be spoken of.
	combinedLooks = []ingredient{
		"--palette|ember", "--background|navy", "--caption|Hi", "--counter", "--graph", "--rulers", "--counts", "--label|x at 1,1",
		"--panel|--palette ink|--panel|--palette ocean", "--color-by|fate", "--glow|0.7",
	}
	cardLooks      = []ingredient{"--palette|ember", "--caption|Hi", "--glow|0.7", "--occasion|eid", "--light|lamp", "--from|Al"}
	combinedOthers = []ingredient{
		"--color-by|lineage", "--color-by|heat", "--color-by|state", "--shape|hex", "--shape|dot", "--grid", "--trail|3", "--background|transparent",
		"--engine|hash", "--engine|tiles", "--reverse", "--bounce", "--tween|1", "--hold|0.2s", "--plays|2", "--camera|follow", "--view|-4,-4,20x14",
		"--flip|x", "--turn|90", "--turn|60", "--shape|square", "--gap|0", "--add|blinker at -6,-6 color red", "--label|y at 0,0,3x3 during 1..4 moving 1,1/4", "--strip", "--columns|2",
		"--for|slack-emoji", "--for|discord-sticker", "--max-size|40KB", "--part|2/2", "--cell|5",
	}
	combinedOutputs = []string{"x.gif", "x.gif", "x.gif", "x.webp", "x.apng", "x.png", "x.svg", "x.y4m", "x/"}
)

func TestFeaturesCombine(t *testing.T) {
	tried, rendered := 0, 0
	for i := range *combinations {
		random := rand.New(rand.NewPCG(23, uint64(i)))
		pick := func(from []ingredient) ingredient { return from[random.IntN(len(from))] }
		seed, look, output := pick(combinedSeeds), pick(combinedLooks), combinedOutputs[random.IntN(len(combinedOutputs))]
		length, command := pick(combinedLengths), settings.Render
		if seed.flag() == "card" {
			look, length, command = pick(cardLooks), "--duration|0.8s", settings.Card
		}
		args := append(seed.words(), length.words()...)
		for range 1 + random.IntN(3) {
			other := pick(combinedOthers)
			if s, _ := settings.Find(other.flag()[2:]); s.For&command != 0 && other.flag() != look.flag() && !slices.Contains(args, other.flag()) {
				args = append(args, other.words()...)
			}
		}
		if slices.Contains(args, "--part") {
			output = "x/"
		}
		if slices.Contains(args, "--each") {
			output = "{name}" + output
		}
		if !slices.Contains(args, "--for") && !slices.Contains(args, "--strip") {
			args = append(args, "--size", "240x180")
		}
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			if tried++; checkCombination(t, append(args, "-o", output), look) {
				rendered++
			}
		})
	}
	if tried >= 100 && 3*rendered < tried {
		t.Errorf("only %d of %d were rendered", rendered, tried)
	}
}

// A result is what one run wrote, by path, and what it said.
type result struct {
	files map[string][]byte
	said  string
	code  int
}

// take runs a command, and moves its pictures out of the desk.
func (d *desk) take(args ...string) result {
	r := result{files: map[string][]byte{}}
	r.code, r.said = d.call(args...)
	paths, _ := filepath.Glob(d.path("*x.*"))
	frames, _ := filepath.Glob(d.path("*x/*"))
	for _, path := range append(paths, frames...) {
		r.files[path], _ = os.ReadFile(path)
		_ = os.Remove(path)
	}
	return r
}

func (r result) equals(other result) bool {
	for path, file := range r.files {
		if !bytes.Equal(file, other.files[path]) {
			return false
		}
	}
	return len(r.files) == len(other.files)
}

// checkCombination reports whether the command was accepted.
func checkCombination(t *testing.T, args []string, look ingredient) bool {
	d := sitAt(t)
	if err := os.WriteFile(d.path("names.txt"), []byte("Al\nJo\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if slices.Contains(args, "logo.png") {
		d.run(0, "", "--text", "Go", "--palette", "ink", "-o", "logo.png")
	}
	all := slices.Concat(args, look.words())
	made := d.take(slices.Concat(all, []string{"--save-recipe", "r.toml"})...)
	if made.code != 0 {
		// Whether a loop exists or a file fits is only known after trying.
		tried := made.code == 1 && regexp.MustCompile(`loop|repeat|smallest`).MatchString(made.said)
		if made.code != 2 && !tried || len(made.files) > 0 {
			t.Errorf("%q: exit %d, %d files: %s", all, made.code, len(made.files), made.said)
		}
		return false
	}
	if len(made.files) == 0 {
		t.Fatalf("%q wrote nothing: %s", all, made.said)
	}
	for path, file := range made.files {
		if filepath.Ext(path) != ".gif" {
			continue
		}
		g, err := gif.DecodeAll(bytes.NewReader(file))
		if err != nil {
			t.Fatalf("%q: %v", all, err)
		}
		if size := image.Pt(g.Config.Width, g.Config.Height); !strings.Contains(made.said, fmt.Sprintf(" %dx%d pixels", size.X, size.Y)) {
			t.Errorf("%q is %v, but says %s", all, size, made.said)
		}
	}
	again := []string{"--recipe", "r.toml"}
	if slices.Contains(args, "--part") { // which concerns one run, and so no recipe
		again = append(again, "--part", "2/2")
	}
	if second := d.take(again...); !second.equals(made) {
		t.Errorf("%q: its recipe gives other bytes: %s", all, second.said)
	}
	if strings.Contains(made.said, look.flag()) || !d.take(args...).equals(made) {
		return true
	}
	// A label may be in view only in the other part.
	other := []string{"--part", "1/2"}
	if !slices.Contains(args, "--part") || d.take(slices.Concat(args, other)...).equals(d.take(slices.Concat(all, other)...)) {
		t.Errorf("%q: %s is dropped in silence: %s", all, look.flag(), made.said)
	}
	return true
}
