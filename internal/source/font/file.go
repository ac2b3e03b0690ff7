package font

import (
	"sync"

	"github.com/liferender/liferender/internal/source/font/fontfile"
)

// The default sizes are the smallest that read well: for the Go fonts, and for
// others, which may have serifs.
const goFontSize, otherFontSize = 10, 12

// ParseFace reads a TTF, OTF, TTC or WOFF file. The name is "" for its first face, or
// a number from 0, a name, a style such as "Bold", or axes such as "wght=650,slnt=-5".
// The font keeps data, which must not change afterwards.
func ParseFace(data []byte, name string) (*Font, error) {
	face, err := fontfile.Parse(data, name)
	if err != nil {
		return nil, err
	}
	o := newOutline(face, otherFontSize)
	if _, err := o.metrics(); err != nil {
		return nil, err
	}
	return &Font{face.Family(), o}, nil
}

// installed has the fonts that stand in for what the built-in ones lack.
var installed = fontfile.System

// Installed returns the installed font with a name such as "Noto Serif" or
// "Noto Serif Bold", in any case.
func Installed(name string) (*Font, error) {
	if face := installed.Named(name); face != nil {
		return fontOf(face), nil
	}
	return nil, unknown(name, installed.Families(), ", the name of an installed font, or a font file")
}

// opened has a Font for each installed face that was used, since a caption asks
// on every frame, and a list of cards for every name.
var opened sync.Map

func fontOf(face *fontfile.Face) *Font {
	f, ok := opened.Load(face)
	if !ok {
		f, _ = opened.LoadOrStore(face, &Font{face.Family(), newOutline(face, otherFontSize)})
	}
	return f.(*Font)
}
