package fontfile

import (
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"
)

// A Face is one style of a font. It reads its tables when it needs them, and is
// safe for concurrent use.
type Face struct {
	loader     *ot.Loader
	variations []font.Variation

	cmap  func() font.Cmap // nil if it is damaged
	names func() tables.Name
	load  func() (*shaper, error)
}

// A shaper is a face with all its tables read. Even reading it changes its caches.
type shaper struct {
	sync.Mutex
	face   *font.Face
	font   *harfbuzz.Font
	buffer *harfbuzz.Buffer
}

func newFace(loader *ot.Loader, variations []font.Variation) *Face {
	f := &Face{loader: loader, variations: variations}
	f.cmap = sync.OnceValue(func() font.Cmap {
		defer Survive(new(error))
		os2 := parse(f, "OS/2", tables.ParseOs2)
		cmap, _, _ := font.ProcessCmap(parse(f, "cmap", tables.ParseCmap), os2.FontPage())
		return cmap
	})
	f.names = sync.OnceValue(func() tables.Name { return parse(f, "name", tables.ParseName) })
	f.load = sync.OnceValues(func() (_ *shaper, err error) {
		defer Survive(&err)
		whole, err := font.NewFont(loader)
		if err != nil {
			return nil, ErrDamaged
		}
		face := font.NewFace(whole)
		face.SetVariations(variations)
		face.SetPpem(pictureEm, pictureEm)
		return &shaper{face: face, font: harfbuzz.NewFont(face), buffer: harfbuzz.NewBuffer()}, nil
	})
	return f
}

// parse returns a table of f, which is empty if it is absent or damaged.
func parse[T any](f *Face, tag string, read func([]byte) (T, int, error)) (table T) {
	defer Survive(new(error))
	raw, _ := f.loader.RawTable(ot.MustNewTag(tag))
	if whole, _, err := read(raw); err == nil {
		table = whole
	}
	return table
}

// use calls do with the shaper to itself.
func (f *Face) use(do func(*shaper) error) (err error) {
	s, err := f.load()
	if err != nil {
		return err
	}
	s.Lock()
	defer s.Unlock()
	defer Survive(&err)
	return do(s)
}

func (f *Face) hasTable(tags ...string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return f.loader.HasTable(ot.MustNewTag(tag)) })
}

// HasCurves reports whether f has outlines.
func (f *Face) HasCurves() bool { return f.hasTable("glyf", "CFF ", "CFF2") }

// HasColor reports whether f has coloured glyphs of a kind that Picture paints.
func (f *Face) HasColor() bool { return f.hasTable("CBDT", "sbix", "COLR") }

// Has reports whether f lists every visible rune of text, whole or in its parts.
// That says nothing of whether their glyphs can be read.
func (f *Face) Has(text string) bool {
	defer Survive(new(error))
	cmap := f.cmap()
	lacks := func(r rune) bool {
		id, _ := cmap.Lookup(r)
		return id == 0 && !harfbuzz.IsDefaultIgnorable(r)
	}
	return cmap != nil && !slices.ContainsFunc([]rune(text), func(r rune) bool {
		return lacks(r) && slices.ContainsFunc([]rune(norm.NFD.String(string(r))), lacks)
	})
}

// Em returns the number of units in an em, or an error if f cannot be read.
func (f *Face) Em() (float64, error) {
	s, err := f.load()
	if err != nil {
		return 0, err
	}
	return float64(s.face.Upem()), nil
}

// A Run is text in one script and one direction.
type Run struct {
	Text        []rune
	Script      language.Script
	RightToLeft bool
	// Apart turns off the ligatures that a script can do without.
	Apart bool
}

// A Glyph is a part of a shaped run. Its lengths are in the font's units, and y
// grows upwards.
type Glyph struct {
	ID font.GID
	// Cluster is the index of the first of the runes that it helps to draw.
	Cluster int
	// X and Y move it from the pen, which then moves right by Advance.
	X, Y, Advance float64
}

// Shape returns the glyphs of r, from left to right.
func (f *Face) Shape(r Run) (glyphs []Glyph, err error) {
	var features []harfbuzz.Feature
	if r.Apart {
		for _, tag := range []string{"liga", "clig"} {
			features = append(features, harfbuzz.Feature{Tag: ot.MustNewTag(tag), End: harfbuzz.FeatureGlobalEnd})
		}
	}
	err = f.use(func(s *shaper) error {
		b := s.buffer
		b.Clear()
		b.AddRunes(r.Text, 0, len(r.Text))
		b.Flags = harfbuzz.RemoveDefaultIgnorables
		b.Props = harfbuzz.SegmentProperties{Script: r.Script, Direction: harfbuzz.LeftToRight}
		if r.RightToLeft {
			b.Props.Direction = harfbuzz.RightToLeft
		}
		b.Shape(s.font, features)
		for i, p := range b.Pos {
			glyphs = append(glyphs, Glyph{b.Info[i].Glyph, b.Info[i].Cluster, float64(p.XOffset), float64(p.YOffset), float64(p.XAdvance)})
		}
		return nil
	})
	return glyphs, err
}

// Outline returns the curves of a glyph.
func (f *Face) Outline(id font.GID) (segments []font.Segment, err error) {
	err = f.use(func(s *shaper) error {
		outline, ok := s.face.GlyphDataOutline(id)
		if segments = outline.Segments; !ok {
			return ErrDamaged
		}
		return nil
	})
	return segments, err
}
