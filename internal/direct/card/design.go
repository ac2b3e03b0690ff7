package card

import "github.com/liferender/liferender/internal/script"

// A design is type and colours that go together. Colours are 0xRRGGBB.
type design struct {
	// ground runs from the middle of the card to its corners.
	ground [2]uint32
	// display is the font of the largest words, lead that of the rest of the greeting, and text that of the note.
	display, lead, text string
	// words are the colours of the largest, from top to bottom, or across if it slants.
	words  []uint32
	slants bool
	// accent is for the rest of the greeting, and quiet for the note.
	accent, quiet uint32
	// cells are as each style takes them: the young first, and the old last.
	cells   []uint32
	outline outline      // of a wreath
	scale   script.Scale // of its music
}

const (
	serif, italic, boldSerif, boldItalic = "serif", "serif-italic", "serif-bold", "serif-bold-italic"
	lightSans, sans, mediumSans, black   = "roboto-light", "roboto", "roboto-medium", "roboto-black"
)

// The designs of cards for no occasion.
var (
	dusk = design{
		ground: [2]uint32{0x1b1548, 0x07060f}, display: boldItalic, lead: boldItalic, text: lightSans,
		words: []uint32{0xffdf85, 0xff9a5c, 0xff62ac, 0xa98cff}, slants: true, accent: 0xffe6b0, quiet: 0xdcd8f2,
	}
	// paper takes its place under a picture that would not show on it.
	paper = design{
		ground: [2]uint32{0xfffdf9, 0xf3ede2}, display: boldItalic, lead: boldItalic, text: sans,
		words: []uint32{0xc2410c, 0xc2185b, 0x6a2fb0}, slants: true, accent: 0x3d2f52, quiet: 0x4b4553,
	}
	midnight = design{
		ground: [2]uint32{0x17205c, 0x04050e}, display: boldSerif, lead: italic, text: italic,
		words: []uint32{0xfff6d6, 0xffd873, 0xf0a233}, accent: 0xf6f1e4, quiet: 0xcfd4f0, cells: []uint32{0xffc94d, 0xff6fae, 0x5ccfff, 0xffab5c, 0xb18cff},
	}
	laurel = design{
		ground: [2]uint32{0x123f47, 0x061a20}, display: boldItalic, lead: italic, text: serif,
		words: []uint32{0xfff6dc, 0xf6d58a}, accent: 0xf2ead2, quiet: 0xcfe3df, cells: []uint32{0x9be8cf, 0x45c2ab, 0xf6c860},
	}
	winter = design{
		ground: [2]uint32{0x1d4a8a, 0x081633}, display: boldItalic, lead: italic, text: serif,
		words: []uint32{0xffffff, 0xd4e9ff}, accent: 0xeaf4ff, quiet: 0xd8e7fb, cells: []uint32{0xffffff, 0xd6ecff, 0x9fd0ff},
	}
	neon = design{
		ground: [2]uint32{0x10233f, 0x050912}, display: black, lead: black, text: sans,
		words: []uint32{0x1fd6a3, 0x1fb0e8, 0x8f8cff}, slants: true, accent: 0xe8f6ff, quiet: 0xcddcee,
	}
	// album takes the colour of its greeting from the photograph.
	album = design{
		ground: [2]uint32{0xfcf8ef, 0xfcf8ef}, display: boldItalic, lead: italic, text: serif,
		words: []uint32{0x3b2a22}, accent: 0x3b2a22, quiet: 0x51463f,
	}
)

// An Occasion names a row of occasions. 0 is none.
type Occasion int

// The occasions.
const (
	NewYear Occasion = iota + 1
	Christmas
	Birthday
	Wedding
	Thanks
	Valentine
	Eid
	Diwali
	LunarNewYear
	Halloween
)

