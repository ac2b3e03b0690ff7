// Package emoji has pictures of emoji with a pixel for each cell: its own pixel
// art, and what it makes of a colour font's.
//
// Cells are lights, so nothing in a picture is black. Eyes and outlines are holes.
package emoji

import (
	_ "embed"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:embed art.txt
var sheet string

// Height is the most rows that the pixel art has.
const Height = 11

// inks are bright enough for a dark card, and the whites dull enough for a light one.
var inks = map[rune]uint32{
	'r': 0xf0353f, 'd': 0xb81f33, 'o': 0xff8a1f, 'y': 0xffc824, 'a': 0xe39b17, 'i': 0xffe49a,
	'l': 0x9bdc4a, 'g': 0x35b84f, 'e': 0x1e8a47, 'c': 0x6fcdf5, 'b': 0x3b8bf0, 'n': 0x5561d6,
	'v': 0xa85df0, 'm': 0xf0418c, 'p': 0xff94bc, 't': 0xe3ac6c, 'u': 0xa8632c,
	'w': 0xd2dcee, 's': 0x9aabc4, 'k': 0x687391,
	'f': 0xffc457, 'h': 0xe09a35, // skin, and its shade
}

// tones has the skin and its shade for each of Unicode's five modifiers.
var tones = map[rune][2]uint32{
	0x1f3fb: {0xfad9bd, 0xe2b594}, 0x1f3fc: {0xe6bd94, 0xc99a6e}, 0x1f3fd: {0xc7936a, 0xa8744d},
	0x1f3fe: {0xa66d42, 0x8a5531}, 0x1f3ff: {0x7d5138, 0x66402c},
}

// repaints are emoji that are another in other inks: each pair is an ink and its replacement.
var repaints = map[string]struct{ of, inks string }{
	"🧡": {"❤", "ro da pi"}, "💛": {"❤", "ry da pi"}, "💚": {"❤", "rg de pl"}, "💙": {"❤", "rb dn pc"},
	"💜": {"❤", "rv dn"}, "🖤": {"❤", "rk dk ps"}, "🤍": {"❤", "rw ds pw"}, "🤎": {"❤", "ru du pt"},
	"🩷": {"❤", "rp dm pw"}, "🩵": {"❤", "rc db pw"}, "💞": {"💕", "mp pm"}, "🌲": {"🎄", "yg rg cg"},
}

// drawings returns the rows of each emoji in the sheet.
var drawings = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for block := range strings.SplitSeq(strings.TrimSpace(sheet), "\n\n") {
		if strings.HasPrefix(block, "//") {
			continue
		}
		header, rows, _ := strings.Cut(block, "\n")
		names := strings.Fields(header)
		for i, row := range strings.Fields(rows) {
			for name := range strings.SplitSeq(names[i%len(names)], ",") {
				all[name] = append(all[name], row)
			}
		}
	}
	for name, r := range repaints {
		swap := strings.NewReplacer(strings.Split(strings.ReplaceAll(r.inks, " ", ""), "")...)
		for _, row := range all[r.of] {
			all[name] = append(all[name], swap.Replace(row))
		}
	}
	return all
})

// All returns the emoji that Art has, in the order of their code points.
func All() []string { return slices.Sorted(maps.Keys(drawings())) }

// Art returns the pixel art for an emoji, with or without a skin tone, or nil.
// It is cropped, with its top left at 0,0.
func Art(emoji string) *image.NRGBA {
	skin := [2]uint32{inks['f'], inks['h']}
	rows := drawings()[strings.Map(func(r rune) rune {
		tone, isTone := tones[r]
		if isTone {
			skin = tone
		}
		if isTone || r == '\ufe0f' {
			return -1
		}
		return r
	}, emoji)]
	if rows == nil {
		return nil
	}
	m := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, letter := range row {
			ink, ok := inks[letter]
			if i := strings.IndexRune("fh", letter); i >= 0 {
				ink = skin[i]
			}
			if ok {
				m.SetNRGBA(x, y, color.NRGBA{uint8(ink >> 16), uint8(ink >> 8), uint8(ink), 0xff})
			}
		}
	}
	return cropped(m)
}

// cropped returns the part of m that has cells, moved to 0,0.
func cropped(m *image.NRGBA) *image.NRGBA {
	var ink image.Rectangle
	for i := 0; i < len(m.Pix); i += 4 {
		if m.Pix[i+3] != 0 {
			ink = ink.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%m.Stride/4, i/m.Stride)))
		}
	}
	return &image.NRGBA{Pix: m.Pix[m.PixOffset(ink.Min.X, ink.Min.Y):], Stride: m.Stride, Rect: image.Rectangle{Max: ink.Size()}}
}

// Tint returns the commonest colour in the pixel art for an emoji, if there is any.
func Tint(emoji string) (tint color.NRGBA, ok bool) {
	m := Art(emoji)
	if m == nil {
		return tint, false
	}
	counts := map[color.NRGBA]int{}
	for i := range m.Rect.Dx() * m.Rect.Dy() {
		if c := m.NRGBAAt(i%m.Rect.Dx(), i/m.Rect.Dx()); c.A != 0 {
			if counts[c]++; counts[c] > counts[tint] {
				tint = c
			}
		}
	}
	return tint, true
}
