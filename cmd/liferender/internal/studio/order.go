package studio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
)

// downloads are the formats that the page offers.
var downloads = []frames.Format{frames.GIF, frames.WebP, frames.APNG, frames.MP4, frames.WebM}

// accepts reports whether a request may hold a setting. Those that concern this
// machine or name files to write are for the command line alone. So is any that
// names something to read, unless it is known to read only what was sent.
func accepts(s settings.Setting) bool {
	reads := s.Kind == settings.Input && !slices.Contains([]string{"seed", "image", "logo", "photo", "font", "rule", "background", "sound"}, s.Name)
	return s.For&(settings.Render|settings.Card) != 0 && !s.Local && s.Kind != settings.Output && !reads && s.Name != "rule-path" && s.Name != "encoding"
}

// A form is what the page sends: settings as they would be typed, and the files
// that they name.
type form struct {
	values settings.Values
	files  []upload
}

// An upload is a pattern file, a picture, a font, a rule file or a recipe.
type upload struct {
	name    string
	content []byte
}

// readSettings reads a JSON object whose values are lists of strings.
func (f *form) readSettings(r io.Reader) error {
	text, err := readAtMost(r, mostSettings, "", "the settings are")
	var values settings.Values
	err = cmp.Or(err, json.Unmarshal(text, &values))
	f.values = settings.Values{}
	maps.Copy(f.values, values) // which is nil for JSON's null
	return err
}

// attach adds a file under its base name, unless the files would be over a limit together.
func (f *form) attach(name string, r io.Reader, limit int64) error {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	// The command would take these for a folder or for standard input.
	if slices.Contains([]string{".", "..", "/", "-"}, name) || !utf8.ValidString(name) {
		return fault.Errorf("seed", "cannot be a file called %q; rename it", name)
	}
	content, err := readAtMost(r, limit, "seed", "is")
	if err != nil {
		return err
	}
	f.files = append(f.files, upload{name, content})
	size := 0
	for _, file := range f.files {
		size += len(file.content)
	}
	if len(f.files) > mostFiles || int64(size) > limit {
		return tooMuch("", "the files are too much together", fmt.Sprintf("%d files and %s", mostFiles, bytesize.Format(limit)))
	}
	return nil
}

// An order is one render that the page asks for.
type order struct {
	*settings.Request
	format frames.Format
	files  []upload
	// worlds has a request for each panel, figure's caption and shot, or else for the whole.
	worlds []*settings.Request
	// panels is the most that stand side by side.
	panels int
}

func newOrder(f form) (*order, error) {
	for name := range f.values {
		if _, known := settings.Find(name); !known {
			return nil, checkSetting(name, nil)
		}
	}
	request, err := newRequest(f.values)
	if err != nil {
		return nil, err
	}
	o := &order{Request: request, format: request.Options.Target.Format(), files: f.files}
	if request.Format != nil {
		o.format = *request.Format
	}
	if !slices.Contains(downloads, o.format) {
		return nil, fault.Errorf("format", "%v is only for the command line; the studio makes gif, webp, apng, mp4 and webm", o.format)
	}
	if !f.values.Has("shot") {
		return o, o.addWorlds(f.values)
	}
	// A shot holds settings of its own, which get the same checks.
	shots, err := f.values.ShotValues()
	for i := 0; err == nil && i < len(shots); i++ {
		if err = o.addWorlds(shots[i]); err != nil {
			err = fmt.Errorf("shot %d: %s", i+1, fault.WithFlags(err.Error()))
		}
	}
	if err != nil {
		return nil, &fault.Error{Kind: fault.Usage, Flag: "shot", Message: err.Error()}
	}
	return o, nil
}