var occasions = [...]struct {
	name, description string
	style             Style
	design
}{
	NewYear: {"new-year", "gold numerals under fireworks, on midnight blue", Fireworks, midnight},
	Christmas: {"christmas", "a wreath of fir and berries, on cream", Wreath, design{
		ground: [2]uint32{0xfffdf6, 0xf3e9d4}, display: boldItalic, lead: italic, text: serif,
		words: []uint32{0xa8122a}, accent: 0x17492f, quiet: 0x2f4d3c, cells: []uint32{0x2f8a4c, 0x0f5132, 0xc8102e},
	}},
	Birthday: {"birthday", "Life inside heavy letters of many colours, on purple", Inlay, design{
		ground: [2]uint32{0x2c0f57, 0x12062a}, display: black, lead: black, text: sans,
		words: []uint32{0xffb020, 0xff6470, 0xe468f0, 0x4aa8ff}, slants: true, accent: 0xffffff, quiet: 0xe4d8fa,
	}},
	Wedding: {"wedding", "a fine frame of gold and sage, on ivory", Wreath, design{
		ground: [2]uint32{0xffffff, 0xf8f3ea}, display: italic, lead: italic, text: serif,
		words: []uint32{0x80601c}, accent: 0x4d5645, quiet: 0x555a4f, cells: []uint32{0xc9a24a, 0xa87f28, 0x7d9471}, outline: frame,
	}},
	Thanks: {"thanks", "gliders write it in watercolours, on warm paper", Write, paper},
	Valentine: {"valentine", "a living heart, on blush", Wreath, design{
		ground: [2]uint32{0xfff7f6, 0xffdfe2}, display: boldItalic, lead: italic, text: italic,
		words: []uint32{0xb80f45}, accent: 0x7d1238, quiet: 0x6d2a40, cells: []uint32{0xff5c85, 0xe0194f, 0x8f0c3a}, outline: heart,
	}},
	Eid: {"eid", "an eight-pointed star of gold, on emerald", Wreath, design{
		ground: [2]uint32{0x0a4f3f, 0x021c17}, display: boldSerif, lead: italic, text: serif,
		words: []uint32{0xfff7dc, 0xf3cc6b}, accent: 0xf5edd3, quiet: 0xd5e8dc, cells: []uint32{0xffe9a3, 0xe8b84a, 0x6fe0c0}, outline: star,
	}},
	Diwali: {"diwali", "a rangoli of marigold and pink, on deep purple", Wreath, design{
		ground: [2]uint32{0x4a0d52, 0x17031f}, display: boldItalic, lead: italic, text: serif,
		words: []uint32{0xfff0b0, 0xffb52e}, accent: 0xffe9c4, quiet: 0xf2d9ee, cells: []uint32{0xffc233, 0xff4f9a, 0x38dcd0}, outline: petals, scale: script.Hamsadhvani,
	}},
	LunarNewYear: {"lunar-new-year", "golden fireworks, on lacquer red", Fireworks, design{
		ground: [2]uint32{0x9c1016, 0x4d050b}, display: boldSerif, lead: boldSerif, text: serif,
		words: []uint32{0xfff3c4, 0xffd257}, accent: 0xffecb8, quiet: 0xffe6cf, cells: []uint32{0xffd24d, 0xffedb0, 0xffb02e},
	}},
	Halloween: {"halloween", "something crawls inside pumpkin letters, on black", Inlay, design{
		ground: [2]uint32{0x1d1420, 0x040305}, display: black, lead: black, text: italic,
		words: []uint32{0xffa01f, 0xf2620f}, accent: 0xb8f56a, quiet: 0xc9f29a, cells: []uint32{0xe9ff8a}, scale: script.Hirajoshi,
	}},
}

// OccasionNames has that of each Occasion.
func OccasionNames() (names []string) {
	for _, o := range occasions {
		names = append(names, o.name)
	}
	return names
}

// Description says in a line what a card for o looks like, or is "" if o is none.
func (o Occasion) Description() string {
	if o < 0 || int(o) >= len(occasions) {
		return ""
	}
	return occasions[o].description
}
