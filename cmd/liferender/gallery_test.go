package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/codec/codectest"
)

const gallery = "../../examples/gallery"

func TestTheGalleryIsItsRecipes(t *testing.T) {
	recipes, _ := filepath.Glob(gallery + "/*.toml")
	var total int64
	for _, recipe := range recipes {
		name := strings.TrimSuffix(filepath.Base(recipe), ".toml") + ".gif"
		kept, err := os.Stat(filepath.Join(gallery, name))
		if err != nil {
			name = strings.TrimSuffix(name, "gif") + "webp"
			kept, err = os.Stat(filepath.Join(gallery, name))
		}
		if err != nil {
			t.Fatal(err)
		}
		total += kept.Size()
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			path, _ := filepath.Abs(recipe)
			d.run(0, "", "--recipe", path, "-o", name, "--workers", "1")
			checkRecord(t, d.path(name), filepath.Join(gallery, name))
		})
	}
	if total == 0 || total > 15_000_000 {
		t.Errorf("the gallery has %d bytes", total)
	}
}

// checkRecord wants a fresh file to show what a recorded one does.
func checkRecord(t *testing.T, path, record string) {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		t.Skip("the records are rendered on amd64, and other processors round some colours differently")
	}
	fresh, err := os.ReadFile(path)
	kept, keptErr := os.ReadFile(record)
	if err != nil || keptErr != nil {
		t.Fatal(err, keptErr)
	}
	play := map[string]func(testing.TB, []byte) codectest.Showing{".gif": codectest.PlayGIF, ".webp": codectest.PlayWebP, ".png": showStill}[filepath.Ext(path)]
	switch {
	case bytes.Equal(fresh, kept): // which spares the decoding
	case play == nil:
		t.Errorf("it differs from %s; %s", record, advice)
	default:
		compareShowings(t, play(t, fresh), play(t, kept))
	}
}

func showStill(tb testing.TB, file []byte) codectest.Showing {
	m, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		tb.Fatal(err)
	}
	screen := image.NewNRGBA(m.Bounds())
	draw.Draw(screen, screen.Rect, m, image.Point{}, draw.Src)
	return codectest.Showing{Screens: []*image.NRGBA{screen}}
}

const advice = "if that is meant, run go generate ./examples"

func compareShowings(t *testing.T, got, want codectest.Showing) {
	for i := range min(len(got.Screens), len(want.Screens)) {
		if !bytes.Equal(got.Screens[i].Pix, want.Screens[i].Pix) {
			t.Fatalf("frame %d: %v\nsee %s; %s", i, codectest.Compare(got.Screens[i], want.Screens[i]), saveChange(t, got.Screens[i], want.Screens[i]), advice)
		}
	}
	if !slices.Equal(got.Delays, want.Delays) {
		t.Errorf("the delays are %v, want %v; %s", got.Delays, want.Delays, advice)
	}
}

// saveChange writes the kept frame, the new one and their differences side by
// side, to a file that outlives the test, and returns its name.
func saveChange(t *testing.T, got, want *image.NRGBA) string {
	r := got.Rect.Union(want.Rect)
	sheet := image.NewNRGBA(image.Rect(0, 0, 3*r.Dx(), r.Dy()))
	draw.Draw(sheet, sheet.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(sheet, r, want, image.Point{}, draw.Src)
	draw.Draw(sheet, r.Add(image.Pt(r.Dx(), 0)), got, image.Point{}, draw.Src)
	for y := range r.Dy() {
		for x := range r.Dx() {
			if got.NRGBAAt(x, y) != want.NRGBAAt(x, y) {
				sheet.Set(2*r.Dx()+x, y, color.White)
			}
		}
	}
	file, err := os.CreateTemp("", "liferender-change-*.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, sheet); err != nil {
		t.Fatal(err)
	}
	return file.Name()
}
