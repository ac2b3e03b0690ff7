package card

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
)

func TestTheYearTheAgeOrTheNameIsTheHero(t *testing.T) {
	for greeting, want := range map[string]string{
		"Happy New Year 2027":      "Happy New Year|2027|",
		"Happy 40th birthday":      "Happy|40th|birthday",
		"Happy 40th, Zoë":          "Happy 40th,|Zoë|",
		"Thank you, Ada & Tom!":    "Thank you,|Ada & Tom!|",
		"Happy birthday Anna":      "Happy birthday|Anna|",
		"Merry Christmas":          "|Merry Christmas|",
		"From 2026 to 2027":        "|From 2026 to 2027|",
		"生日快乐，小明":                  "生日快乐，|小明|",
		"Happy 2027\nto all of us": "|Happy 2027\nto all of us|",
	} {
		if parts := split(greeting); strings.Join(parts[:note], "|") != want {
			t.Errorf("%q gives %q, want %q", greeting, parts[:note], want)
		}
	}
}

func solid(width, height int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range m.Pix {
		m.Pix[i] = [...]uint8{0xc0, 0x60, 0x30, 0xff}[i%4]
	}
	return m
}

// sharpLayers returns the type and the pictures of a still of a card.
func sharpLayers(t *testing.T, c Content, o option.Clip) (words, pictures []script.Layer) {
	t.Helper()
	c.Rule, o.Formats = rule.Life, format.Set{format.PNG}
	d, err := New(c, o)
	if err != nil {
		t.Fatal(err)
	}
	s, err := d.Write(t.Context(), direct.Economy{})
	if err != nil {
		t.Fatal(err)
	}
	for todo := s.Scenes[0].Layers; len(todo) > 0; todo = todo[1:] {
		switch content := todo[0].Content.(type) {
		case *script.Lamps:
			todo = append(todo, content.Lit...)
		case *script.Type:
			words = append(words, todo[0])
		case *script.Picture:
			pictures = append(pictures, todo[0])
		}
	}
	return words, pictures
}

func TestNothingOverlapsOrIsCutOff(t *testing.T) {
	sixty := strings.TrimSpace(strings.Repeat("We hope that the coming year brings you many happy days together. ", 5))
	var kinds []Content
	for o := range Occasion(len(occasions)) {
		kinds = append(kinds, Content{Occasion: o})
	}
	kinds = append(kinds, Content{Style: Snow}, Content{Photo: solid(30, 40)}, Content{Photo: solid(40, 30)}, Content{Style: Wreath, Photo: solid(40, 30)})
	for i, c := range kinds {
		for _, size := range []image.Point{{600, 600}, {960, 540}, {540, 960}} {
			for k, w := range []Words{{Text: "Hi"}, {Text: "Happy 2027", Note: sixty, From: "Ada & Tom"}, {Text: "Wishing you all a peaceful holiday and a happy new year", From: "Jo"}} {
				t.Run(fmt.Sprint(i, size, k), func(t *testing.T) {
					var o option.Clip
					if c.Words, o.Size = w, size; k > 0 && (c.Photo == nil || k == 2) {
						o.Decor.Logo = solid(90, 30)
					}
					if k == 1 && c.Style == Wreath {
						c.Note = sixty[:130]
					}
					words, pictures := sharpLayers(t, c, o)
					free := image.Rectangle{Max: size}.Inset(8)
					if size.Y > size.X {
						free.Min.Y, free.Max.Y = size.Y/7, size.Y-size.Y/7
					}
					for n, l := range words {
						if !l.Box.In(free) || l.Content.(*script.Type).Lines[0].Size < leastPixels {
							t.Errorf("words are in %v, of %v", l.Box, free)
						}
						for _, other := range append(pictures, words[:n]...) {
							if l.Box.Overlaps(other.Box) {
								t.Errorf("%v overlaps %v", l.Box, other.Box)
							}
						}
					}
					if c.Photo != nil && c.Style == 0 && 3*pictures[0].Box.Dx()*pictures[0].Box.Dy() < size.X*size.Y {
						t.Errorf("the photograph only has %v", pictures[0].Box)
					}
					if len(words) == 0 || o.Decor.Logo != nil && len(pictures) == 0 {
						t.Error("something is missing")
					}
				})
			}
		}
	}
}

