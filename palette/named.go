package palette

import (
	"image/color"
	"sync"
)

// A swatch is a named palette as it is written down, in 0xRRGGBB colours.
type swatch struct {
	name, description string
	page, tint        uint32
	stops             []uint32
}

// swatches holds the named palettes, the default first.
var swatches = []swatch{
	{"dusk", "sunlight through coral and violet to evening blue",
		0x0b0c1a, 0x7a3cff, []uint32{0xfff0b3, 0xffbe3d, 0xff7058, 0xf5459f, 0xa767ff, 0x45b1ff}},
	{"ember", "white heat cooling to red",
		0x120909, 0xd0281e, []uint32{0xfff3b8, 0xffc93d, 0xff831f, 0xef3b3b}},
	{"aurora", "northern green through turquoise to violet",
		0x050f1a, 0x0f8fa8, []uint32{0xdfffb0, 0x6ef2a6, 0x17cbd1, 0x4f8dfb, 0xc07bff}},
	{"ocean", "foam to deep water; colour-blind safe",
		0x04111f, 0x1060e0, []uint32{0xd9fff6, 0x7deee0, 0x26b8ea, 0x3b78f5}},
	{"neon", "electric lime, cyan and pink on black",
		0x050308, 0x5a2bff, []uint32{0xf3ff5c, 0x3dffb5, 0x22d3ff, 0x9d74ff, 0xff47b6}},
	{"phosphor", "the green of an old terminal",
		0x030b06, 0x00b848, []uint32{0xd2ffc2, 0x76ee85, 0x14b353}},
	{"beacon", "yellow through teal to blue; colour-blind safe",
		0x0b1020, 0x3a4fe0, []uint32{0xfff275, 0x9edc7a, 0x3bb3ab, 0x4577e6}},
	{"chalk", "white to grey on a slate; colour-blind safe",
		0x171b1e, 0x8797a3, []uint32{0xffffff, 0x8c99a3}},
	{"champagne", "sparks settling to gold on midnight blue, for New Year",
		0x0a0f24, 0x4660d8, []uint32{0xfffbef, 0xffe49a, 0xf0b03c}},
	{"holly", "snow, candlelight and berries on fir green, for Christmas",
		0x05190f, 0x12a058, []uint32{0xfffcf0, 0xffd966, 0xff9440, 0xfa4646}},
	{"lantern", "gold on lacquer red, for Lunar New Year",
		0x4a0710, 0xff3020, []uint32{0xfff6cc, 0xffdf6b, 0xffab24}},
	{"rose", "blush to deep pink on wine, for valentines",
		0x1c0713, 0xd01870, []uint32{0xffe8e0, 0xffb0bd, 0xff4785}},
	{"pumpkin", "ghostly green to orange on purple, for Halloween",
		0x130920, 0x8a2be2, []uint32{0xb8ff7a, 0xe3e84a, 0xffb82b, 0xff7518}},
	{"confetti", "yellow, pink and sky blue on indigo, for birthdays",
		0x140c33, 0x6a3cff, []uint32{0xffe14d, 0xff9a3d, 0xff5aa8, 0xb07cff, 0x4fc3ff}},
	{"emerald", "moonlight to gold on deep green, for Eid",
		0x03241f, 0x0fa080, []uint32{0xfffbe6, 0xffe38a, 0xf2b93b}},
	{"marigold", "lamplight through orange to pink on deep purple, for Diwali",
		0x22062e, 0xb0209a, []uint32{0xfff0a8, 0xffc12e, 0xff7a1f, 0xff4f9a}},
	{"ink", "plain black on white; colour-blind safe",
		0xffffff, 0xc4c4c4, []uint32{0x111111}},
	{"watercolour", "vermilion through plum to indigo on cream",
		0xfcf7ec, 0xffbf8a, []uint32{0xe85d1a, 0xd42a6b, 0x8330a8, 0x26358f}},
	{"porcelain", "sky blue to cobalt on white; colour-blind safe",
		0xf8fbff, 0x9fd0ff, []uint32{0x0f88d6, 0x1c55c9, 0x14206e}},
	{"pearl", "old gold to dusty rose on ivory, for weddings",
		0xfffaf2, 0xf3c9b0, []uint32{0xb3841c, 0xc76f4e, 0xc25a74, 0x96486b}},
	{"meadow", "new leaves to deep forest on pale green",
		0xf7faee, 0xc3e37a, []uint32{0x669c12, 0x12805a, 0x0c4350}},
	{anyPage, "orange through red to blue on no background, for both white and dark pages",
		0xffffff, 0x787878, []uint32{0xcf7000, 0xe2453c, 0xcc409c, 0x8f5ae0, 0x2b76e5}},
}

// anyPage is the palette that comes with a transparent background.
const anyPage = "diagram"

// Names returns the names that [Parse] knows, the default first.
func Names() []string {
	names := make([]string, len(swatches))
	for i, s := range swatches {
		names[i] = s.name
	}
	return names
}

var defaultDesign = sync.OnceValue(func() *design { return swatches[0].design() })

// design spaces the stops by how different they look, so that the gradient
// changes at an even pace.
func (s swatch) design() *design {
	colors := make([]color.NRGBA, len(s.stops))
	for i, rgb := range s.stops {
		colors[i] = fromRGB(rgb)
	}
	return &design{anyPage: s.name == anyPage, description: s.description, live: spaced(colors, distance), page: fromRGB(s.page), tint: fromRGB(s.tint)}
}

func fromRGB(rgb uint32) color.NRGBA {
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
}
