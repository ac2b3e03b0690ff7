package svg

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/text/encoding/unicode"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/codectest"
)

// page wraps a drawing of 64x32 units, each of which becomes 16 pixels.
func page(body string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 64 32">` + body + `</svg>`)
}

func openPNG(file []byte) (Raster, error) {
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil || config.Width*config.Height > 1<<20 {
		return Raster{}, errors.New("not a small PNG")
	}
	m, err := png.Decode(bytes.NewReader(file))
	return Raster{image.Pt(config.Width, config.Height), func(size image.Point) *image.RGBA {
		out := image.NewRGBA(image.Rectangle{Max: size})
		draw.CatmullRom.Scale(out, out.Rect, m, m.Bounds(), draw.Src, nil)
		return out
	}}, err
}

func decode(t *testing.T, file []byte) *image.RGBA {
	t.Helper()
	m, err := Decode(file, openPNG)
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
			slack := uint8(6)
			if names[i] == "shadows.svg" || names[i] == "textures.svg" {
				slack = 16 // no two programs blur or enlarge quite alike
			}
			// Edges are smoothed otherwise, so only a patch of 3x3 pixels counts.
			for y := range got.Rect.Dy() - 2 {
				for x := range got.Rect.Dx() - 2 {
					n := 0
					for n < 9 && differ(got.RGBAAt(x+n%3, y+n/3), want.RGBAAt(x+n%3, y+n/3), slack) {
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

func differ(a, b color.RGBA, slack uint8) bool {
	far := func(u, v uint8) bool { return max(u, v)-min(u, v) > slack }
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
		"even-odd":          page(`<path fill="red" fill-rule="evenodd" d="M0 0h64v32H0zM32 0h32v32H32z"/>`),
		"clipped":           page(`<clipPath id="c">` + half + `</clipPath><rect width="64" height="32" fill="red" clip-path="url(#c)"/>`),
		"hidden":            page(half + `<g display="none">` + rest + `<text>a</text></g><g visibility="hidden">` + rest + `</g><defs>` + rest + `<filter/></defs>`),
		"an editor's":       page(half + `<x:g xmlns:x="urn:x">` + rest + `</x:g><text> <tspan/></text><metadata>` + rest + `</metadata>`),
		"a switch":          page(`<switch><foreignObject requiredExtensions="x"/>` + half + rest + `</switch>`),
		"a dark theme":      page(`<style>@import url("a;b"); @media (prefers-color-scheme: dark) { rect { fill: white } } rect:hover { fill: blue }</style>` + half),
		"a light theme":     page(`<style>@media screen and (prefers-color-scheme: light) { #a { fill: red } } @media not print { #b { display: none } }</style><rect id="a" width="32" height="32"/><g id="b">` + rest + `</g>`),
		"a variable":        page(`<style>:root { --brand: red }</style><rect width="32" height="32" style="fill:var(--brand, blue)"/>`),
		"a wide colour":     page(`<rect width="32" height="32" style="fill:blue;fill:color(display-p3 1 0 0)"/>`),
		"a fallback":        page(`<rect width="32" height="32" style="fill:red;fill:color(--spot 1)"/>`),
		"a print colour":    page(`<rect width="32" height="32" fill="#f00 icc-color(swop, 0, 1, 1, 0)"/>`),
		"a shadow":          page(`<rect x="-40" width="32" height="32" style="filter:drop-shadow(40px 0 red)"/>`),
		"an opacity mask":   page(`<filter id="f"><feColorMatrix values="-1 0 0 0 1 0 -1 0 0 1 0 0 -1 0 1 0 0 0 1 0"/></filter><mask id="m"><rect width="32" height="32" filter="url(#f)"/></mask><rect width="64" height="32" fill="red" mask="url(#m)"/>`),
		"a blend":           page(`<rect width="32" height="32" fill="yellow"/><rect width="32" height="32" fill="magenta" style="mix-blend-mode:multiply"/>`),
		"a pattern":         page(`<pattern id="p" width="1" height="1">` + half + `</pattern><rect width="32" height="32" fill="url(#p)"/>`),
		"an empty text box": page(half + `<flowRoot><flowRegion>` + rest + `</flowRegion><flowPara/></flowRoot>`),
		"said to be UTF-16": append([]byte(`<?xml version="1.0" encoding="utf-16"?>`), page(half)...),
		// The two names differ only in bytes that are not UTF-8.
		"Shift JIS":       append([]byte(`<?xml version="1.0" encoding="Shift_JIS"?>`), page("<defs><g id='\x90\xc2'>"+rest+"</g><g id='\x90\xd4'>"+half+"</g></defs><use href='#&#x8d64;'/>")...),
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
		`<text><tspan>Hi</tspan></text>`: "convert the text to outlines", `<flowRoot><flowPara>Hi</flowPara></flowRoot>`: "convert the text to outlines",
		`<image href="a.png"/>`: `links to the picture "a.png"`, `<image href="data:image/png;base64,AAAA"/>`: "in the SVG: not a small PNG",
		`<image href="data:image/svg+xml;base64,PHN2Zy8+"/>`: "an embedded", `<foreignObject/>`: "foreignObject", "<title>\xe9</title>": "invalid UTF-8",
		`<filter id="f"><feTurbulence/></filter>` + rect(`filter="url(#f)"`): "feTurbulence", rect(`style="mix-blend-mode:plus-darker"`): "plus-darker",
		`<filter id="f"><feBlend in2="BackgroundImage"/></filter>` + rect(`filter="url(#f)"`): "BackgroundImage", rect(`style="filter:sepia(1)"`): "sepia",
		`<hatch id="p"/>` + rect(`fill="url(#p)"`): "a hatch as its fill", `<marker id="m"/>` + rect(`marker-end="url(#m)"`): "markers",
		rect(`fill="red" style="fill:lab(50 0 0)"`): `the colour "lab(50 0 0)"`, rect(`x="2em"`): `the length "2em"`, rect(`clip-path="circle(40%)"`): "clip-path",
		rect(`transform="rotate(9)" transform-origin="center"`): "transform-origin", rect(`transform="spin(9)"`): "spin",
		rect(`stroke="red" vector-effect="non-scaling-stroke"`): "vector-effect", `<use href="other.svg#a"/>`: `a link to "other.svg#a"`,
		`<style>rect:nth-child(2) { fill: red }</style>`: "nth-child", `<style>@media (orientation: portrait) { g { fill: red } }</style>`: "orientation",
		`<style>g { rect { fill: red } }</style>`: `the style rule "rect"`, `<style>@layer a { g { fill: red } }</style>`: "@layer",
		`<path d="M0 0L5"/>`: "damaged", `<path d="M0 0z5 5"/>`: "damaged", `<g>`: "cannot read the SVG",
	} {
		if _, err := Decode(page(body), openPNG); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
	if _, err := Decode(append([]byte(`<?xml version="1.0" encoding="runes"?>`), page("")...), openPNG); !errors.Is(err, errEncoding) {
		t.Errorf("got %v", err)
	}
	if _, err := Decode([]byte("<svg/>"), openPNG); err == nil || !strings.Contains(err.Error(), "no area") {
		t.Errorf("got %v", err)
	}
}

func TestAnEndlessDrawingIsRefused(t *testing.T) {
	for name, file := range map[string][]byte{
		"itself":    page(`<g id="a"><use href="#a"/></g>`),
		"a clip":    page(`<clipPath id="c" clip-path="url(#c)"/><g clip-path="url(#c)"/>`),
		"a mask":    page(`<mask id="m"><g mask="url(#m)"/></mask><g mask="url(#m)"/>`),
		"a pattern": page(`<pattern id="p" width="1" height="1"><path d="M0 0h9v9z" fill="url(#p)"/></pattern><path d="M0 0h9v9z" fill="url(#p)"/>`),
		"a tile":    page(`<pattern id="p" width="1e6" height="1e6"><g/></pattern><path d="M0 0h9v9z" fill="url(#p)"/>`),
		"a blur":    page(`<path d="M0 0h9v9z" style="filter:blur(1e9px)"/>`),
		"nesting":   page(strings.Repeat("<g>", 100_000)),
		"entities":  append([]byte("<!DOCTYPE svg [<!ENTITY a '"+strings.Repeat("a", 9999)+"'>]>"), page(strings.Repeat("&a;", 9999))...),
	} {
		if _, err := Decode(file, openPNG); !errors.Is(err, fault.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAllWorkIsCounted(t *testing.T) {
	defer func(before int) { mostWork = before }(mostWork)
	mostWork /= 20
	doubling := `<g id="0"/>`
	for i := range 60 {
		doubling += fmt.Sprintf(`<g id="%d"><use href="#%d"/><use href="#%[2]d"/></g>`, i+1, i)
	}
	lines := strings.Repeat(`<path d="M0 0h1"/>`, 1000)
	decode(t, page(`<g stroke="red">`+lines+`</g>`))
	for name, body := range map[string]string{
		"doubling":    doubling,
		"dashes":      `<path d="M0 0h1e9" stroke="red" stroke-dasharray="1e-9"/>`,
		"long dashes": `<g stroke="red" stroke-dasharray="` + strings.Repeat("9999999 ", 10_000) + `">` + lines + `</g>`,
	} {
		if _, err := Decode(page(body), openPNG); !errors.Is(err, fault.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range drawings(f) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if m, err := Decode(file, openPNG); err == nil && max(m.Rect.Dx(), m.Rect.Dy()) != side {
			t.Errorf("the picture is %v", m.Rect)
		}
	})
}