func TestTheCardsOfASetMatch(t *testing.T) {
	var all []Words
	for _, name := range []string{"Jo", "Alexandria", "Mary\u00a0Ann", "Ögygy"} {
		all = append(all, Words{Text: "Season's greetings, " + name, Note: "Dear " + name})
	}
	for _, style := range []Style{Write, Fireworks, Wreath, Inlay} {
		set, want := NewSet(all), ""
		for i, w := range all {
			words, _ := sharpLayers(t, Content{Words: w, Style: style, Set: set}, option.Clip{})
			got := ""
			for _, l := range words {
				first := l.Content.(*script.Type).Lines[0]
				got += fmt.Sprintf("%d lines of %.1f at %.0f; ", len(l.Content.(*script.Type).Lines), first.Size, first.Y+float64(l.Box.Min.Y))
			}
			if i == 0 {
				want = got
			} else if got != want {
				t.Errorf("%s: %q has %s\nand the first %s", styles[style].name, w.Text, got, want)
			}
		}
	}
}

func TestOneLongNameShrinksAlone(t *testing.T) {
	all := []Words{{Text: "Thanks, Al"}, {Text: "Thanks, Priya"}, {Text: "Thanks, Mary-\u2060Jane\u00a0Fotheringay-\u2060Smythe"}}
	var names []*script.Type
	for _, w := range all {
		words, _ := sharpLayers(t, Content{Words: w, Style: Wreath, Set: NewSet(all)}, option.Clip{})
		names = append(names, words[1].Content.(*script.Type))
	}
	if size := names[0].Lines[0].Size; size != names[1].Lines[0].Size || size < 1.8*names[2].Lines[0].Size || len(names[2].Lines) != 1 {
		t.Errorf("the names are %+v, %+v and %+v", names[0].Lines, names[1].Lines, names[2].Lines)
	}
}

func TestOccasionsDifferAndSomeAreOnPaper(t *testing.T) {
	seen, light := map[uint32]bool{}, 0
	for _, o := range occasions[1:] {
		if seen[o.ground[0]] = true; ink.WantsDark(ink.RGB(o.ground[0])) {
			light++
		}
	}
	if len(seen) != 10 || light < 3 {
		t.Errorf("there are %d grounds, of which %d are light", len(seen), light)
	}
}

func TestALogoThatWouldNotShowChangesTheGround(t *testing.T) {
	logo := image.NewRGBA(image.Rect(0, 0, 40, 40))
	for i := range 400 {
		logo.SetRGBA(10+i%20, 10+i/20, color.RGBA{A: 0xff})
	}
	// The second card of a set follows the first.
	set := NewSet(nil)
	for _, picture := range []image.Image{logo, solid(9, 9)} {
		d, err := New(Content{Image: picture, Rule: rule.Life, Set: set}, option.Clip{})
		if err != nil || !d.(*director).theme.light || d.(*director).theme.glows {
			t.Errorf("the card is not on paper, or that has halos: %v", err)
		}
	}
	for _, o := range occasions[1:] {
		ground := ink.RGB(o.ground[0])
		if plate := ink.PlateFor(logo, ground).A != 0; plate != (ink.Contrast(ground, ink.RGB(0)) < 2.5) {
			t.Errorf("%s: a black logo has a plate: %v", o.name, plate)
		}
	}
}

func TestOnlyACardWithLightOffersToGiveItUp(t *testing.T) {
	for style, want := range map[Style]bool{Fireworks: true, Snow: false, Wreath: false} {
		var o option.Clip
		o.Size, o.Formats = image.Pt(200, 200), format.Set{format.GIF}
		d, err := New(Content{Words: Words{Text: "Hi"}, Style: style, Rule: rule.Life}, o)
		if err == nil {
			_, err = d.Write(t.Context(), direct.Economy{})
		}
		if err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(d.Economies(), func(e direct.Economy) bool { return e.Halo > 0 }) != want {
			t.Errorf("%s: the economies are %v", styles[style].name, d.Economies())
		}
	}
}
