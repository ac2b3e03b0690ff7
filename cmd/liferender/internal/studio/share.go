package studio

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/source/picture"
	"github.com/liferender/liferender/seeds"
)

// A parcel is what a link may carry of a work: what is drawn, and no file's name.
type parcel struct {
	Settings settings.Values `json:"settings"`
	Files    []enclosure     `json:"files,omitempty"`
}

// An enclosure stands for a dropped file.
type enclosure struct {
	Name     string `json:"name"`
	Content  []byte `json:"content"`
	original string
}

// unsent has the settings whose files no link carries. A font's names its maker and often its
// buyer, and the pictures are cropped, so all have more than is drawn.
var unsent = map[string]string{"font": "a font of your own", "photo": "a photograph", "background": "a photograph"}

// share answers with the parcel of a form.
func (w *workshop) share(ctx context.Context, f form, out *reply) error {
	values := maps.Clone(f.values)
	o, err := newOrder(f)
	if err != nil {
		return err
	}
	if err := checkOrder(o); err != nil {
		return err
	}
	// Once every file is found, any other name is that of something built in.
	if _, err := o.subject(w.ffmpeg); err != nil {
		return err
	}
	p := &packer{order: o, workshop: w}
	if p.Settings, err = p.pack(ctx, values); err != nil {
		return err
	}
	return out.send(event{Parcel: &p.parcel})
}

// A packer makes the parcel of an order.
type packer struct {
	parcel
	order    *order
	workshop *workshop
	tables   []string // the bodies of the rule files so far, which are named by their places
}

// pack returns values that name enclosures in the place of dropped files.
func (p *packer) pack(ctx context.Context, values settings.Values) (settings.Values, error) {
	packed := settings.Values{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, value := range values[name] {
			if what, is := unsent[name]; is && p.isDropped(name, value) {
				return nil, fmt.Errorf("a link cannot hold %s", what)
			}
			value, err := p.packValue(ctx, name, value)
			if err != nil {
				return nil, err
			}
			packed[name] = append(packed[name], value)
		}
	}
	return packed, nil
}

func (p *packer) isDropped(setting, value string) bool {
	_, err := seeds.NamedFont(value)
	return (setting != "font" || err != nil) && slices.ContainsFunc(p.order.files, func(file upload) bool {
		return value == file.name || strings.HasPrefix(value, file.name+"#")
	})
}

func (p *packer) packValue(ctx context.Context, setting, value string) (string, error) {
	switch setting {
	case "panel", "shot":
		return p.packFlags(ctx, setting, value)
	case "pattern":
		cells, err := p.barePattern([]byte(value))
		return string(cells), err
	}
	named := settings.Values{setting: {value}}.Inputs()
	for _, file := range p.order.files {
		if setting != "font" && slices.Contains(named, file.name) {
			name, err := p.enclose(ctx, file, setting)
			return strings.Replace(value, file.name, name, 1), err
		}
	}
	return value, nil
}

// packFlags packs the settings of a lone panel or shot.
func (p *packer) packFlags(ctx context.Context, setting, flags string) (string, error) {
	given, err := settings.OwnValues(setting, flags)
	if err != nil {
		return "", err
	}
	own, err := p.pack(ctx, given)
	if err == nil && setting == "panel" && !own.Has("caption") && own.Command() != given.Command() {
		err = errors.New("a link cannot hold the name of a file, which is the caption of a panel")
	}
	return strings.TrimPrefix(own.Command(), "liferender "), err
}

// enclose adds a file that a setting names, once, and returns its new name.
func (p *packer) enclose(ctx context.Context, file upload, setting string) (_ string, err error) {
	if i := slices.IndexFunc(p.Files, func(e enclosure) bool { return e.original == file.name }); i >= 0 {
		return p.Files[i].Name, nil
	}
	e, ending := enclosure{original: file.name}, ""
	kind := aPattern
	switch {
	case setting == "rule":
		kind, ending = aRule, ".rule"
		e.Content, err = p.bareRuleFile(file.name)
	case picture.Sniff(file.content[:min(len(file.content), picture.HeadSize)]):
		kind = aPicture
		e.Content, err = p.workshop.barePicture(ctx, file.content)
	default:
		e.Content, err = p.barePattern(file.content)
	}
	e.Name = fmt.Sprintf("%s-%d%s", kind, len(p.Files)+1, ending)
	p.Files = append(p.Files, e)
	return e.Name, err
}
