package frames

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"reflect"
	"sync"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/fit"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/internal/source/picture"
	"github.com/liferender/liferender/seeds"
)

// A Card is a greeting that has yet to be laid out. It needs a Text, a Photo, an Image or
// a Seed. Its logo is Options.Logo.
type Card struct {
	// Text is the greeting. A year, an age or a name in it is set largest. Line breaks are kept.
	Text string
	// Then has up to 20 further messages, for StyleWrite. Gliders erase each and
	// write the next, and after the last, the first again.
	Then []string
	// Note is a few sentences in small type below the greeting, and From a signature below that.
	Note, From string
	// Lettering is for all the words. A Size or a Width counts cells, and so makes the greeting of dots.
	Lettering seeds.TextOptions

	// Photo is placed sharp. With no Style, it means StylePhoto.
	Photo image.Image
	// Image is a picture that is part of the greeting: Life writes it, or runs inside it.
	// It keeps its colours. Any ImageOptions make it of dots.
	Image        image.Image
	ImageOptions seeds.ImageOptions
	// Seed takes the place of an Image: each live cell is a dot.
	Seed *seeds.Seed

	Style    Style
	Light    Light
	Occasion Occasion
	// RandomSeed picks another arrangement of what is left to chance.
	RandomSeed uint64
	// World is a rule or a board, for StyleDissolve and StyleGather. On a board with
	// both sides given, the greeting and From are not laid out, but set as seeds.Text does.
	World seeds.World
	// Set, if not nil, has the cards that this one is to match.
	Set *CardSet
}

// A CardSet makes cards that differ in their words match: they get one layout and one size
// of type, in which what differs is largest. Cards that differ in nothing else also share
// most of their work with the first that is planned. It is safe for concurrent use.
type CardSet struct {
	words *card.Set

	mu      sync.Mutex
	first   *Card // without its words
	options Options
	fitted  fit.Set
}

// NewCardSet returns the set of some cards, of which it reads the words alone. To keep
// a name on one line, write it with no-break spaces (U+00A0).
func NewCardSet(cards []Card) *CardSet {
	var all []card.Words
	for _, c := range cards {
		all = append(all, c.words())
	}
	return &CardSet{words: card.NewSet(all)}
}

func (c Card) words() card.Words {
	return card.Words{Text: c.Text, Then: c.Then, Note: c.Note, From: c.From}
}

// Plan lays the card out and directs it. Its first frame is the finished card, and it loops
// without a jolt. But StyleWrite opens on the dark card and builds to the greeting if
// Options.Hold is 0, which is the default for video.
//
// Where the greeting stands on cells, Clip.Seed returns the pattern that does it; unless
// the Formats are all stills, for which no gliders are sought.
func (c Card) Plan(ctx context.Context, o Options) (*Clip, error) {
	if err := c.check(o); err != nil {
		return nil, err
	}
	var set *fit.Set
	if c.Set != nil {
		var done func()
		set, done = c.Set.join(c, o)
		defer done()
	}
	return o.plan(ctx, set, func() (direct.Director, error) { return c.director(o) })
}

func (c Card) director(o Options) (direct.Director, error) {
	content, err := c.content()
	if err != nil {
		return nil, err
	}
	return card.New(content, o.clip())
}

// join returns what c shares with the first card of s. The others wait until that one is done.
func (s *CardSet) join(c Card, o Options) (set *fit.Set, done func()) {
	c.Text, c.Note, c.From, c.Set, o.Progress, o.Workers = "", "", "", nil, nil, 0
	if s.mu.Lock(); s.first == nil || !s.fitted.Settled() {
		s.first, s.options, s.fitted = &c, o, fit.Set{}
		return &s.fitted, s.mu.Unlock
	}
	defer s.mu.Unlock()
	if reflect.DeepEqual(c, *s.first) && reflect.DeepEqual(o, s.options) {
		return &s.fitted, func() {}
	}
	return s.fitted.Unshared(), func() {}
}

func (c Card) check(o Options) error {
	const mostThen, longestNote = 20, 1000
	if c.Text == "" && c.Image == nil && c.Seed == nil && c.Photo == nil && (c.Style != StyleInlay || o.Logo == nil) {
		return fault.Input.Errorf("", "the card has no text and no picture")
	}
	return cmp.Or(
		fault.Range("style", int(c.Style), 0, len(styleNames)-1),
		fault.Range("light", int(c.Light), 0, len(lightNames)-1),
		fault.If(c.Occasion != 0 && c.Occasion.Description() == "", "occasion", "is unknown"),
		fault.If(c.Image != nil && c.Seed != nil, "image", "and a seed both give the card's picture; keep one"),
		fault.If(len(c.Then) > 0 && c.Text == "", "then", "follows a text, and the card has none"),
		fault.If(len(c.Then) > mostThen, "then", fmt.Sprintf("may be given %d times", mostThen)),
		fault.If(utf8.RuneCountInString(c.Note) > longestNote, "note", fmt.Sprintf("may have %d characters", longestNote)),
		fault.Range("image-width", c.ImageOptions.Width, 0, picture.MaxWidth), fault.Range("threshold", c.ImageOptions.Threshold, 0, 1),
		checkPicture("photo", c.Photo), checkPicture("image", c.Image), c.lettering().Check(),
		o.checkForCard(),
	)
}

func (c Card) lettering() font.Options {
	return font.Options{Font: fontOf(c.Lettering.Font), Size: c.Lettering.Size, Align: font.Align(c.Lettering.Align), Width: c.Lettering.Width}
}

func (c Card) content() (d card.Content, err error) {
	d = card.Content{
		Words: c.words(), Lettering: c.lettering(), Photo: c.Photo, Image: c.Image, ImageOptions: picture.Options(c.ImageOptions),
		Style: card.Style(c.Style), Light: card.Light(c.Light), Occasion: card.Occasion(c.Occasion), RandomSeed: c.RandomSeed,
	}
	if c.Set != nil {
		d.Set = c.Set.words
	}
	message := c.Seed
	world, err := message.In(c.World)
	if err != nil {
		return d, err
	}
	if d.Rule, d.Board = patternOf(world).Rule.Bare(), patternOf(world).Board; d.Board.Finite() && len(c.Then) == 0 {
		if message, err = c.onBoard(); err != nil {
			return d, err
		}
		d.Text, d.From, d.Image = "", "", nil
	}
	if message != nil {
		d.Seed = patternOf(message)
	}
	return d, nil
}

// onBoard returns the greeting on the card's board, where every cell counts.
func (c Card) onBoard() (message *seeds.Seed, err error) {
	c.Lettering.Compact, c.ImageOptions.Compact = true, true
	switch message = c.Seed; {
	case c.Text != "" && (c.Seed != nil || c.Image != nil):
		return nil, fault.Errorf("board", "cannot go with both a text and a picture; leave it to be chosen")
	case c.Image != nil:
		message, err = seeds.Image(c.Image, c.ImageOptions)
	case c.Seed == nil:
		message, err = seeds.Text(c.Text, c.Lettering)
		err = fault.Wrap("text", err)
	}
	if err == nil && c.From != "" {
		message, err = signed(message, c.From)
		err = fault.Wrap("from", err)
	}
	if err != nil {
		return nil, err
	}
	return message.In(c.World)
}
