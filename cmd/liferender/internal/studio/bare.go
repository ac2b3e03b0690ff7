package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"strings"
	"unicode"

	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/source/patfile"
	"github.com/liferender/liferender/internal/source/picture"
	"github.com/liferender/liferender/internal/source/rulefile"
)

// Each function here writes a file afresh from what its reader made of it, so that
// nothing which the reader passed over can go along.

// barePicture returns the pixels of a picture as a PNG.
func (w *workshop) barePicture(ctx context.Context, file []byte) ([]byte, error) {
	const mostPixels = 1024 * 1024
	if exceeds(picture.StatedSize(file), mostPixels) {
		return nil, errors.New("its picture is too large for a link")
	}
	m, err := w.decode(ctx, file)
	if err != nil {
		return nil, err
	}
	// This also clears the colour of a transparent pixel, which may be what was erased.
	pixels := image.NewNRGBA(m.Bounds())
	draw.Draw(pixels, pixels.Rect, m, pixels.Rect.Min, draw.Over)
	var bare bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&bare, pixels)
	return bare.Bytes(), err
}

// barePattern returns the cells of a pattern, with their rule and board.
func (p *packer) barePattern(file []byte) ([]byte, error) {
	o := patfile.Options{MaxMemory: mostMemory, Rules: p.ruleFinder()}
	read, err := patfile.Read(bytes.NewReader(file), o)
	// A file whose own rule is refused opens under the one that is set.
	for _, world := range p.order.worlds {
		if err != nil && world.World.Rule != "" {
			o.Rule, _, _ = rulefile.CutPath(world.World.Rule)
			read, err = patfile.Read(bytes.NewReader(file), o)
		}
	}
	if err != nil {
		return nil, err
	}
	cells := pattern.Pattern{Cells: read.Cells, Tree: read.Tree, Box: read.Box, Rule: read.Rule, Board: read.Board, Generation: read.Generation}
	if table := read.Rule.Table(); table != nil {
		if cells.Rule, err = p.bareTable(*table).Rule(); err != nil {
			return nil, err
		}
	}
	format := patfile.RLE
	if read.Source == patfile.Macrocell.String() {
		format = patfile.Macrocell
	}
	var bare bytes.Buffer
	err = patfile.WriteWithin(&meter{w: &bare, limit: p.workshop.limits.upload}, &cells, format, mostMemory)
	return bare.Bytes(), err
}

func (p *packer) ruleFinder() rulefile.Finder {
	return rulefile.Finder{Open: p.order.open, Folders: []string{"."}}
}

func (p *packer) bareRuleFile(name string) ([]byte, error) {
	r, _, err := p.ruleFinder().Given(name)
	if err != nil {
		return nil, err
	}
	return []byte(p.bareTable(*r.Table()).Text), nil
}

// bareTable returns t with a file of its transitions and colours alone. One that came
// from the user's file gets a number for a name, since it is called as that file is.
func (p *packer) bareTable(t rule.Table) *rule.Table {
	body := transitions(t.Text)
	if body != "" {
		if !slices.Contains(p.tables, body) {
			p.tables = append(p.tables, body)
		}
		t.Name = fmt.Sprintf("Rule%d", slices.Index(p.tables, body)+1)
	}
	t.Text = rulefile.Opening + " " + t.Name + "\n" + body + "@COLORS\n"
	for state, c := range t.Colors {
		if c.A != 0 {
			t.Text += fmt.Sprintln(state, c.R, c.G, c.B)
		}
	}
	return &t
}

// transitions returns the table or tree of a sound rule file, without its comments.
// A remark may also follow a transition with no mark before it.
func transitions(file string) string {
	var body strings.Builder
	variables := map[string]bool{}
	for line := range strings.Lines(file) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(",={}", c) || unicode.IsSpace(c) })
		switch {
		case len(words) == 0:
		case body.Len() == 0:
			if heading := strings.ToUpper(words[0]); heading == "@TABLE" || heading == "@TREE" {
				fmt.Fprintln(&body, heading)
			}
		case strings.HasPrefix(words[0], "@"):
			return body.String()
		case strings.Contains(line, ":") || strings.HasPrefix(words[0], "num_") && !variables[words[0]]:
			fmt.Fprintln(&body, strings.TrimSpace(line))
		case strings.EqualFold(words[0], "var"):
			variables[words[1]] = true
			fmt.Fprintf(&body, "var %s={%s}\n", words[1], strings.Join(words[2:], ","))
		default:
			isRemark := func(word string) bool { return !variables[word] && strings.Trim(word, "0123456789") != "" }
			if i := slices.IndexFunc(words, isRemark); i >= 0 {
				words = words[:i]
			}
			fmt.Fprintln(&body, strings.Join(words, " "))
		}
	}
	return body.String()
}
