package studio

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/palette"
)

// downloads are the formats that the page offers.
var downloads = []frames.Format{frames.GIF, frames.WebP, frames.APNG, frames.MP4}

// accepts reports whether a request may hold a setting. Those that concern this
// machine or name files to write are for the command line alone.
func accepts(s settings.Setting) bool {
	return s.For&(settings.Render|settings.Card) != 0 && !s.Local && s.Kind != settings.Output && s.Name != "each"
}

// A catalog is what the page builds its controls from.
type catalog struct {
	Settings   []row `json:"settings"`
	MostUpload int64 `json:"mostUpload"`
}

// A row is a setting as the page sees it.
type row struct {
	Name    string   `json:"name"`
	Arg     string   `json:"arg"`
	Help    string   `json:"help"`
	Group   string   `json:"group"`
	Needs   []string `json:"needs,omitempty"`
	Choices []choice `json:"choices,omitempty"`
	// Open is true if a value need not be one of the Choices.
	Open     bool `json:"open"`
	IsSwitch bool `json:"isSwitch"`
	IsSource bool `json:"isSource"`
	ForCards bool `json:"forCards"`
}

type choice struct {
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	// Colors is a palette's background, then its cells from newborn to oldest.
	Colors []string `json:"colors,omitempty"`
	// Format is what a target takes.
	Format string `json:"format,omitempty"`
	// Obstacle says why it cannot be chosen here.
	Obstacle string `json:"obstacle,omitempty"`
}

func (s *Server) catalog() catalog {
	c := catalog{MostUpload: s.limits.upload}
	for _, setting := range settings.All() {
		if accepts(setting) {
			c.Settings = append(c.Settings, row{
				Name: setting.Name, Arg: setting.Arg, Help: setting.Help, Group: setting.Group,
				Needs: setting.Needs(), Choices: s.choices(setting),
				Open:     setting.Name == "rule" || setting.Name == "palette",
				IsSwitch: setting.Kind == settings.Switch,
				IsSource: settings.Values{setting.Name: {""}}.Source() != "",
				ForCards: setting.For&settings.Card != 0,
			})
		}
	}
	return c
}

func (s *Server) choices(setting settings.Setting) []choice {
	if setting.Name == "format" {
		return s.formatChoices()
	}
	if setting.Choices == nil {
		return nil
	}
	var all []choice
	descriptions := setting.Descriptions()
	for _, value := range setting.Choices() {
		c := choice{Value: value, Description: descriptions[value]}
		// A listed choice always parses.
		switch setting.Name {
		case "palette":
			p, _ := palette.Parse(value)
			c.Colors = swatch(p)
		case "for":
			target, _ := frames.ParseTarget(value)
			c.Format = target.Format().String()
		}
		all = append(all, c)
	}
	return all
}

func (s *Server) formatChoices() []choice {
	var all []choice
	for _, f := range downloads {
		all = append(all, choice{Value: f.String()})
	}
	if _, err := ffmpeg.Find(s.ffmpeg); err != nil {
		all[slices.Index(downloads, frames.MP4)].Obstacle = err.Error()
	}
	return all
}

// swatch returns a palette's background, and a colour for each cell of a glider.
func swatch(p palette.Palette) []string {
	const cells = 5
	hex := func(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
	colors := []string{hex(p.Background())}
	for i := range cells {
		colors = append(colors, hex(p.At(float64(i)/(cells-1))))
	}
	return colors
}
