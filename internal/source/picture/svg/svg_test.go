package svg

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/codectest"
)

// page wraps a drawing of 64x32 units, each of which becomes 16 pixels.
func page(body string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 64 32">` + body + `</svg>`)
}

func decode(t *testing.T, file []byte) *image.RGBA {
	t.Helper()
	m, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return m.RGBA
}

func drawings(tb testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*.svg")
	all := map[string][]byte{}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		all[filepath.Base(path)] = file
	}
	if len(all) == 0 {
		tb.Fatal("there are no drawings")
	}
	return all
}

func TestChromiumDrawsTheSame(t *testing.T) {
	all := drawings(t)
	names := slices.Sorted(maps.Keys(all))
	var files [][]byte
	for _, name := range names {
		files = append(files, all[name])
	}
	for i, shown := range codectest.Chromium(t, "image/svg+xml", files...) {
		t.Run(names[i], func(t *testing.T) {
			got, theirs := decode(t, files[i]), shown.Pictures[0]
			want := image.NewRGBA(got.Rect)
			draw.Draw(want, want.Rect, theirs, image.Point{}, draw.Src)
			// Edges are smoothed otherwise, so only a patch of 3x3 pixels counts.
			for y := range got.Rect.Dy() - 2 {
				for x := range got.Rect.Dx() - 2 {
					n := 0
					for n < 9 && differ(got.RGBAAt(x+n%3, y+n/3), want.RGBAAt(x+n%3, y+n/3)) {
						n++
					}
					if n == 9 {
						t.Fatalf("at %d,%d it is %v, want %v", x+1, y+1, got.RGBAAt(x+1, y+1), want.RGBAAt(x+1, y+1))
					}
				}
			}
		})
	}
}

func differ(a, b color.RGBA) bool {
	far := func(u, v uint8) bool { return max(u, v)-min(u, v) > 6 }
	return far(a.R, b.R) || far(a.G, b.G) || far(a.B, b.B) || far(a.A, b.A)
}

