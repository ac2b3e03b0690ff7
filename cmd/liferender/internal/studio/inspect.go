package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/internal/source/font/fontfile"
	"github.com/liferender/liferender/internal/source/patfile"
	"github.com/liferender/liferender/internal/source/picture"
	"github.com/liferender/liferender/internal/source/rulefile"
)

// A fileKind is what a dropped file is. Its name and its media type have no say:
// Linux calls .rle an image.
type fileKind string

const (
	aPattern fileKind = "pattern"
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
	// Photograph is true for a picture that has no plain ground, as a logo has.
	Photograph bool `json:"photograph,omitempty"`
	// Settings are those of a recipe, and LeftOut names any that the page lacks.
	Settings settings.Values `json:"settings,omitempty"`
	LeftOut  []string        `json:"leftOut,omitempty"`
}

// inspect judges one file by its content, and refuses one that is of no use before it can replace any work.
func (w *workshop) inspect(ctx context.Context, f form, out *reply) (err error) {
	if len(f.files) != 1 {
		return errors.New("send one file to inspect")
	}
	file, found := f.files[0], finding{Kind: aPattern}
	head := file.content[:min(len(file.content), picture.HeadSize)]
	switch {
	case fontfile.Sniff(head):
		found.Kind = aFont
		_, err = font.ParseFace(file.content, "")
	case picture.Sniff(head):
		found, err = w.inspectPicture(ctx, file.content)
	case isRule(head):
		found.Kind = aRule
	case isRecipe(head):
		found, err = openRecipe(file.content)
	default:
		err = checkPattern(file.content)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file.name, err)
	}
	return out.send(event{Finding: &found})
}

// checkPattern lets one pass whose own rule is unknown, since its rule file may be dropped next.
func checkPattern(file []byte) error {
	const anyStates = "B2/S/256"
	_, err := patfile.Read(bytes.NewReader(file), patfile.Options{MaxMemory: mostMemory})
	if err != nil {
		if _, still := patfile.Read(bytes.NewReader(file), patfile.Options{MaxMemory: mostMemory, Rule: anyStates}); still == nil {
			return nil
		}
	}
	return err
}

func (w *workshop) inspectPicture(ctx context.Context, file []byte) (finding, error) {
	if exceeds(picture.StatedSize(file), mostPicture) { // the browser scales it down
		return finding{Kind: aPicture, Unreadable: true}, nil
	}
	m, err := w.decode(ctx, file)
	switch {
	case err == nil:
		return finding{Kind: aPicture, Photograph: isPhotograph(m)}, nil
	case picture.StatedSize(file).X > 0 || bytes.HasPrefix(file, []byte(pngSignature)):
		// It is of a kind that we read. A browser would show what there is of it, and say nothing.
		return finding{}, errors.New("the picture is damaged or cut short; save it again, or use another")
	}
	return finding{Kind: aPicture, Unreadable: true}, nil
}

func isPhotograph(m image.Image) bool {
	const side = 32
	small := picture.Scaled(m, m.Bounds(), image.Pt(side, side))
	counts := map[[3]uint8]int{}
	for pixel := range slices.Chunk(small.Pix, 4) {
		counts[[3]uint8{pixel[0] / 4, pixel[1] / 4, pixel[2] / 4}]++
	}
	return small.Opaque() && m.Bounds().Dx() >= 200 && slices.Max(slices.Collect(maps.Values(counts))) < side*side*2/5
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

func (w *workshop) decode(ctx context.Context, file []byte) (image.Image, error) {
	return settings.DecodePicture(ctx, w.ffmpeg, bytes.NewReader(file))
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
	if named, err := settings.ParseFormat(values.Get("format")); err == nil {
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
		case !accepts(s), s.Name == "sound" && isTrack(values.Get(s.Name)):
			found.LeftOut = append(found.LeftOut, s.Name)
		case s.Kind == settings.Input && (s.Name != "background" || s.NamesFile(values.Get(s.Name))), s.Name == "rule" && namesRuleFile(values.Get("rule")):
			found.Settings.Set(s.Name, path.Base(values.Get(s.Name))) // as it will be when it is dropped
		case s.Name == "shot", s.Name == "panel", s.Name == "add":
			for _, value := range values[s.Name] {
				for _, file := range (settings.Values{s.Name: {value}}).Inputs() {
					value = strings.Replace(value, file, path.Base(file), 1)
				}
				found.Settings[s.Name] = append(found.Settings[s.Name], value)
			}
		default:
			found.Settings[s.Name] = values[s.Name]
		}
	}
	return found, nil
}
