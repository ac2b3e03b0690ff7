package frames

import (
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/direct/card"
)

// A Style is what Life does on a card. The zero value is StylePhoto with a photograph, or else
// the occasion's own. It is StyleWrite without those, and wherever other options need the
// greeting to stand on cells, as Then, Light and Image do.
type Style int

// In these styles the greeting stands on the cells of one world.
const (
	StyleWrite    = Style(card.Write)    // gliders collide to light it, and erase it again
	StyleIgnite   = Style(card.Ignite)   // it stands until gliders set fire to it
	StyleDissolve = Style(card.Dissolve) // it comes alive, and falls apart
	StyleGather   = Style(card.Gather)   // StyleDissolve played backwards
	StyleBanner   = Style(card.Banner)   // it flies by on spaceships
)

// In these it can be read in every frame.
const (
	StyleFireworks = Style(card.Fireworks) // symmetric seeds rise, bloom and fade
	StyleWreath    = Style(card.Wreath)    // a living ring or frame lies around the words
	StyleSnow      = Style(card.Snow)      // sixfold crystals grow and drift
	StyleInlay     = Style(card.Inlay)     // Life runs inside heavy letters, or inside the Image
	StylePhoto     = Style(card.Photo)     // an edge of the Photo crumbles into living cells
)

var styleNames = words.List[Style](card.StyleNames())

// String returns the style's name, such as "write", or "auto" for the zero value.
func (s Style) String() string { return styleNames.String(s) }

// A Light is what shines around a block of a greeting while it stands. The zero value
// is LightType, but LightTube for a bitmap font, a seed, or a size that counts cells.
type Light int

// The lights. With all but the first, the greeting is made of up to 4,000 dots.
const (
	LightType = Light(card.TypeLight) // a block lights the sharp type or picture around it
	LightTube = Light(card.Tube)      // a neon tube joins the dots of each stroke
	LightLamp = Light(card.Bulb)      // each dot is a round bulb
	LightNone = Light(card.NoLight)   // bare cells
)

var lightNames = words.List[Light]{LightType: "type", LightTube: "tube", LightLamp: "lamp", LightNone: "none"}

// String returns the light's name, such as "tube", or "" for the zero value.
func (l Light) String() string { return lightNames.String(l) }

// An Occasion gives a card its style, type and colours. The zero value is none.
type Occasion int

// The occasions.
const (
	OccasionNewYear      = Occasion(card.NewYear)
	OccasionChristmas    = Occasion(card.Christmas)
	OccasionBirthday     = Occasion(card.Birthday)
	OccasionWedding      = Occasion(card.Wedding)
	OccasionThanks       = Occasion(card.Thanks)
	OccasionValentine    = Occasion(card.Valentine)
	OccasionEid          = Occasion(card.Eid)
	OccasionDiwali       = Occasion(card.Diwali)
	OccasionLunarNewYear = Occasion(card.LunarNewYear)
	OccasionHalloween    = Occasion(card.Halloween)
)

var occasionNames = words.List[Occasion](card.OccasionNames())

// Occasions returns every occasion.
func Occasions() (all []Occasion) {
	for o := Occasion(1); int(o) < len(occasionNames); o++ {
		all = append(all, o)
	}
	return all
}

// ParseOccasion returns the occasion with the given name, in any case.
func ParseOccasion(name string) (Occasion, error) {
	return words.Menu[Occasion](Occasions()).Parse(name)
}

// String returns the occasion's name, such as "new-year", or "" for none.
func (o Occasion) String() string { return occasionNames.String(o) }

// Description says in a line what a card for the occasion looks like.
func (o Occasion) Description() string { return card.Occasion(o).Description() }
