package studio

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"maps"
	"math"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/text/encoding/unicode"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// A moment is a picture, and the hundredths of a second at which it ends.
type moment struct {
	pixels []byte
	end    int
}

// then adds a picture to a run of moments, or lengthens the last if it is equal.
func then(run []moment, canvas *image.NRGBA, end int) []moment {
	if n := len(run); n > 0 && bytes.Equal(run[n-1].pixels, canvas.Pix) {
		run = run[:n-1]
	}
	return append(run, moment{slices.Clone(canvas.Pix), end})
}

func playPreview(t *testing.T, a answer) (run []moment) {
	canvas, seconds := image.NewNRGBA(image.Rect(0, 0, a.Clip.Width, a.Clip.Height)), 0.0
	for _, p := range a.patches {
		m, err := png.Decode(bytes.NewReader(p.PNG))
		check(t, err)
		op := map[bool]draw.Op{true: draw.Over, false: draw.Src}[p.Over]
		draw.Draw(canvas, m.Bounds().Add(image.Pt(p.X, p.Y)), m, image.Point{}, op)
		seconds += p.Seconds
		run = then(run, canvas, int(math.Round(100*seconds)))
	}
	return run
}

func playGIF(t *testing.T, file []byte) (run []moment) {
	g, err := gif.DecodeAll(bytes.NewReader(file))
	check(t, err)
	canvas, end := image.NewNRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height)), 0
	for i, m := range g.Image {
		draw.Draw(canvas, m.Rect, m, m.Rect.Min, draw.Over)
		end += g.Delay[i]
		run = then(run, canvas, end)
		if g.Disposal[i] == gif.DisposalBackground {
			draw.Draw(canvas, m.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return run
}

func TestPreviewShowsTheFile(t *testing.T) {
	s := start(t)
	for _, values := range []typed{
		{"text": "Hi", "style": "write", "size": "160x90"},
		{"seed": "pi", "frames": "12", "glow": "0.6", "size": "120x120"},
		{"seed": "glider", "background": "transparent", "shape": "square", "size": "64x64"},
		{"seed": "r-pentomino", "for": "slack-emoji"},
		{"seed": "block", "size": "32x32"},
	} {
		t.Run(fmt.Sprint(values), func(t *testing.T) {
			a := ask(t, s, values, upload{})
			a.wantFile(t)
			if len(a.patches) != a.Clip.Frames || len(a.Clip.Views) != a.Clip.Frames {
				t.Errorf("%d frames came, of %d", len(a.patches), a.Clip.Frames)
			}
			preview, file := playPreview(t, a), playGIF(t, a.file)
			if len(preview) != len(file) {
				t.Fatalf("the preview has %d pictures, and the file %d", len(preview), len(file))
			}
			grain := 0
			if values["glow"] != "" {
				grain = 16 // by which a GIF is made smaller
			}
			near := func(a, b byte) bool { return int(max(a, b)-min(a, b)) <= grain }
			for i, want := range file {
				if got := preview[i]; got.end != want.end || !slices.EqualFunc(got.pixels, want.pixels, near) {
					t.Fatalf("picture %d differs; it ends at %d in the preview, and at %d in the file", i, got.end, want.end)
				}
			}
		})
	}
}

func TestSplitterTakesWritesOfAnySize(t *testing.T) {
	a := ask(t, start(t), typed{"seed": "glider", "format": "apng"}, upload{})
	a.wantFile(t)
	var patches []patch
	s := &splitter{yield: func(p patch) error {
		patches = append(patches, p)
		return nil
	}}
	for piece := range slices.Chunk(a.file, 3) {
		_, err := s.Write(piece)
		check(t, err)
	}
	if len(patches) < 2 || !reflect.DeepEqual(patches, a.patches) {
		t.Errorf("got %d patches, which differ from the %d of the preview", len(patches), len(a.patches))
	}
}

func TestProblemsNameTheirSetting(t *testing.T) {
	s := start(t)
	ask(t, s, typed{"seed": "block", "glow": "2"}, upload{}).wantProblem(t, "glow", "--glow must be from 0 to 1, not 2")
	ask(t, s, typed{"seed": "block", "palette": "embre"}, upload{}).wantProblem(t, "palette", "ember")
	ask(t, s, typed{"seed": "block", "format": "y4m"}, upload{}).wantProblem(t, "format", "command line")
	ask(t, s, typed{"text": "a\x1b[2J"}, upload{}).wantProblem(t, "text", "U+001B")
	ask(t, s, typed{"pattern": "x = 3, y = 3\n"}, upload{"a.rle", []byte(glider)}).wantProblem(t, "pattern", "both give a seed")
	ask(t, s, nil, upload{"a.png", []byte(pngSignature + "and no more of it")}).wantProblem(t, "seed", "a.png: ")
}

func TestTheCaptionOfAFigureHasItsLimit(t *testing.T) {
	values := settings.Values{"panel": {"block", "glider"}, "frames": {"1"}, "caption": {strings.Repeat("i", mostCharacters+1)}}
	askFor(t, start(t), "render", values).wantProblem(t, "caption", "the studio stops at 200")
}

func TestThePageIsToldTheLookAndWhereLabelsStand(t *testing.T) {
	a := ask(t, start(t), typed{"seed": "block", "frames": "1", "trail": "3", "glow": "0.5", "view": "-10,-5,20x10", "cell": "20", "label": "block at 0,0"}, upload{})
	if a.wantFile(t); a.Auto.Get("trail") != "3" || a.Auto.Get("glow") != "0.5" {
		t.Errorf("the look is %v", a.Auto)
	}
	all := a.Clip.Views[0].Writings
	if len(all) != 1 || all[0].Text != "block" {
		t.Fatalf("the writings are %v", all)
	}
	if b := all[0].Box; b[2]*b[3] == 0 || !image.Rect(b[0], b[1], b[0]+b[2], b[1]+b[3]).In(image.Rect(110, 10, 310, 190)) {
		t.Errorf("the label is at %v", b)
	}
}

func TestNotesAreSent(t *testing.T) {
	a := askFor(t, start(t), "render", settings.Values{"seed": {"block"}, "add": {"block at 0,0"}, "background": {"transparent"}})
	if notes := strings.Join(a.Clip.Notes, "\n"); !strings.Contains(notes, "block overlaps") || !strings.Contains(notes, "solid or clear") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestMessagesNameFlagsAndNoFields(t *testing.T) {
	s, field := start(t), regexp.MustCompile(`[A-Z]\w+\.[A-Z]`)
	for _, values := range []typed{
		{"seed": "block", "cell": "2", "gap": "2"},
		{"seed": "block", "panel": "--glow 2"},
		{"seed": "block", "logo": "absent.png", "ink": "red"},
		{"seed": "block", "at": "1,1", "hold": "100", "view": "50,50,4x4"},
		{"text": "Hi", "style": "snow", "light": "tube"},
		{"text": "Hi", "style": "banner", "random-seed": "1", "size": "160x90"},
		{"text": "Hi", "font-size": "2"},
	} {
		var said string
		if a := ask(t, s, values, upload{}); a.Problem != nil {
			said = a.Problem.Message
		} else {
			said = strings.Join(a.Clip.Notes, "\n")
		}
		if field.MatchString(said) || !strings.Contains(said, "--") {
			t.Errorf("%v: the page is told %q", values, said)
		}
	}
}

func TestFileNameHasNothingInvisible(t *testing.T) {
	a := ask(t, start(t), typed{"text": "Zoë ❤\ufe0f", "frames": "1"}, upload{})
	if a.Equivalent.FileName != "Zoë.gif" {
		t.Errorf("the file is called %+q", a.Equivalent.FileName)
	}
}

func TestFilesAreJudgedByContent(t *testing.T) {
	s := start(t)
	const recipe = "version = 1\ntext = 'Hi'\nthen = ['a', 'b']\nimage = 'art/logo.png'\neach = 'names.csv'\noutput = 'hi.webp'\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(recipe)
	check(t, err)
	opened := finding{Kind: aRecipe, LeftOut: []string{"each"}, Settings: settings.Values{
		"text": {"Hi"}, "then": {"a", "b"}, "image": {"logo.png"}, "format": {"webp"},
	}}
	for content, want := range map[string]finding{
		"#C version = 1\n" + glider:        {Kind: aPattern},
		string(logo(t)):                    {Kind: aPicture},
		string(secretPhoto(t, 300, 200)):   {Kind: aPicture, Photograph: true},
		"x = 2, y = 1, rule = Absent\nAB!": {Kind: aPattern},
		"%PDF-1.4":                         {Kind: aPicture, Unreadable: true},
		string(gomono.TTF):                 {Kind: aFont},
		recipe:                             opened,
		utf16:                              opened,
		"# a comment\n\n" + ruleFile:       {Kind: aRule},
		glider + ruleFile:                  {Kind: aPattern},
		"version = 1\nrule = 'rules/Spread.rule:T9,9'": {Kind: aRecipe, Settings: settings.Values{"rule": {"Spread.rule:T9,9"}}},
		"version = 1\nlogo = 'art/a.png'\nphoto = 'b.jpg'\nbackground = 'c.jpg'": {
			Kind: aRecipe, Settings: settings.Values{"logo": {"a.png"}, "photo": {"b.jpg"}, "background": {"c.jpg"}},
		},
		"version = 1\nsound = 'song.mp3'": {Kind: aRecipe, LeftOut: []string{"sound"}},
		"version = 1\nrule = 'B36/S23'":   {Kind: aRecipe, Settings: settings.Values{"rule": {"B36/S23"}}},
	} {
		if a := askFor(t, s, "inspect", nil, upload{"a.jpg", []byte(content)}); !reflect.DeepEqual(a.Finding, &want) {
			t.Errorf("%.20q: got %+v and %+v, want %+v", content, a.Finding, a.Problem, want)
		}
	}
	askFor(t, s, "inspect", nil, upload{"a.toml", []byte("version = 2")}).wantProblem(t, "", "a.toml: this is a version 2 recipe")
}

// logo returns a PNG of a red ring, so small that few gliders write it.
func logo(t *testing.T) []byte {
	m := image.NewNRGBA(image.Rect(0, 0, 12, 12))
	draw.Draw(m, m.Rect.Inset(2), image.NewUniform(color.NRGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(m, m.Rect.Inset(3), image.Transparent, image.Point{}, draw.Src)
	var file bytes.Buffer
	check(t, png.Encode(&file, m))
	return file.Bytes()
}

func fetchRows(t *testing.T, s *Server) map[string]row {
	var c catalog
	_, _, body := fetch(t, get(t, s, "settings.json"))
	check(t, json.Unmarshal(body, &c))
	rows := map[string]row{}
	for _, r := range c.Settings {
		rows[r.Name] = r
	}
	return rows
}

func TestPageNamesOnlyWhatTheTableHas(t *testing.T) {
	s := start(t)
	rows := fetchRows(t, s)
	_, _, page := fetch(t, get(t, s, ""))
	places := regexp.MustCompile(`data-setting="(.+?)"`).FindAllSubmatch(page, -1)
	if len(places) == 0 {
		t.Fatal("the page has no controls")
	}
	for _, place := range places {
		if _, ok := rows[string(place[1])]; !ok {
			t.Errorf("the page has a control for %s; the table has %v", place[1], slices.Sorted(maps.Keys(rows)))
		}
	}
	for _, name := range []string{"style", "palette", "seed", "font", "for"} {
		for _, c := range rows[name].Choices {
			if c.Description == "" {
				t.Errorf("the %s %s has no description", name, c.Value)
			}
		}
	}
}

func TestVideoNeedsFFmpeg(t *testing.T) {
	s := start(t, func(s *Server) { s.ffmpeg = filepath.Join(t.TempDir(), "absent") })
	for _, c := range fetchRows(t, s)["format"].Choices {
		if (c.Obstacle != "") != (c.Value == "mp4" || c.Value == "webm") {
			t.Errorf("%s has the obstacle %q", c.Value, c.Obstacle)
		}
	}
	ask(t, s, typed{"seed": "block", "format": "mp4"}, upload{}).wantProblem(t, "", "cannot run")
}
