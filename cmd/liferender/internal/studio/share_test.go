package studio

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// All that a link must leave out has the word secret in it.
const (
	secretGlider = "#N secret\n#O secret\n#C secret\nx = 3, y = 3\nbo$2bo$3o!\nsecret\n"
	secretTable  = "n_states:3 # secret\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={1, 2}\n0,a,0,0,0,a secret\n100002 secret\n"
	secretRule   = "@RULE secret\nBy secret\n@TABLE\n" + secretTable + "@COLORS\n1 255 0 0 secret\n2 0 255 0\n@NAMES\n1 secret\n@ICONS\nsecret\n"
	secretSVG    = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 4"><!-- /home/secret --><title>secret</title>` +
		`<rect id="secret" x="1" y="1" width="6" height="1" fill="red"/></svg>`
)

// secretPhoto returns a JPEG of noise, with a comment and with EXIF that turns it.
func secretPhoto(t *testing.T, width, height int) []byte {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range width * height {
		shade := uint8(random.IntN(30) + i*25/(width*height))
		if x := i % width; x < width/4 || x > width/2 {
			shade += 200
		}
		m.Set(i%width, i/width, color.Gray{shade})
	}
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, m, nil))
	segment := func(marker byte, content string) []byte {
		return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(content)+2)), content...)
	}
	const exif = "Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + "\x00\x00\x00\x00secret"
	return slices.Concat(file.Bytes()[:2], segment(0xe1, exif), segment(0xfe, "secret"), file.Bytes()[2:])
}

// unpack returns the files of a parcel, and fails if it or they hold a secret.
func unpack(t *testing.T, a answer) (files []upload) {
	t.Helper()
	if a.Parcel == nil {
		t.Fatalf("no parcel, and the problem %+v", a.Problem)
	}
	all, err := json.Marshal(a.Parcel.Settings)
	check(t, err)
	for _, e := range a.Parcel.Files {
		files, all = append(files, upload{e.Name, e.Content}), slices.Concat(all, []byte(e.Name), e.Content)
	}
	if bytes.Contains(all, []byte("secret")) {
		t.Errorf("the link would hold %q", all)
	}
	return files
}

func TestAParcelDrawsTheSameAndTellsNothingElse(t *testing.T) {
	s := start(t)
	file := func(name, content string) upload { return upload{name, []byte(content)} }
	ship := file("my secret.rle", secretGlider)
	for name, c := range map[string]struct {
		values settings.Values
		files  []upload
	}{
		"a photograph":        {settings.Values{"image": {"secret.jpg"}}, []upload{{"secret.jpg", secretPhoto(t, 24, 16)}}},
		"a picture as a seed": {settings.Values{"seed": {"secret"}}, []upload{{"secret", append(logo(t), "secret"...)}}},
		"an SVG":              {settings.Values{"image": {"secret.svg"}, "color-by": {"lineage"}}, []upload{file("secret.svg", secretSVG)}},
		"a logo":              {settings.Values{"text": {"Hi"}, "style": {"wreath"}, "logo": {"secret.jpg"}}, []upload{{"secret.jpg", secretPhoto(t, 24, 16)}}},
		"a pattern":           {settings.Values{"seed": {ship.name}}, []upload{ship, file("secret", "not used")}},
		"a pasted post":       {settings.Values{"pattern": {"Dear secret,\n\n" + secretGlider}}, nil},
		"a board":             {settings.Values{"pattern": {"#CXRLE Pos=-3,-2 Gen=7\n#C secret\nx = 3, y = 3, rule = B36/S23:T9,8\nbo$2bo$3o!"}, "counter": {"true"}}, nil},
		"a macrocell":         {settings.Values{"pattern": {"[M2] (secret)\n#C secret\n$$..*$...*$.***$\n4 1 0 0 1\n"}}, nil},
		"a refused rule":      {settings.Values{"pattern": {"x = 3, y = 1, rule = secret\n3o!"}, "rule": {"highlife"}}, nil},
		"a rule file":         {settings.Values{"seed": {"block"}, "rule": {"secret.rule:T12,12"}}, []upload{file("secret.rule", secretRule)}},
		"a bare table":        {settings.Values{"seed": {"block"}, "rule": {"secret.table"}}, []upload{file("secret.table", secretTable)}},
		"a rule within":       {settings.Values{"pattern": {"x = 2, y = 1, rule = secret\nAB!\n" + secretRule}}, nil},
		"colours within":      {settings.Values{"pattern": {"x = 3, y = 1, rule = WireWorld\nACC!\n@RULE WireWorld\n@COLORS\n3 0 200 0 secret\n"}}, nil},
		"a tree": {settings.Values{"seed": {"block"}, "rule": {"secret.rule"}}, []upload{file("secret.rule",
			"@RULE secret\n@TREE\nnum_states=2\nnum_neighbors=4 # secret\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n")}},
		"shots": {settings.Values{"shot": {`"my secret.rle" --title "it's"`, "card Hi --logo secret.png", "--panel 'secret.png --caption a'"}}, []upload{ship, {"secret.png", logo(t)}}},
		"parts and panels": {settings.Values{
			"add":   {"my secret.rle at 9,9 flip x", "block at 20,0"},
			"panel": {`"my secret.rle" --caption "it's"`, "--image secret.png --rule secret.rule --caption b", "--pattern '" + secretGlider + "' --caption c"},
		}, []upload{ship, {"secret.png", logo(t)}, file("secret.rule", secretRule)}},
	} {
		t.Run(name, func(t *testing.T) {
			c.values.Set("frames", "4")
			c.values.Set("size", "240x160")
			shared := askFor(t, s, "share", c.values, c.files...)
			files := unpack(t, shared)
			got, want := askFor(t, s, "render", shared.Parcel.Settings, files...), askFor(t, s, "render", c.values, c.files...)
			want.wantFile(t)
			if got.wantFile(t); !bytes.Equal(got.file, want.file) {
				t.Errorf("%v draws something else", shared.Parcel.Settings)
			}
		})
	}
}

