package seeds

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/source/font/fonttest"
)

func TestTextKeepsTheCellsOfTheFirstRelease(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("fused arithmetic can move a cell of an outline font")
	}
	record, err := os.ReadFile("testdata/released-text.txt")
	if err != nil {
		t.Fatal(err)
	}
	byFont := map[string][]string{}
	for line := range strings.Lines(string(record)) {
		if line[0] != '#' {
			name := strings.Fields(line)[3]
			byFont[name] = append(byFont[name], line)
		}
	}
	for name, lines := range byFont {
		t.Run(name, func(t *testing.T) {
			var o TextOptions
			var err error
			if strings.Contains(name, ".") {
				o.Font, err = ParseFont(fonttest.Installed(t, name))
			} else if name != "-" {
				o.Font, err = NamedFont(name)
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, line := range lines {
				checkReleasedText(t, line, o)
			}
		})
	}
}

func checkReleasedText(t *testing.T, line string, o TextOptions) {
	var align, text string
	if _, err := fmt.Sscanf(strings.SplitN(line, " ", 5)[4], "%d %d %s %q", &o.Size, &o.Width, &align, &text); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	o.Align, _ = ParseAlign(align)
	s, err := Text(text, o)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	digest, live := sha256.New(), &s.pattern().Cells.Live
	for p := range s.Cells() {
		fmt.Fprintf(digest, "%d,%d;", p.X, p.Y)
	}
	if got := fmt.Sprintf("%.4x %dx%d %d ", digest.Sum(nil), live.Bounds().Dx(), live.Bounds().Dy(), live.Len()); !strings.HasPrefix(line, got) {
		t.Errorf("got %s%v\nwant %s", got, live, line)
	}
}

func TestTextPassesOnTheColorsOfEmoji(t *testing.T) {
	s, err := Text("I 🎅", TextOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for p := range s.Cells() {
		if _, colored := s.pattern().Colors.At(p); colored != (p.X > 3) {
			t.Fatalf("%v is coloured: %v", p, colored)
		}
	}
}

func TestAFontThatIsNotThereIsBadInput(t *testing.T) {
	_, noFace := ParseFontFace(goregular.TTF, "Italic")
	_, noFamily := InstalledFont("No Such Family")
	for _, err := range []error{noFace, noFamily} {
		if !errors.Is(err, fault.ErrInput) {
			t.Errorf("got %v", err)
		}
	}
}
