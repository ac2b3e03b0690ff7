package studio

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

func TestBrowserCards(t *testing.T) {
	needsThorough(t)
	runSteps(t,
		step{"a finished card has its occasion's own style", takesOwnStyle},
		step{"what a style refuses waits for another", waitsForStyle},
		step{"a link with a card's settings and no style is a card", opensStylelessCard},
		step{"a picture goes to the control that it was chosen in", choosesPicture},
		step{"all that a card is offered can be had", offersWhatWorks},
	)
}

func takesOwnStyle(b *tab) {
	b.open(tiny+"&light=lamp&palette=ocean", "ready")
	b.drop(upload{"logo.png", logo(b.t)})
	b.until("the logo", func() bool { return strings.Contains(b.text("#command"), "logo.png") })
	b.click(control("occasion", `[value="christmas"]`))
	b.await("--text Hi --style auto --occasion christmas --size 200x120 --logo logo.png -o Hi.gif")
	wreath := settings.Values{"text": {"Hi"}, "style": {"wreath"}, "occasion": {"christmas"}, "size": {"200x120"}, "logo": {"logo.png"}}
	b.wantSame(b.save("#download", "Hi.gif"), wreath, upload{"logo.png", logo(b.t)})
}

func waitsForStyle(b *tab) {
	const command = "--text Hi --style write --light lamp --then Yo --size 200x120 --shape square -o Hi.gif"
	b.visit(tiny+"&light=lamp&then=Yo&shape=square", command)
	b.click(control("style", `[value="snow"]`))
	b.await("--text Hi --style snow --size 200x120 -o Hi.gif")
	if !b.shows(control("then", "textarea")) || !strings.HasPrefix(b.text(control("then", ".hint")), "Kept") {
		b.t.Error("the further message is gone from the page")
	}
	b.click(control("style", `[value="write"]`))
	b.await(command)
}

func opensStylelessCard(b *tab) {
	b.visit("#v=1&text=Hi&from=Ada&size=200x120", "--text Hi --style auto --from Ada --size 200x120 -o Hi.gif")
	// This is what the style Plain leaves in a link.
	b.visit("#v=1&text=Hi&frames=2", "--text Hi --frames 2 -o Hi.gif")
}

func choosesPicture(b *tab) {
	b.open(tiny, "ready")
	b.choose("#look "+control("image", "input"), upload{"a.png", logo(b.t)})
	b.await("--text Hi --image a.png " + tinyCommand)
	b.visit("#v=1&seed=block&frames=2", "block --frames 2 -o block.gif")
	b.choose("[data-source~=soup] "+control("logo", "input"), upload{"a.png", logo(b.t)})
	b.await("block --frames 2 --logo a.png -o block.gif")
	if !eval[bool](b, `document.activeElement.matches("[data-setting=logo] .cross")`) {
		b.t.Error("the focus has left the control")
	}
	// A phone calls all its pictures the same.
	b.choose(control("background", "[type=file]"), upload{"a.png", secretPhoto(b.t, 24, 16)})
	b.await("block --frames 2 --background a-2.png --logo a.png -o block.gif")
}

type offer struct{ Setting, Value string }

// offers returns each choice that can be made on the page, each slider's least, and each field's example.
func (b *tab) offers() []offer {
	return eval[[]offer](b, `[...document.querySelectorAll(".control :is(option, input, textarea):enabled")]
		.filter((e) => !e.closest("[hidden], .waiting, datalist"))
		.map((e) => ({
			setting: e.closest(".control").dataset.setting,
			value: e.matches("option, [type=radio]") ? e.value : e.min || e.placeholder.match(/^Such as (.*)/)?.[1],
		}))
		.filter(({value}) => value)`)
}

// offersWhatWorks holds the page's idea of what a style takes to the renderer's.
func offersWhatWorks(b *tab) {
	// The first go with any style. A wrap waits for its board, and the last must suit the canvas or the picture.
	passedOver := []string{"style", "occasion", "palette", "font", "for", "size", "format", "wrap", "cell", "margin", "gap", "threshold"}
	picture, ship := upload{"logo.png", logo(b.t)}, upload{"ship.rle", []byte(glider)}
	for _, c := range []struct {
		seed settings.Values
		file upload
	}{
		{seed: settings.Values{"text": {"I"}}},
		{seed: settings.Values{"text": {"I"}, "font-size": {"8"}}},
		{settings.Values{"image": {picture.name}}, picture},
		{settings.Values{"seed": {ship.name}}, ship},
	} {
		b.open("#v=1&style=auto&size=x&"+url.Values(c.seed).Encode(), "failed") // so that nothing is rendered
		if c.file.name != "" {
			b.drop(c.file)
			b.until("the file", func() bool { return strings.Contains(eval[string](b, "location.hash"), "kept.") })
		}
		for _, style := range b.offers() {
			if style.Setting != "style" {
				continue
			}
			b.click(control("style", fmt.Sprintf("[value=%q]", style.Value)))
			start, inForce := maps.Clone(c.seed), eval[[]string](b, `[...new URLSearchParams(location.hash).keys()]`)
			maps.DeleteFunc(start, func(name string, _ []string) bool { return !slices.Contains(inForce, name) })
			start.Set("style", style.Value)
			start.Set("size", "200x120")
			for _, o := range slices.DeleteFunc(b.offers(), func(o offer) bool { return slices.Contains(passedOver, o.Setting) }) {
				values := maps.Clone(start)
				if values.Set(o.Setting, o.Value); o.Setting == "graph" {
					values.Set("size", "300x400")
				}
				if command, err := values.Command(), sketchOf(b.t, form{values, []upload{c.file}}); err != nil {
					b.t.Errorf("%s: %v", command, err)
				}
			}
		}
	}
}

// sketchOf returns what stops the first frame of a form from being planned.
func sketchOf(t *testing.T, f form) error {
	o, err := newOrder(f)
	if err != nil {
		return err
	}
	subject, err := o.subject("")
	if err == nil {
		_, err = subject.Sketch(t.Context(), o.Options)
	}
	return err
}