// addWorlds checks those of a clip or a shot. A panel too holds settings of its own.
func (o *order) addWorlds(values settings.Values) error {
	whole, err := newRequest(values)
	if err != nil || !values.Has("panel") {
		o.worlds = append(o.worlds, whole)
		return err
	}
	if o.panels = max(o.panels, len(values["panel"])); o.panels > mostPanels {
		return tooMuch("panel", fmt.Sprintf("is given %d times", o.panels), strconv.Itoa(mostPanels))
	}
	// The figure's own caption is in no panel, and has a limit too.
	o.worlds = append(o.worlds, &settings.Request{Values: settings.Values{"caption": values["caption"]}})
	panels, err := values.PanelValues()
	for _, own := range panels {
		world, err := newRequest(own)
		if err != nil {
			return fault.Wrap("panel", err)
		}
		o.worlds = append(o.worlds, world)
	}
	return err
}

func newRequest(values settings.Values) (*settings.Request, error) {
	for _, s := range settings.All() {
		if err := checkSetting(s.Name, values[s.Name]); values.Has(s.Name) && err != nil {
			return nil, err
		}
	}
	return values.Request()
}

// open is a settings.Opener that knows of no files but those that were sent.
func (o *order) open(name string) (io.ReadCloser, error) {
	for _, file := range o.files {
		if file.name == name {
			return io.NopCloser(bytes.NewReader(file.content)), nil
		}
	}
	return nil, fs.ErrNotExist
}

// settingOf returns the setting by which a picture comes in.
func (o *order) settingOf(file upload) string {
	for _, name := range []string{"image", "logo", "photo", "background"} {
		if o.Values.Get(name) == file.name {
			return name
		}
	}
	return "seed"
}

// isTrack reports whether a sound is a file, which the renderer would open by its path.
func isTrack(sound string) bool { return !strings.EqualFold(sound, "life") }

// soundApart reports whether there is sound that the file cannot hold, so that it needs a WAV.
func (o *order) soundApart() bool {
	return o.Values.Has("sound") && !format.Format(o.format).Is(format.ByFFmpeg)
}

func checkSetting(name string, values []string) error {
	s, ok := settings.Find(name)
	switch {
	case !ok || !accepts(s):
		return fault.Errorf("", "the studio has no setting %.40q", name)
	case name == "sound" && slices.ContainsFunc(values, isTrack):
		return fault.Errorf(name, "must be life in the studio; the command takes a track too")
	case len(values) > 1 && !s.Repeats:
		return fault.Errorf(name, "takes one value, not %d", len(values))
	case len(values) > mostValues:
		return tooMuch(name, fmt.Sprintf("is given %d times", len(values)), strconv.Itoa(mostValues))
	}
	// These would not survive being pasted into a terminal, or would command it.
	unsafe := func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }
	for _, value := range values {
		if i := strings.IndexFunc(value, unsafe); i >= 0 {
			c, _ := utf8.DecodeRuneInString(value[i:])
			return fault.Errorf(name, "has the control character %U; leave it out", c)
		}
	}
	return nil
}

// An equivalent is two other ways to make the file of an order.
type equivalent struct {
	FileName string `json:"fileName"`
	Command  string `json:"command"`
	Recipe   string `json:"recipe"`
}

func (o *order) equivalent() equivalent {
	extension := output.Extension(o.Options.Target, o.format)
	name := o.Name() + extension
	if slices.ContainsFunc(o.files, func(file upload) bool { return strings.EqualFold(name, file.name) }) {
		name = o.Name() + "-life" + extension // the command will not replace its input
	}
	values := maps.Clone(o.Values)
	if delete(values, "format"); extension != output.Extension(0, o.format) {
		values.Set("format", o.format.String())
	}
	values.Set("output", name)
	if o.soundApart() {
		values["output"] = append(values["output"], o.Name()+".wav")
	}
	recipe := values.Recipe()
	for _, flag := range []string{"text", "then", "note", "title"} {
		values[flag] = slices.Clone(values[flag])
		for i, text := range values[flag] {
			// A command pastes better as one line. After a backslash, \n would mean something else.
			if !strings.Contains(text, `\`) {
				values[flag][i] = strings.ReplaceAll(text, "\n", `\n`)
			}
		}
	}
	return equivalent{name, values.Command(), string(recipe)}
}