func TestAParcelHasNoErasedPixels(t *testing.T) {
	m := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	m.SetNRGBA(0, 0, color.NRGBA{1, 2, 3, 0})
	m.SetNRGBA(4, 4, color.NRGBA{200, 0, 0, 255})
	var file bytes.Buffer
	check(t, png.Encode(&file, m))
	files := unpack(t, askFor(t, start(t), "share", settings.Values{"image": {"a.png"}}, upload{"a.png", file.Bytes()}))
	got, err := png.Decode(bytes.NewReader(files[0].content))
	check(t, err)
	if got.At(0, 0) != (color.NRGBA{}) || got.At(4, 4) != m.At(4, 4) {
		t.Errorf("got %v and %v", got.At(0, 0), got.At(4, 4))
	}
}

func TestThereIsNoParcelOfAFontOrAPhotograph(t *testing.T) {
	s, font, photo := start(t), upload{"secret.ttf", gomono.TTF}, upload{"secret.jpg", secretPhoto(t, 24, 16)}
	for _, values := range []settings.Values{
		{"text": {"Hi"}, "font": {"secret.ttf#Go Mono"}},
		{"text": {"Hi"}, "panel": {"--font secret.ttf", "--font hand"}},
		{"panel": {photo.name}},
		{"text": {"Hi"}, "photo": {photo.name}},
		{"text": {"Hi"}, "background": {photo.name}},
	} {
		askFor(t, s, "share", values, font, photo).wantProblem(t, "", "a link cannot hold")
	}
	if a := askFor(t, s, "share", settings.Values{"text": {"Hi"}, "font": {"hand"}, "background": {"red"}}); a.Parcel.Settings.Get("font") != "hand" {
		t.Errorf("a built-in font gives %+v", a.Parcel)
	}
}

func TestThereIsNoParcelWithoutEveryFile(t *testing.T) {
	a := askFor(t, start(t), "share", settings.Values{"seed": {"block"}, "add": {"secret/ship.rle at 9,9"}})
	if a.Parcel != nil || !strings.Contains(a.Problem.Message, "no such file") {
		t.Errorf("got %+v and %+v", a.Parcel, a.Problem)
	}
}
