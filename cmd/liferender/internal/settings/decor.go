package settings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// A background is one colour, several for a gradient, or else the path of a picture.
type background struct {
	colors []color.NRGBA
	path   string
}

func parseBackground(s string) (background, error) {
	c, err := palette.ParseColor(s)
	if err == nil {
		return background{colors: []color.NRGBA{c}}, nil
	}
	list, listErr := palette.Parse(s)
	switch {
	case listErr == nil && list.Description() == "":
		return background{colors: list.Colors()}, nil
	case looksLikePath(s):
		return background{path: s}, nil
	case strings.Contains(s, ",") && !strings.ContainsAny(s, "()") && listErr != nil && strings.Trim(s, "0123456789, ") != "":
		return background{}, listErr
	}
	return background{}, err
}

func looksLikePath(s string) bool {
	return strings.ContainsAny(s, `./\`) && !strings.HasSuffix(s, ")") || s == "-"
}

// isColors reports whether a value of --background means colours, or means to.
func isColors(value string) bool {
	b, _ := parseBackground(value)
	return b.path == ""
}

// isColumn reports whether a path is a list's to give, from its own folder.
func isColumn(path string) bool { return strings.HasPrefix(path, "{") }

func opaqueColor(s string) (color.Color, error) {
	c, err := palette.ParseColor(s)
	if err == nil && c.A == 0 {
		err = errors.New("must be a colour that shows")
	}
	return c, err
}

var (
	placeForm  = form(`(?is)(.*\S)\s+at\s+(?:(top|middle|bottom|left|right)|center|centre)\s*`)
	duringForm = form(`(?is)(.*\S)\s+during\s+([\d.:,]*\d[^\s.]*|)\s*\.\.\s*(\d\S*|)\s*`)
	// Only with a unit, since "during 2020-2021" is words.
	dashedForm = form(`(?is)(.*\S\s+during\s+[\d.]+(?:m?s)?)\s*(?:[-–]|to)\s*([\d.]{1,3}m?s(?:\s+at\s+\w+)?\s*)`)
)

// title reads its clauses from the end, so that the text may have their words in it.
func title(s string) (t frames.Title, err error) {
	s, placed, timed := dashedForm().ReplaceAllString(s, "$1..$2"), false, false
	for err == nil {
		if parts := placeForm().FindStringSubmatch(s); parts != nil && !placed {
			s, placed, err = parts[1], true, read(&t.At, cmp.Or(parts[2], "middle"), places.Parse)
		} else if parts := duringForm().FindStringSubmatch(s); parts != nil && !timed && parts[2]+parts[3] != "" {
			if err = cmp.Or(read(&t.From, cmp.Or(parts[2], "0"), duration), read(&t.To, cmp.Or(parts[3], "0"), duration)); err == nil && t.To == 0 && parts[3] != "" {
				err = fmt.Errorf("%q ends before it begins", s)
			}
			s, timed = parts[1], true
		} else {
			return t, read(&t.Text, s, message)
		}
	}
	return t, err
}

// decor is the files that go behind and over the cells, once they are read.
type decor struct {
	background, logo image.Image
	font             *seeds.Font
}

func (d decor) on(o frames.Options) frames.Options {
	o.Background, o.Logo, o.Font = d.background, d.logo, d.font
	return o
}

// readDecor reads those files, but for any that each row of a list names.
func (r *Request) readDecor(open Opener) (d decor, err error) {
	if d.background, err = r.pictureAt(open, r.background.path); errors.Is(err, fs.ErrNotExist) {
		err = fault.Input.Errorf("background", "%s is no colour, and there is no such file", r.background.path)
	}
	if err == nil && !r.perRow(r.logo) {
		d.logo, err = r.pictureAt(open, r.logo)
	}
	if err == nil && r.font != "" {
		d.font, err = r.openFont(open)
	}
	return d, err
}

// pictureAt returns the picture in a file, or nil for no path.
func (r *Request) pictureAt(open Opener, path string) (image.Image, error) {
	if path == "" {
		return nil, nil
	}
	file, err := open(path)
	if err != nil {
		return nil, about(path, err)
	}
	defer file.Close()
	m, err := DecodePicture(context.Background(), r.Options.FFmpeg, file)
	return m, about(path, err)
}
