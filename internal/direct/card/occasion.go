package card

import "image/color"

// An Occasion is a palette, lettering and ornaments that go together.
type Occasion struct {
	Name, Description string
	Palette, Font     string
	// inks, if any, go to the words in turn, or to the letters if byLetter.
	inks     []uint32
	byLetter bool
	emblem   []figure
	// twinkles are the colours of its oscillators.
	twinkles []uint32
}

// Inks returns the colours of its letters, for its own palette.
func (o *Occasion) Inks() (cycle []color.NRGBA, byLetter bool) {
	for _, c := range o.inks {
		cycle = append(cycle, rgb(c))
	}
	return cycle, o.byLetter
}

const (
	gold, amber, orange  = 0xffd152, 0xffb02e, 0xff7a1f
	red, pink, blush     = 0xff3b3b, 0xff4f9a, 0xffb3c7
	green, leaf          = 0x2ed26b, 0x5f9e2f
	sky, violet          = 0x4fc3ff, 0xb07cff
	snow, cream          = 0xeaf6ff, 0xfff0c2
	oldGold, rose, berry = 0xc29126, 0xd9667f, 0xd42a6b
)

// Occasions is numbered as frames.Occasion is, from 1.
var Occasions = [...]Occasion{
	{
		Name: "new-year", Description: "gold on midnight blue, with fireworks",
		Palette: "champagne", Font: "heavy", inks: []uint32{cream, gold}, twinkles: []uint32{gold, sky, cream, pink},
		emblem: []figure{
			{gold, "M 0 34 L 0 6 M 0 66 L 0 94", line},
			{gold, "M 14 42 L 38 28 M 14 58 L 38 72", mirrored},
			{pink, "M 13 28 L 19 17 M 26 50 L 38 50 M 13 72 L 19 83", mirrored},
			{sky, "M 25 7 M 50 50 M 25 93", mirrored},
			{cream, "S 0 50 10 4", solid},
		},
	},
	{
		Name: "christmas", Description: "red and gold on fir green, with trees and snowflakes",
		Palette: "holly", Font: "hand", inks: []uint32{gold, red}, twinkles: []uint32{snow, gold},
		emblem: []figure{
			{gold, "S 0 10 12 5", solid},
			{green, "M 0 25 Q 8 38 21 47 L 11 48 Q 19 61 31 68 L 18 69 Q 27 82 40 89 Q 20 93 0 93", mirrored},
			{amber, "M 0 98 L 0 103", line},
			{red, "A -2 47 3 0 360", solid}, {gold, "A 7 63 3 0 360", solid}, {sky, "A -8 68 3 0 360", solid},
			{red, "A 13 81 3 0 360", solid}, {gold, "A -15 82 3 0 360", solid},
		},
	},
	{
		Name: "birthday", Description: "letters in many colours, with a cake",
		Palette: "confetti", Font: "heavy", inks: []uint32{pink, amber, gold, green, sky, violet}, byLetter: true,
		twinkles: []uint32{gold, sky, pink, green},
		emblem: []figure{
			{pink, "M 0 50 L 28 50 Q 36 50 36 58 L 36 90", mirrored},
			{cream, "M 29 67 Q 24 60 18 67 Q 12 75 6 67 Q 3 63 0 63", mirrored},
			{violet, "M -44 97 L 44 97", line},
			{sky, "M 0 43 L 0 27 M 20 43 L 20 31 M -20 43 L -20 31", line},
			{gold, "M 0 2 C 9 13 7 20 0 20 C -7 20 -9 13 0 2", solid},
			{gold, "M 20 7 C 28 17 27 24 20 24 C 13 24 12 17 20 7", solid | mirrored},
			{green, "M -21 83", line}, {amber, "M 0 81", line}, {sky, "M 21 83", line},
		},
	},
	{
		Name: "wedding", Description: "rose and old gold on ivory, with two rings",
		Palette: "pearl", Font: "hand", inks: []uint32{rose}, twinkles: []uint32{oldGold, blush},
		emblem: []figure{
			{oldGold, "A 18 68 29 0 360", mirrored},
			{rose, "M 0 33 C -26 17 -15 -4 0 9 C 15 -4 26 17 0 33", solid},
		},
	},
	{
		Name: "thanks", Description: "warm colours on cream, with flowers",
		Palette: "watercolour", Font: "hand", twinkles: []uint32{amber, berry, violet},
		emblem: []figure{
			{berry, "M 0 54 C 20 54 26 32 22 8 Q 14 12 10 20 Q 7 9 0 2", mirrored},
			{amber, "M 0 26 C 9 35 7 44 0 44 C -7 44 -9 35 0 26", solid},
			{leaf, "M 0 61 L 0 100", line},
			{leaf, "M 6 94 Q 8 68 33 62 Q 32 88 6 94", solid | mirrored},
		},
	},
	{
		Name: "valentine", Description: "pinks on wine, with hearts",
		Palette: "rose", Font: "hand", inks: []uint32{blush, pink}, twinkles: []uint32{blush, pink},
		emblem: []figure{
			{0xff2f62, "M 0 30 C 10 2 48 6 48 36 C 48 60 16 76 0 94", mirrored},
			{blush, "M 0 70 C -36 48 -20 26 0 46 C 20 26 36 48 0 70", solid},
		},
	},
	{
		Name: "eid", Description: "gold on emerald, with a crescent and stars",
		Palette: "emerald", Font: "hand", inks: []uint32{cream, gold}, twinkles: []uint32{gold, cream},
		emblem: []figure{
			{gold, "A 0 50 46 25 -245 A 14 42 36 136 368", line},
			{cream, "S 20 40 17 5", solid},
		},
	},
	{
		Name: "diwali", Description: "marigold and pink on deep purple, with a lamp",
		Palette: "marigold", Font: "hand", inks: []uint32{gold, orange}, twinkles: []uint32{gold, pink, amber},
		emblem: []figure{
			{pink, "M 0 66 Q 26 66 44 56 C 42 84 20 96 0 96", mirrored},
			{amber, "M 0 10 C 24 38 18 58 0 58 C -18 58 -24 38 0 10", solid},
			{gold, "M 25 40 L 36 36 M 19 22 L 28 13", mirrored},
			{sky, "M 0 81 M 14 79 M -14 79 M 27 74 M -27 74", line},
		},
	},
	{
		Name: "lunar-new-year", Description: "gold on lacquer red, with lanterns",
		Palette: "lantern", Font: "heavy", inks: []uint32{gold}, twinkles: []uint32{gold, cream},
		emblem: []figure{
			{gold, "M 0 0 L 0 13 M -13 14 L 13 14 M -13 74 L 13 74", line},
			{0xff5236, "M 0 21 L 14 21 C 46 25 46 63 14 67 L 0 67", mirrored},
			{amber, "M 9 28 Q 23 44 9 60 M 0 29 L 0 59", mirrored},
			{gold, "M 0 80 L 0 100 M -8 83 L -9 97 M 8 83 L 9 97", line},
		},
	},
	{
		Name: "halloween", Description: "orange and green on purple, with pumpkins",
		Palette: "pumpkin", Font: "heavy", inks: []uint32{0x9dff57, orange}, twinkles: []uint32{violet, 0x9dff57},
		emblem: []figure{
			{orange, "M 0 27 C 26 12 50 30 50 58 C 50 88 24 100 0 93", mirrored},
			{green, "M 0 20 Q 0 8 10 4", line},
			{gold, "M 19 39 L 29 55 L 9 55", solid | mirrored},
			{gold, "M 0 72 L 9 79 L 18 71 L 27 73", mirrored},
		},
	},
}
