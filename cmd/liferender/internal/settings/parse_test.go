package settings

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

// expect checks spellings, which have | between them: those of each value, and
// those that must be refused.
func expect[T comparable](t *testing.T, parse func(string) (T, error), spellings map[T]string, refused string) {
	t.Helper()
	for want, all := range spellings {
		for s := range strings.SplitSeq(all, "|") {
			if got, err := parse(s); got != want || err != nil {
				t.Errorf("%q: got %v, %v, want %v", s, got, err, want)
			}
		}
	}
	for s := range strings.SplitSeq(refused, "|") {
		if got, err := parse(s); err == nil {
			t.Errorf("%q was read as %v", s, got)
		}
	}
}

func TestWholeNumbersAsTyped(t *testing.T) {
	expect(t, integer[int64], map[int64]string{
		1e6:                 "1000000|1,000,000|1.000.000|1 000 000|1\u202f000\u202f000|1_000_000|1'000'000|10,00,000|1e6|1E+06|0.1e7|10^6|10**6|1M|1000k|1 million",
		10:                  "010|+10| 10 |10.0|10.00|100e-1",
		-1500:               "-1500|−1,500|-1.5k",
		1 << 30:             "2^30",
		1e15:                "1e15|1000 trillion",
		9007199254740993:    "9007199254740993|9.007199254740993e15", // no float has it
		9223372036854775807: "9,223,372,036,854,775,807",
	}, "|-|1.5|1e-1|1,5|1,00|0,500|1.000|1,000.000|1,000 000|1e19|1e999|1e9999999999|9^999|0x10|--1|-+1|1m|e6|NaN|1/2|1 0")
	expect(t, unsigned, map[uint64]string{1e19: "1e19", 1<<64 - 1: "18446744073709551615"}, "-1|2^64")
	expect(t, pixels(positive), map[int]string{4: "4|4px|4 PX"}, "px|0px|4pt")
}

func TestFractionsAsTyped(t *testing.T) {
	expect(t, number, map[float64]string{0.25: ".25|0,25|0,250|25%|25 %|1/4|2.5e-1", 1.5: "1.500"}, "|%|1,500|1/0|0/0|1/-2|1e308/1e-308|Inf|1,2,3")
	expect(t, frameRate, map[float64]string{30000.0 / 1001: "30000/1001|30000 / 1001", 29.97: "29,97|29.97fps|29.97 FPS"}, "0|-1|50%|fps|30/")
	expect(t, byteCount, map[int64]string{1_500_000: "1.5MB|1,5 MB|1.500MB|1,500,000|1 500 kB", 1500: "1,500"}, "1,500MB|MB|0")
}

func TestSizesAsTyped(t *testing.T) {
	expect(t, byteCount, map[int64]string{8e6: "8MB|8m", 15e8: "1.5 GB", 256 << 10: "256KiB", 2 << 30: "2gib", 900: "900|900B"}, "|-1MB|NaN|Inf|8XB|8iB|1e30")
}

func TestModesAsTyped(t *testing.T) {
	expect(t, align, map[seeds.Align]string{seeds.AlignCenter: "center|Centre", seeds.AlignLeft: " LEFT"}, "|middle")
	expect(t, ParseFormat, map[frames.Format]string{frames.JPEG: "jpg|JPEG", frames.Macrocell: "mc"}, "|png sequence|Format(99)")
	for _, name := range strings.Fields("align symmetry flip style light occasion want camera color-by age-scale shape transition format for engine") {
		s, _ := find(new(Request).table(), name)
		for _, word := range s.Choices() {
			if err := s.set(strings.ToUpper(word)); err != nil {
				t.Errorf("--%s %s: %v", name, word, err)
			}
		}
		for _, word := range []string{"", "nothing"} {
			if err := s.set(word); !errors.Is(err, frames.ErrInput) {
				t.Errorf("--%s %q: got %v", name, word, err)
			}
		}
	}
}

func TestAnUnknownModeIsQuotedAsTyped(t *testing.T) {
	for name, word := range map[string]string{"format": "MJPEG", "align": "Centred"} {
		if _, err := (Values{"text": {"a"}, name: {word}}).Request(); err == nil || !strings.Contains(err.Error(), strconv.Quote(word)) {
			t.Errorf("--%s %s: got %v", name, word, err)
		}
	}
}

func TestAPanelsCaptionIsOneLine(t *testing.T) {
	all, err := Values{"panel": {`--text 'a\nb' --grid`}}.PanelValues()
	if err != nil || all[0].Get("caption") != "a b, grid" {
		t.Errorf("got %q, %v", all, err)
	}
}

func TestTimesAsTyped(t *testing.T) {
	expect(t, duration, map[time.Duration]string{
		5 * time.Second:         "5|5s|5sec|5 secs|5 seconds|5 S|0:05|00:00:05|5000 msec|5000 milliseconds",
		90 * time.Second:        "1:30|0:01:30|1m30s|1 min 30 sec|1.5 minutes|1,5min",
		1500 * time.Millisecond: "1.5|1,5|1,5s|1.500s|3/2|00:00:01.500|0:01,500",
		2 * time.Hour:           "2 hours|2hr|120:00|2:00:00",
		time.Microsecond:        "1us|1µs",
	}, "|s|5 days|1:60|1:60:00|1:2|:30|1:2:3:4|1m30|1,500s|50%|five seconds|1e30")
}

