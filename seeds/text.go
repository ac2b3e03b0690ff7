package seeds

import (
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/source/font"
)

// A Font is a bitmap or outline font. It is safe for concurrent use.
type Font font.Handle

// NamedFont returns a built-in font: tiny, pixel, heavy, hand, sans, bold or mono.
func NamedFont(name string) (*Font, error) { return wrapFont(font.Named(name)) }

// InstalledFont returns the installed font with a name such as "Noto Serif" or
// "Noto Serif Bold", in any case.
func InstalledFont(name string) (*Font, error) { return wrapFont(font.Installed(name)) }

// ParseFontFace reads a TTF, OTF, TTC or WOFF file. The face is "" for the first, which
// in a variable font is Regular; or a number from 0, a name such as "Noto Sans CJK KR",
// a style such as "Bold", or settings of axes such as "wght=650,slnt=-5". The font
// keeps data, which must not change afterwards.
func ParseFontFace(data []byte, face string) (*Font, error) {
	return wrapFont(font.ParseFace(data, face))
}

func wrapFont(f *font.Font, err error) (*Font, error) {
	if err != nil {
		return nil, fault.Input.Default(err)
	}
	return new(Font(f.Handle())), nil
}

// An Align says how lines of different widths line up.
type Align int

// The alignments.
const (
	AlignCenter Align = iota
	AlignLeft
	AlignRight
)

var alignNames = words.List[Align]{"center", "left", "right"}

// String returns the alignment's name, such as "left".
func (a Align) String() string { return alignNames.String(a) }

// TextOptions adjust Text. The zero value chooses everything.
type TextOptions struct {
	// Font, if built in, must have every character but the emoji. It defaults to the smallest
	// built-in font that suits, with installed fonts for other scripts.
	Font *Font
	// Size is the height of a capital in cells, from 5 to 500. Bitmap fonts
	// take the nearest whole multiple of their own height.
	Size  int
	Align Align
	// Width is the most cells that a line may take. By default a long message
	// is wrapped to a landscape shape.
	Width int
	// Compact wraps sooner and narrower, which gives a card larger letters.
	Compact bool
}

// Text returns up to 2,000 characters as live cells, with their top left at 0,0.
// A line break starts a new line. Any script is shaped and put in its order, and
// the cells of an emoji have its colours. A character that cannot be drawn
// correctly is an error, never a gap.
func Text(text string, o TextOptions) (*Seed, error) {
	options := font.Options{Size: o.Size, Align: font.Align(o.Align), Width: o.Width, Compact: o.Compact}
	if err := options.Check(); err != nil {
		return nil, err
	}
	if o.Font != nil {
		options.Font = font.Handle(*o.Font).Font()
	}
	block, err := font.Seed(text, options)
	if err != nil {
		return nil, fault.Input.Default(err)
	}
	p := drawn(block.Cells, block.Cells.Bounds(), "text")
	p.Name, p.Colors, p.Reading = text, block.Colors, max(pattern.ReadingTime(text), glance)
	return wrap(p), nil
}
