package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"path"
	"regexp"
	"slices"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/internal/source/picture"
	"github.com/liferender/liferender/internal/source/rulefile"
)

// A fileKind is what a dropped file is. Its name and its media type have no say:
// Linux calls .rle an image.
type fileKind string

const (
	aPattern fileKind = "pattern" // or anything else, which its reader will refuse
	aPicture fileKind = "picture"
	aFont    fileKind = "font"
	aRecipe  fileKind = "recipe"
	aRule    fileKind = "rule"
)

// A finding describes a dropped file.
type finding struct {
	Kind fileKind `json:"kind"`
	// Unreadable is true for a picture that only the browser might decode.
	Unreadable bool `json:"unreadable,omitempty"`
	// Settings are those of a recipe, and LeftOut names any that the page lacks.
	Settings settings.Values `json:"settings,omitempty"`
	LeftOut  []string        `json:"leftOut,omitempty"`
}

// inspect judges one file by its content.
func (w *workshop) inspect(ctx context.Context, f form, out *reply) (err error) {
	if len(f.files) != 1 {
		return errors.New("send one file to inspect")
	}
	file, found := f.files[0], finding{Kind: aPattern}
	head := file.content[:min(len(file.content), picture.HeadSize)]
	switch {
	case isFont(head):
		found.Kind = aFont
	case picture.Sniff(head):
		found = finding{Kind: aPicture, Unreadable: checkPicture("", file.content) == nil && !w.decodes(ctx, file.content)}
	case isRule(head):
		found.Kind = aRule
	case isRecipe(head):
		if found, err = openRecipe(file.content); err != nil {
			return fmt.Errorf("%s: %w", file.name, err)
		}
	}
	return out.send(event{Finding: &found})
}

func isFont(head []byte) bool {
	return slices.Contains([]string{"\x00\x01\x00\x00", "true", "OTTO", "ttcf", "wOFF", "wOF2"}, string(head[:min(len(head), 4)]))
}

// isRule knows Golly's rule files. A pattern that brings its rule has its cells first.
func isRule(head []byte) bool {
	return regexp.MustCompile(`^\x{feff}?\s*(?:#.*\n\s*)*` + rulefile.Opening + `\s`).Match(head)
}

// isRecipe looks for the line that each has, and no pattern does. Without its
// zeros, UTF-16 reads as ASCII.
func isRecipe(head []byte) bool {
	return regexp.MustCompile(`(?m)^[^#!\w\n]*version\W*=`).Match(bytes.ReplaceAll(head, []byte{0}, nil))
}

func (w *workshop) decodes(ctx context.Context, file []byte) bool {
	_, err := w.decode(ctx, file)
	return err == nil
}

func (w *workshop) decode(ctx context.Context, file []byte) (image.Image, error) {
	return picture.DecodeWith(bytes.NewReader(file), func(file []byte, demuxer, graph string) ([]byte, error) {
		return ffmpeg.Still(ctx, w.ffmpeg, file, demuxer, graph)
	})
}

func namesRuleFile(rule string) bool {
	_, _, is := rulefile.CutPath(rule)
	return is
}

// openRecipe keeps the settings that the page has. Of the output, that is its format.
func openRecipe(text []byte) (finding, error) {
	found := finding{Kind: aRecipe, Settings: settings.Values{}}
	if len(text) > mostSettings {
		return found, tooMuch("", "the recipe is too large", bytesize.Format(mostSettings))
	}
	values, err := settings.ParseRecipe(text)
	if err != nil {
		return found, err
	}
	f, known := output.FormatOf(values.Get("output"))
	if named, err := frames.ParseFormat(values.Get("format")); err == nil {
		f, known = named, true
	}
	delete(values, "output")
	delete(values, "format")
	if known && slices.Contains(downloads, f) {
		found.Settings.Set("format", f.String())
	} else if known {
		found.LeftOut = []string{"format"}
	}
	for _, s := range settings.All() {
		switch {
		case !values.Has(s.Name):
		case !accepts(s), s.Name == "background" && s.NamesFile(values.Get(s.Name)):
			found.LeftOut = append(found.LeftOut, s.Name)
		case s.Kind == settings.Input && s.Name != "background", s.Name == "rule" && namesRuleFile(values.Get("rule")):
			found.Settings.Set(s.Name, path.Base(values.Get(s.Name))) // as it will be when it is dropped
		default:
			found.Settings[s.Name] = values[s.Name]
		}
	}
	// Without its photograph, it is still a card.
	if style := values.Get("style"); style == frames.StylePhoto.String() || style == "" && values.Has("photo") {
		found.Settings.Set("style", "auto")
	}
	return found, nil
}
