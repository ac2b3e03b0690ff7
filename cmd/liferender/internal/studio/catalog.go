//go:build !js

package studio

import (
	"cmp"
	"slices"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/palette"
)

// A catalog is what the page builds its controls from.
type catalog struct {
	Settings    []row   `json:"settings"`
	MostUpload  int64   `json:"mostUpload"`
	MostSeconds float64 `json:"mostSeconds"`
	// InBrowser is true in a static site, which has no server to render for it.
	InBrowser bool `json:"inBrowser"`
}

// A row is a setting as the page sees it.
type row struct {
	Name    string   `json:"name"`
	Help    string   `json:"help"`
	Group   string   `json:"group"`
	Needs   []string `json:"needs,omitempty"`
	Choices []choice `json:"choices,omitempty"`
	// Open is true if a value need not be one of the Choices.
	Open     bool `json:"open"`
	IsSwitch bool `json:"isSwitch"`
	IsSource bool `json:"isSource"`
	ForCards bool `json:"forCards"`
	Repeats  bool `json:"repeats"`
}

type choice struct {
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	// Colors is a palette's background, then its cells from newborn to oldest.
	Colors []string `json:"colors,omitempty"`
	// Format is what a target takes, and HasCanvas whether it brings its own size.
	Format    string `json:"format,omitempty"`
	HasCanvas bool   `json:"hasCanvas,omitempty"`
	IsVideo   bool   `json:"isVideo,omitempty"`
	IsSilent  bool   `json:"isSilent,omitempty"`
	// Greeting is a message that suits an occasion.
	Greeting string `json:"greeting,omitempty"`
	// Obstacle says why it cannot be chosen here.
	Obstacle string `json:"obstacle,omitempty"`
}

func newCatalog(l limits) catalog {
	c := catalog{MostUpload: l.upload, MostSeconds: l.render.Seconds()}
	for _, setting := range settings.All() {
		if accepts(setting) {
			c.Settings = append(c.Settings, row{
				Name: setting.Name, Help: setting.Help, Group: setting.Group,
				Needs: setting.Needs, Choices: choices(setting),
				Open:     slices.Contains([]string{"rule", "palette", "turn", "transition"}, setting.Name),
				IsSwitch: setting.Kind == settings.Switch,
				IsSource: settings.Values{setting.Name: {""}}.Source() != "",
				ForCards: setting.For&(settings.Card|settings.CardShot) != 0,
				Repeats:  setting.Repeats,
			})
		}
	}
	return c
}

func choices(setting settings.Setting) (all []choice) {
	if setting.Name == "format" {
		for _, f := range downloads {
			all = append(all, choice{Value: f.String(), IsVideo: format.Format(f).Is(format.ByFFmpeg)})
		}
		return all
	}
	if setting.Choices == nil {
		return nil
	}
	descriptions := setting.Descriptions()
	for _, value := range setting.Choices() {
		if checkSetting(setting.Name, []string{value}) != nil {
			continue
		}
		c := choice{Value: value, Description: descriptions[value]}
		// A listed choice always parses.
		switch setting.Name {
		case "palette":
			p, _ := palette.Parse(value)
			c.Colors = swatch(p)
		case "for":
			t := target.All[slices.IndexFunc(target.All[:], func(t target.Target) bool { return t.Name == value })]
			c.Format, c.HasCanvas, c.IsSilent = t.Format.String(), t.Canvas.X > 0, t.Silent
		case "occasion":
			c.Greeting = greeting(value)
		}
		all = append(all, c)
	}
	return all
}

// ruleOutVideo says why the formats of video cannot be chosen.
func (c catalog) ruleOutVideo(obstacle string) {
	for _, r := range c.Settings {
		for i := range r.Choices {
			if r.Choices[i].IsVideo {
				r.Choices[i].Obstacle = obstacle
			}
		}
	}
}

// greeting returns the message of an occasion's finished card, or with none the first card's.
func greeting(occasion string) string {
	return cmp.Or(map[string]string{
		"new-year": "Happy\nNew Year", "christmas": "Merry\nChristmas", "wedding": "Just\nmarried", "thanks": "Thank\nyou",
		"valentine": "Be mine", "eid": "Eid\nMubarak", "diwali": "Happy\nDiwali", "lunar-new-year": "Happy\nNew Year", "halloween": "Boo!",
	}[occasion], "Happy\nbirthday!")
}

// swatch returns a palette's background, and a colour for each cell of a glider.
func swatch(p palette.Palette) []string {
	const cells = 5
	colors := []string{hex(p.Background())}
	for i := range cells {
		colors = append(colors, hex(p.At(float64(i)/(cells-1))))
	}
	return colors
}