// Each of these leaves the left half red, and the right half clear.
func TestWhatIsShownAndWhatIsNot(t *testing.T) {
	const half, rest = `<rect width="32" height="32" fill="red"/>`, `<rect x="32" width="32" height="32"/>`
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write(page(half)); err != nil || w.Close() != nil {
		t.Fatal("cannot write to memory")
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(page(half))
	for name, file := range map[string][]byte{
		"even-odd":        page(`<path fill="red" fill-rule="evenodd" d="M0 0h64v32H0zM32 0h32v32H32z"/>`),
		"clipped":         page(`<clipPath id="c">` + half + `</clipPath><rect width="64" height="32" fill="red" clip-path="url(#c)"/>`),
		"hidden":          page(half + `<g display="none">` + rest + `<text>a</text></g><g visibility="hidden">` + rest + `</g><defs>` + rest + `<filter/></defs>`),
		"an editor's":     page(half + `<x:g xmlns:x="urn:x">` + rest + `</x:g><text> <tspan/></text><metadata>` + rest + `</metadata>`),
		"a switch":        page(`<switch><foreignObject requiredExtensions="x"/>` + half + rest + `</switch>`),
		"a dark theme":    page(`<style>@import url("a;b"); @media (prefers-color-scheme: dark) { rect { fill: white } } rect:hover { fill: blue }</style>` + half),
		"far off":         page(`<rect x="-1e12" y="-1e30" width="1000000000032" height="2e30" fill="red"/>`),
		"gzipped":         zipped.Bytes(),
		"UTF-16":          wide,
		"no size":         []byte(`<svg><g transform="translate(900 7)">` + half + `<rect x="32" width="32" height="32" fill="none"/></g></svg>`),
		"sized in ems":    []byte(`<svg width="2em" height="1em" viewBox="0 0 64 32">` + half + `</svg>`),
		"Latin-1, entity": []byte("<?xml version='1.0' encoding='iso-8859-1'?><!-- \xa9 --><!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'>]><svg xmlns='&ns;' width='64' height='32'>" + half + "</svg>"),
	} {
		m := decode(t, file)
		if left, right := m.RGBAAt(511, 511), m.RGBAAt(512, 0); m.Rect.Max != image.Pt(1024, 512) || left != (color.RGBA{255, 0, 0, 255}) || right.A != 0 || !Sniff(file) {
			t.Errorf("%s: %v, with %v and %v; recognised: %v", name, m.Rect, left, right, Sniff(file))
		}
	}
}

func TestSniffTakesNothingElse(t *testing.T) {
	for _, text := range []string{"", "x = 3\n#C <svg>", "<html><body><svg/>", "<!DOCTYPE html><p>", "<?xml version='1.0'?><rss>", "<!-- <svg", "\x1f\x8b"} {
		if Sniff([]byte(text)) {
			t.Errorf("%q is taken for an SVG", text)
		}
	}
}

func TestRefusalsNameTheFeature(t *testing.T) {
	rect := func(attributes string) string { return `<rect width="9" height="9" ` + attributes + `/>` }
	for body, want := range map[string]string{
		`<text><tspan>Hi</tspan></text>`: "convert the text to outlines", `<image href="a.png"/>`: "an embedded image", `<foreignObject/>`: "foreignObject",
		rect(`filter="url(#f)"`): "a filter", rect(`style="mix-blend-mode:multiply"`): "a blend mode",
		`<pattern id="p"/>` + rect(`fill="url(#p)"`): "a pattern as its fill", `<marker id="m"/>` + rect(`marker-end="url(#m)"`): "markers",
		rect(`fill="var(--brand)"`): `the colour "var(--brand)"`, rect(`x="2em"`): `the length "2em"`, rect(`clip-path="circle(40%)"`): "clip-path",
		rect(`transform="rotate(9)" transform-origin="center"`): "transform-origin", rect(`transform="spin(9)"`): "spin",
		rect(`stroke="red" vector-effect="non-scaling-stroke"`): "vector-effect", `<use href="other.svg#a"/>`: `a link to "other.svg#a"`,
		`<style>rect:nth-child(2) { fill: red }</style>`: "nth-child", `<style>@media screen { g { fill: red } }</style>`: "@media screen",
		`<path d="M0 0L5"/>`: "damaged", `<path d="M0 0z5 5"/>`: "damaged", `<g>`: "cannot read the SVG",
	} {
		if _, err := Decode(page(body)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
	if _, err := Decode([]byte("<svg/>")); err == nil || !strings.Contains(err.Error(), "no area") {
		t.Errorf("got %v", err)
	}
}

func TestAnEndlessDrawingIsRefused(t *testing.T) {
	doubling := `<g id="0"/>`
	for i := range 60 {
		doubling += fmt.Sprintf(`<g id="%d"><use href="#%d"/><use href="#%[2]d"/></g>`, i+1, i)
	}
	for name, file := range map[string][]byte{
		"itself":      page(`<g id="a"><use href="#a"/></g>`),
		"doubling":    page(doubling),
		"a clip":      page(`<clipPath id="c" clip-path="url(#c)"/><g clip-path="url(#c)"/>`),
		"a mask":      page(`<mask id="m"><g mask="url(#m)"/></mask><g mask="url(#m)"/>`),
		"nesting":     page(strings.Repeat("<g>", 100_000)),
		"dashes":      page(`<path d="M0 0h1e9" stroke="red" stroke-dasharray="1e-9"/>`),
		"long dashes": page(`<g stroke="red" stroke-dasharray="` + strings.Repeat("9999999 ", 100_000) + `">` + strings.Repeat(`<path d="M0 0h1"/>`, 100_000) + `</g>`),
		"entities":    append([]byte("<!DOCTYPE svg [<!ENTITY a '"+strings.Repeat("a", 9999)+"'>]>"), page(strings.Repeat("&a;", 9999))...),
	} {
		if _, err := Decode(file); !errors.Is(err, fault.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range drawings(f) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if m, err := Decode(file); err == nil && max(m.Rect.Dx(), m.Rect.Dy()) != side {
			t.Errorf("the picture is %v", m.Rect)
		}
	})
}
