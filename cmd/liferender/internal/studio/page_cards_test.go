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
	b.open(tiny+"&light=lamp&ink=red", "ready")
	b.drop(upload{"logo.png", logo(b.t)})
	b.until("the logo", func() bool { return strings.Contains(b.text("#command"), "logo.png") })
	b.click(control("occasion", `[value="christmas"]`))
	b.await("--text Hi --style auto --occasion christmas --size 200x120 --logo logo.png -o Hi.gif")
	wreath := settings.Values{"text": {"Hi"}, "style": {"wreath"}, "occasion": {"christmas"}, "size": {"200x120"}, "logo": {"logo.png"}}
	b.wantSame(b.save("#download", "Hi.gif"), wreath, upload{"logo.png", logo(b.t)})
}

func waitsForStyle(b *tab) {
	const command = "--text Hi --style write --light lamp --then Yo --size 200x120 --shape square -o Hi.gif"
	b.open(tiny+"&light=lamp&then=Yo&shape=square", "ready")
	b.click(control("style", `[value="snow"]`))
	b.await("--text Hi --style snow --size 200x120 -o Hi.gif")
	b.click(control("style", `[value="write"]`))
	b.await(command)
}

func opensStylelessCard(b *tab) {
	b.open("#v=1&text=Hi&from=Ada&size=200x120", "ready")
	b.await("--text Hi --style auto --from Ada --size 200x120 -o Hi.gif")
	// This is what the style Plain leaves in a link.
	b.open("#v=1&text=Hi&frames=2", "ready")
	b.await("--text Hi --frames 2 -o Hi.gif")
}

func choosesPicture(b *tab) {
	choose := func(selector string) {
		eval[bool](b, `((input, data) => {
			data.items.add(new File([Uint8Array.fromHex("%x")], "a.png"));
			return Object.assign(input, {files: data.files}).dispatchEvent(new Event("change", {bubbles: true}));
		})($(%q), new DataTransfer())`, logo(b.t), selector)
	}
	b.open(tiny, "ready")
	choose("#look " + control("image", "input"))
	b.await("--text Hi --image a.png " + tinyCommand)
	b.open("#v=1&seed=block&frames=2", "ready")
	choose("#look " + control("logo", "input"))
	b.await("block --frames 2 --logo a.png -o block.gif")
}

type offer struct{ Setting, Value string }

// offers returns each choice that can be made on the page, each slider's least, and each field's example.
func (b *tab) offers() []offer {
	return eval[[]offer](b, `[...document.querySelectorAll(".control :is(option, input, textarea):enabled")]
		.filter((e) => !e.closest("[hidden], datalist"))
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
				values.Set(o.Setting, o.Value)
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
