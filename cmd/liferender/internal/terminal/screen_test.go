package terminal

import (
	"image"
	"image/color"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// An emulator obeys the few sequences that a screen sends in true colour.
type emulator struct {
	pixels     *image.NRGBA
	at         image.Point
	fore, back color.NRGBA
}

var token = regexp.MustCompile(`\x1b\[([\d;]*)([A-Za-z])|.`)

func (e *emulator) obey(t *testing.T, sent []byte) {
	for _, match := range token.FindAllStringSubmatch(string(sent), -1) {
		var n [5]uint8
		for i, field := range strings.Split(match[1], ";") {
			value, _ := strconv.Atoi(field)
			n[i] = uint8(value)
		}
		pen := color.NRGBA{n[2], n[3], n[4], 255}
		switch command := match[2]; {
		case command == "H":
			e.at = image.Pt(int(n[1])-1, int(n[0])-1)
		case command == "J":
			clear(e.pixels.Pix)
		case command == "m" && n[0] == 38:
			e.fore = pen
		case command == "m" && n[0] == 48:
			e.back = pen
		case command == "m" && (n[0] == 0 || n[0] == 49):
			e.back = color.NRGBA{}
		case command == "":
			halves := map[string][2]color.NRGBA{" ": {e.back, e.back}, "▀": {e.fore, e.back}, "▄": {e.back, e.fore}}[match[0]]
			e.pixels.SetNRGBA(e.at.X, 2*e.at.Y, halves[0])
			e.pixels.SetNRGBA(e.at.X, 2*e.at.Y+1, halves[1])
			e.at.X++
		case command != "K":
			t.Fatalf("unknown sequence %q", match[0])
		}
	}
}

func TestUpdatesAddUpToThePicture(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	colors := []color.NRGBA{{}, {0, 0, 0, 255}, {255, 128, 1, 255}, {9, 8, 7, 255}}
	s := screen{depth: trueColor}
	for range 20 {
		s.reset(image.Pt(1+random.IntN(12), 1+random.IntN(6)))
		bounds := image.Rectangle{Max: s.canvas()}
		m, e := image.NewNRGBA(bounds), emulator{pixels: image.NewNRGBA(bounds)}
		for frame := range 20 {
			for range random.IntN(20) {
				m.SetNRGBA(random.IntN(bounds.Dx()), random.IntN(bounds.Dy()), colors[random.IntN(len(colors))])
			}
			e.obey(t, s.update(m, strconv.Itoa(frame/3)))
			if string(e.pixels.Pix) != string(m.Pix) {
				t.Fatalf("frame %d of %v shows\n%v, want\n%v", frame, bounds, e.pixels.Pix, m.Pix)
			}
		}
	}
}

func TestOnlyChangesAreSent(t *testing.T) {
	s := screen{depth: noColor}
	s.reset(image.Pt(8, 5))
	m := image.NewAlpha(image.Rect(0, 0, 4, 2)) // so it starts at column 3 of row 2
	m.Pix[0] = 255
	if got, want := string(s.update(m, "a long status")), "\x1b[0m\x1b[2J\x1b[2;3H*\x1b[5;1H\x1b[0m\x1b[Ka long s"; got != want {
		t.Errorf("first sent %q, want %q", got, want)
	}
	if got := s.update(m, "a long status"); len(got) > 0 {
		t.Errorf("sent %q for no change", got)
	}
	m.Pix[0], m.Pix[1] = 0, 255
	if got, want := string(s.update(m, "a long status")), "\x1b[2;3H *"; got != want {
		t.Errorf("sent %q, want %q", got, want)
	}
}

func TestNearestOf256(t *testing.T) {
	s := screen{depth: indexedColor}
	s.reset(image.Pt(1, 1))
	for c, want := range map[color.NRGBA]ink{
		{0, 0, 0, 255}: 16, {255, 255, 255, 255}: 231, {255, 135, 0, 255}: 208, {250, 5, 5, 255}: 196,
		{128, 128, 128, 255}: 244, {17, 18, 20, 255}: 233, {255, 0, 0, 100}: noInk,
	} {
		if got := s.ink(c); got != want {
			t.Errorf("%v is %d, want %d", c, got, want)
		}
	}
}
