package seeds

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/liferender/liferender/internal/base/fault"
)

func TestBitmapFontsKeepTheirCells(t *testing.T) {
	record, err := os.ReadFile("testdata/bitmap-text.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(record)) {
		if line[0] != '#' {
			checkRecordedText(t, line)
		}
	}
}

func checkRecordedText(t *testing.T, line string) {
	var o TextOptions
	var name, align, text string
	_, err := fmt.Sscanf(strings.SplitN(line, " ", 4)[3], "%s %d %d %s %q", &name, &o.Size, &o.Width, &align, &text)
	if err == nil && name != "-" {
		o.Font, err = NamedFont(name)
	}
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	o.Align = map[string]Align{"left": AlignLeft, "right": AlignRight}[align]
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
