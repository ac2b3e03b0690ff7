package font

import (
	"image"
	"strings"
	"unicode"

	"golang.org/x/image/draw"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/source/font/emoji"
	"github.com/liferender/liferender/internal/source/font/fontfile"
)

// isEmoji reports whether c is surely meant as a picture.
func (c character) isEmoji() bool {
	return 0x1f000 <= c.base() && c.base() <= 0x1faff || strings.ContainsAny(string(c), "\ufe0f\u20e3")
}

// isSymbol reports whether c may be meant as one.
func (c character) isSymbol() bool {
	return c.isEmoji() || unicode.Is(unicode.So, c.base()) && c.base() >= 0x231a && c.base() <= 0x2b55
}

// chooseEmoji gives t a font if it is an emoji that is better as a picture, or
// an ornament that the main font has.
func (c chooser) chooseEmoji(t *token) error {
	if !t.char.isSymbol() {
		return nil
	}
	if o, ok := c.main.face.(*outline); ok && o.face.HasColor() {
		if err := usePicture(t, o.face); t.font != nil || err != nil {
			return err
		}
	}
	b, isBitmap := c.main.face.(*bitmap)
	switch {
	case c.purpose == forType && !t.char.isEmoji() && c.useOneFont([]*token{t}):
	case c.purpose == forSeed && t.use(c.main):
	case isBitmap && b.height < builtin("pixel").face.fit(0) && t.use(c.main): // the pixel art would dwarf it
	case strings.HasSuffix(string(t.char), "\ufe0e") && t.use(c.main):
	case pixelArt.face.has(t.char) && t.use(pixelArt):
	case !t.char.isEmoji() && c.main.face.has(t.char.bare()) && t.use(c.main):
	default:
		for faces := range installed.Files("notocoloremoji", "apple color emoji", "seguiemj", "twemoji") {
			if usePicture(t, faces[0]) == nil && t.font != nil {
				return nil
			}
		}
		if m := device.emoji(t.char); m != nil {
			t.use(onePicture("this device's emoji", m))
			return nil
		}
		// A symbol font may have it in one colour, but a flag would be two letters.
		if isFlag := unicode.Is(unicode.Regional_Indicator, t.char.base()); t.char.isEmoji() && (isFlag || !c.useOneFont([]*token{t})) {
			return noFontHas(t.char)
		}
	}
	return nil
}

// pictures is a typeface of emoji. It returns nil for one that it lacks.
type pictures struct {
	picture func(character) image.Image
	isArt   bool
}

var pixelArt = &Font{"emoji", &pictures{isArt: true, picture: func(c character) image.Image {
	if m := emoji.Art(string(c)); m != nil {
		return m
	}
	return nil
}}}

func (f *Font) isPictures() bool {
	_, ok := f.face.(*pictures)
	return ok
}

// usePicture gives t the picture that a colour font has for it, if any.
func usePicture(t *token, face *fontfile.Face) error {
	m, err := face.Picture(string(t.char))
	if m != nil {
		t.use(onePicture(face.Family(), m))
	}
	return err
}

func onePicture(name string, m image.Image) *Font {
	return &Font{name, &pictures{picture: func(character) image.Image { return m }}}
}

func (p *pictures) has(c character) bool { return p.picture(c) != nil }

func (p *pictures) fit(size int) int { return size }

func (p *pictures) cut(run []token) ([]piece, error) {
	return oneByOne(run, func(c character) (piece, error) { return piece{char: c, picture: p.picture(c)}, nil })
}

// draw centres an emoji on the capitals. Pixel art grows by whole multiples, and
// other pictures need a few more cells than that to be recognised.
func (p *pictures) draw(of piece, size int) glyph {
	const leastSide = 14
	k := max(size/7, 1)
	var m *image.NRGBA
	if p.isArt {
		m = enlarged(of.picture, k)
	} else {
		m = emoji.Reduce(of.picture, max(leastSide, size*5/4))
	}
	m.Rect = m.Rect.Sub(image.Pt(0, (size+m.Rect.Dy()+1)/2))
	colors := cells.Colors{m}
	return glyph{ink: colors.Cells(), colors: colors, width: m.Rect.Dx(), before: float64(k), after: float64(k)}
}

func enlarged(m image.Image, k int) *image.NRGBA {
	large := image.NewNRGBA(image.Rectangle{Max: m.Bounds().Size().Mul(k)})
	draw.NearestNeighbor.Scale(large, large.Rect, m, m.Bounds(), draw.Src, nil)
	return large
}

// tinted gives an ornament of one colour that of the emoji that was typed.
func tinted(g glyph, typed character) glyph {
	if !typed.isSymbol() || g.colors != nil {
		return g
	}
	if tint, ok := emoji.Tint(string(typed)); ok {
		m := image.NewNRGBA(g.ink.Bounds())
		for p := range g.ink.All() {
			m.SetNRGBA(p.X, p.Y, tint)
		}
		g.colors = cells.Colors{m}
	}
	return g
}