func TestPairsAsTyped(t *testing.T) {
	expect(t, pixels(size), map[image.Point]string{{1920, 1080}: "1920x1080|1920 × 1080|1,920X1,080|1920*1080|1920 by 1080 px"}, "1920|1920,1080|1x2x3")
	expect(t, point, map[image.Point]string{{1, 0}: "1,000", {-1e6, 2}: "−1e6, 2"}, "1,200,300|1")
	expect(t, truth, map[bool]string{true: "true|TRUE|t|1|yes|On", false: "False|F|0|no|off"}, "|2|maybe")
}

func TestARecipeKeepsWhatWasTyped(t *testing.T) {
	typed := Values{
		"start": {"1e9"}, "frames": {"1,000"}, "fps": {"30000/1001"}, "glow": {"30%"}, "hold": {"0:02"}, "cell": {"4px"},
		"soup": {"9x9"}, "random-seed": {"1e19"}, "counter": {"yes"}, "density": {"0,5"},
	}
	saved, err := ParseRecipe(typed.Recipe())
	if err != nil {
		t.Fatal(err)
	}
	describe := func(v Values) string {
		r, err := v.Request()
		if err != nil {
			t.Fatal(err)
		}
		o := r.Options
		return fmt.Sprint(o.Start, o.Frames, o.FPS, o.Glow, *o.Hold, o.Cell, o.Counter, r.Soup)
	}
	if got, want := describe(saved), describe(typed); got != want || !strings.HasPrefix(got, "1000000000 1000 29.97002997") {
		t.Errorf("got %s, want %s", got, want)
	}
	if v, err := ParseRecipe([]byte("version = 1\nduration = 00:00:05\nstart = 1e15")); err != nil || v.Get("duration") != "00:00:05" || v.Get("start") != "1000000000000000" {
		t.Errorf("got %q, %v", v, err)
	}
}

func manyKeys(separator string) string {
	var b strings.Builder
	for i := range 100_000 {
		b.WriteString("k" + strconv.Itoa(i) + " = 1" + separator)
	}
	return b.String()
}

func TestARecipeNamesTheCause(t *testing.T) {
	for line, want := range map[string]string{
		`text = “Hi”`: "line 2: it has curly quotes", `text = "Hi”`: "curly", `palette = ["red", ‘blue’]`: "curly", `“text” = "Hi"`: "curly",
		`text = "it’s" oops # “`: "lines such as", `text = Hi`: "lines such as",
		`output = "out\gun.gif"`: "write a path with /", `font = "C:\Users\a.ttf"`: "write a path with /",
		`frames = [1, 200]`: "one value", `hold = [1, 5]`: "one value",
		manyKeys("\n"): `over 1000 keys, such as the unknown "k0"`, "at = [{" + manyKeys(", ") + "z = 1}]": "over 1000 keys",
		strings.Repeat("a.", 100_000) + "a = 1": "over 1000 keys",
	} {
		if _, err := ParseRecipe([]byte("version = 1\n" + line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %.200v, want %q", line, err, want)
		}
	}
	if _, err := (Values{"seed": {"in\new.rle"}}).resolvePaths(t.TempDir()); err == nil || !strings.Contains(err.Error(), "backslash") {
		t.Errorf("got %v", err)
	}
}

func TestDoubts(t *testing.T) {
	for flags, want := range map[string]string{
		"--palette=255,136,100": "three dark colours, #255, #136, #100; for one colour, write rgb(255,136,100)",
		"--palette=000,111,222": "", "--palette=#255,#136,#100": "", "--palette=111,555,999": "", "--palette=255,136": "",
		"--hold=500": "write 500ms", "--hold=500s": "", "--hold=20": "", "--duration=120": "",
	} {
		v, err := ParseFlags(Render, []string{flags})
		if got := v.Doubts(); err != nil || len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("%s: got %q, %v, want %q", flags, got, err, want)
		}
	}
}

// Whatever the standard library reads in decimal must keep its value.
func FuzzNumbers(f *testing.F) {
	for _, s := range []string{"1,000", "-1e6", "2^30", "1:30", "1m30s", "1/3", "50%", "1,5MB", "007"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		n, errN := integer[int64](s)
		if want, err := strconv.ParseInt(s, 10, 64); err == nil && (errN != nil || n != want) {
			t.Errorf("integer: got %v, %v", n, errN)
		}
		x, errX := number(s)
		if want, err := strconv.ParseFloat(s, 64); err == nil && want*0 == 0 && (errX != nil || x != want) {
			t.Errorf("number: got %v, %v", x, errX)
		}
		d, errD := duration(s)
		if want, err := time.ParseDuration(s); err == nil && (errD != nil || d != want) {
			t.Errorf("duration: got %v, %v", d, errD)
		}
		if size, err := byteCount(s); err == nil && size < 1 {
			t.Errorf("size: got %d", size)
		}
	})
}

func FuzzRecipe(f *testing.F) {
	f.Add("version = 1\ntext = “Hi”\nat = [1, 2]\nhold = 00:00:01\n[a.b]\nc = {d = 1}")
	f.Add("version = 1\nstart = '1e6'\nfps = '1/3'")
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := ParseRecipe([]byte(text)); err == nil {
			for key := range v {
				if s, ok := Find(key); !ok || s.Local {
					t.Errorf("a recipe set %q", key)
				}
			}
		}
	})
}
