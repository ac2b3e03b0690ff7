package frames

import (
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/seeds"
)

// signed returns s with a line added below it, at the right, that says who it is from.
func signed(s *seeds.Seed, name string) (*seeds.Seed, error) {
	flat, err := patternOf(s).Flat(engine.DefaultMemory)
	if err != nil {
		return nil, err
	}
	p := *flat
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(name)); !unicode.Is(unicode.Dash, first) {
		name = "- " + name
	}
	line, err := signature(&p, name)
	if err != nil {
		return nil, fault.Input.Default(err)
	}
	above, size := p.Cells.Bounds(), line.Bounds().Size()
	at := image.Pt(above.Max.X-size.X, above.Max.Y+3+above.Dy()/16)
	if size.X > above.Dx() {
		at.X = above.Min.X - (size.X-above.Dx())/2
	}
	p.Cells = p.Cells.Moved(image.Point{})
	p.Cells.Live.AddSet(line, at)
	p.Box = p.Box.Union(line.Bounds().Add(at))
	if !p.Box.In(p.Board.Rect()) {
		return nil, fault.TooLarge.Errorf("board", "the signature does not fit on the seed's board")
	}
	p.Reading += pattern.ReadingTime(name)
	return new(seeds.Seed(p.Handle())), nil
}

// signature sets a line no larger than the message above it.
func signature(message *pattern.Pattern, line string) (*cells.Set, error) {
	tiny, err := font.Named("tiny")
	if err != nil {
		return nil, err
	}
	if same, err := font.Render(message.Name, font.Options{Font: tiny}); err == nil && same.Len() == message.Cells.Live.Len() {
		if small, err := font.Render(line, font.Options{Font: tiny}); err == nil {
			return small, nil
		}
	}
	return font.Render(line, font.Options{})
}
