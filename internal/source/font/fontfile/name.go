package fontfile

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// The entries of a font's table of names. The plain family and style are for
// programs that know only regular, bold and italic.
const (
	plainFamily, plainStyle tables.NameID = 1, 2
	fullName, postScript    tables.NameID = 4, 6
	wholeFamily, wholeStyle tables.NameID = 16, 17
)

// Family returns the name of the font that f is a style of, such as "Noto Sans".
func (f *Face) Family() string {
	return cmp.Or(f.names().Name(wholeFamily), f.names().Name(plainFamily))
}

// styleName returns what the file calls f within its family, such as "Bold".
func (f *Face) styleName() string {
	return cmp.Or(f.names().Name(wholeStyle), f.names().Name(plainStyle))
}

// A style is a face, or a setting of a variable face that has a name.
type style struct {
	face       *Face
	name       string // such as "Bold Italic"
	aliases    []string
	variations []font.Variation
}

// styles returns the named settings of f if it is variable, and then f itself.
func (f *Face) styles() (styles []style) {
	names, fvar := f.names(), parse(f, "fvar", parseFvar)
	for _, instance := range fvar.Instances {
		s := style{face: f, name: names.Name(tables.NameID(instance.SubfamilyNameID))}
		for i, value := range instance.Coordinates {
			s.variations = append(s.variations, font.Variation{Tag: fvar.Axis[i].Tag, Value: value})
		}
		styles = append(styles, s)
	}
	own := style{face: f, name: f.styleName(),
		aliases: []string{names.Name(fullName), names.Name(postScript), names.Name(plainFamily) + names.Name(plainStyle)}}
	if !own.isRegular() { // the name is that of the file's own setting, which f has left
		for _, axis := range fvar.Axis {
			own.variations = append(own.variations, font.Variation{Tag: axis.Tag, Value: axis.Default})
		}
	}
	return append(styles, own)
}

// parseFvar reads the named settings again, since tables.ParseFvar looks for them
// in the wrong place.
func parseFvar(raw []byte) (tables.Fvar, int, error) {
	fvar, n, err := tables.ParseFvar(raw)
	field := func(offset int) int { return int(binary.BigEndian.Uint16(raw[offset:])) }
	for i := 0; err == nil && i < len(fvar.Instances); i++ {
		start, size := field(4)+field(8)*field(10), field(14)
		fvar.Instances[i], _, err = tables.ParseInstanceRecord(raw[start+i*size:][:size], len(fvar.Axis))
	}
	return fvar, n, err
}

func (s style) String() string { return strings.TrimSpace(s.face.Family() + " " + s.name) }

func (s style) open() *Face {
	if s.variations == nil {
		return s.face
	}
	return newFace(s.face.loader, s.variations)
}

func (s style) isRegular() bool {
	return slices.Contains([]string{"regular", "book", "roman", "normal", ""}, fold(s.name))
}

// fold drops what does not matter in a name: case, spaces and punctuation.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// named returns the face that a name means, or nil. A family alone means its
// regular style, or else its first face.
func named(styles []style, name string) *Face {
	is := func(other string) bool { return fold(other) != "" && fold(other) == fold(name) }
	if i := slices.IndexFunc(styles, func(s style) bool { return is(s.face.Family()) && s.isRegular() }); i >= 0 {
		return styles[i].face
	}
	if i := slices.IndexFunc(styles, func(s style) bool { return is(s.String()) || slices.ContainsFunc(s.aliases, is) }); i >= 0 {
		return styles[i].open()
	}
	if i := slices.IndexFunc(styles, func(s style) bool { return is(s.face.Family()) }); i >= 0 {
		return styles[i].face
	}
	return nil
}

// pick returns one of the faces of a file: the first for no name, or by its
// number from 0, its name, its style, or settings such as "wght=650,slnt=-5".
func pick(faces []*Face, name string) (*Face, error) {
	if name == "" {
		return faces[0], nil
	}
	if strings.Contains(name, "=") {
		return faces[0].vary(name)
	}
	if i, err := strconv.Atoi(name); err == nil && 0 <= i && i < len(faces) {
		return faces[i], nil
	}
	var styles []style
	for _, f := range faces {
		styles = append(styles, f.styles()...)
	}
	if f := cmp.Or(named(styles, name), named(styles, faces[0].Family()+name)); f != nil && fold(name) != "" {
		return f, nil
	}
	const most = 20
	var names []string
	for _, s := range styles[:min(len(styles), most)] {
		if quoted := fmt.Sprintf("%.60q", s); !slices.Contains(names, quoted) {
			names = append(names, quoted)
		}
	}
	return nil, fmt.Errorf("the font has no face %.60q; it has %s", name, strings.Join(names, ", "))
}

// vary returns f with its axes set as in "wght=650,slnt=-5".
func (f *Face) vary(settings string) (*Face, error) {
	axes := parse(f, "fvar", tables.ParseFvar).Axis
	if len(axes) == 0 {
		return nil, fmt.Errorf("the font is not variable, so it cannot take %.40q", settings)
	}
	variations := slices.Clone(f.variations) // a later setting of an axis wins
	for setting := range strings.SplitSeq(settings, ",") {
		tag, number, _ := strings.Cut(strings.TrimSpace(setting), "=")
		value, err := strconv.ParseFloat(number, 32)
		i := slices.IndexFunc(axes, func(a tables.VariationAxisRecord) bool {
			return a.Tag.String() == tag && a.Minimum <= float32(value) && float32(value) <= a.Maximum
		})
		if err != nil || i < 0 {
			var ranges []string
			for _, a := range axes {
				ranges = append(ranges, fmt.Sprintf("%q from %g to %g", a.Tag, a.Minimum, a.Maximum))
			}
			return nil, fmt.Errorf("the font cannot take %.40q; it has %s", setting, strings.Join(ranges, ", "))
		}
		variations = append(variations, font.Variation{Tag: axes[i].Tag, Value: float32(value)})
	}
	return newFace(f.loader, variations), nil
}

// regular returns a variable face at its regular setting, since the file's own
// may be a hairline, and any other face as it is.
func (f *Face) regular() *Face {
	if !f.hasTable("fvar") {
		return f
	}
	styles := f.styles()
	isItalic := func(s style) bool { return fold(s.name) == "italic" }
	for _, plain := range []func(style) bool{style.isRegular, isItalic} {
		if i := slices.IndexFunc(styles[:len(styles)-1], plain); i >= 0 {
			return styles[i].open()
		}
	}
	// No setting has such a name, so take what CSS calls normal, or the nearest.
	normal := map[ot.Tag]float32{ot.MustNewTag("wght"): 400, ot.MustNewTag("wdth"): 100}
	var variations []font.Variation
	for _, axis := range parse(f, "fvar", tables.ParseFvar).Axis {
		const otherScale = 10 // Apple's fonts count from 1 for normal
		if value, ok := normal[axis.Tag]; ok && axis.Maximum > otherScale {
			variations = append(variations, font.Variation{Tag: axis.Tag, Value: min(max(value, axis.Minimum), axis.Maximum)})
		}
	}
	return newFace(f.loader, variations)
}
