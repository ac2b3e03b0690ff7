package font

import (
	_ "embed"
	"maps"
	"sync"
	"unicode"
)

//go:embed glyphs/pixel-greek-cyrillic.txt
var greekCyrillicSheet string

// greekCyrillic matches pixel. It is a font of its own because it only stands
// beside pixel: a text in these scripts alone reads better in sans.
var greekCyrillic = sync.OnceValue(func() *Font {
	// Pairs of a letter and the one that it looks like.
	const twins = "АAВBЕEКKМMНHОOРPСCТTХXЅSІIЈJӘƏаaеeкĸоoрpсcуyхxѕsіiјjћħһhәə" + "ΑAΒBΓГΕEΖZΗHΙIΚKΜMΝNΟOΠПΡPΤTΥYΦФΧXκĸμµνvοo"
	pixel, glyphs := builtin("pixel").face.(*bitmap), parseSheet(greekCyrillicSheet)
	all := maps.Clone(pixel.glyphs)
	maps.Copy(all, glyphs)
	for pairs := []rune(twins); len(pairs) > 0; pairs = pairs[2:] {
		glyphs[character(pairs[0])] = all[character(pairs[1])]
	}
	for c, g := range pixel.glyphs {
		if unicode.IsMark(c.base()) {
			glyphs[c] = g
		}
	}
	return &Font{"pixel", &bitmap{glyphs: glyphs, height: pixel.height, space: pixel.space}}
})

// companions returns the built-in fonts that may stand in for f, the most alike first.
func companions(f *Font) []*Font {
	pixel := builtin("pixel")
	b, ok := f.face.(*bitmap)
	switch {
	case !ok:
		return []*Font{builtin("sans")}
	case b.height <= pixel.face.fit(0)+1:
		return []*Font{pixel, greekCyrillic(), builtin("sans")}
	case b.isHeavy():
		return []*Font{builtin("bold"), pixel}
	}
	return []*Font{builtin("sans"), pixel}
}
