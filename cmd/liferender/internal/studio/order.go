package studio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"mime/multipart"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
)

// An order is one render that the page asks for.
type order struct {
	*settings.Request
	format frames.Format
	upload upload
}

// An upload is a pattern file or a picture. The zero value is none.
type upload struct {
	name    string
	content []byte
}

// open is a settings.Opener that knows of no file but u.
func (u upload) open(name string) (io.ReadCloser, error) {
	if name != u.name {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(bytes.NewReader(u.content)), nil
}

// readOrder reads a form with a part "settings", which is a JSON object of
// strings, and perhaps a part "file", which is then the seed.
func (l limits) readOrder(w http.ResponseWriter, r *http.Request) (*order, error) {
	r.Body = http.MaxBytesReader(w, r.Body, l.upload+2*mostSettings)
	// Unlike ParseMultipartForm, this never spills into a temporary file.
	form, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	var typed map[string]string
	var file upload
	for {
		part, err := form.NextPart()
		switch {
		case errors.Is(err, io.EOF):
			return newOrder(typed, file)
		case err != nil:
		case part.FormName() == "settings":
			typed, err = readSettings(part)
		case part.FormName() == "file":
			file, err = l.readUpload(part)
		default:
			err = fmt.Errorf("the form has a part %.40q; it takes settings and file", part.FormName())
		}
		if err != nil {
			return nil, err
		}
	}
}

func readSettings(r io.Reader) (typed map[string]string, err error) {
	text, err := readAtMost(r, mostSettings, "", "the settings are")
	if err == nil {
		err = json.Unmarshal(text, &typed)
	}
	return typed, err
}

func (l limits) readUpload(part *multipart.Part) (upload, error) {
	name := path.Base(strings.ReplaceAll(part.FileName(), `\`, "/"))
	// The command would take these for a folder or for standard input.
	if slices.Contains([]string{".", "..", "/", "-"}, name) || !utf8.ValidString(name) {
		return upload{}, fault.Errorf("seed", "cannot be a file called %q; rename it", name)
	}
	content, err := readAtMost(part, l.upload, "seed", "is")
	return upload{name, content}, err
}

func newOrder(typed map[string]string, file upload) (*order, error) {
	values := settings.Values{}
	for name, value := range typed {
		values.Set(name, value)
	}
	if file.name != "" {
		values.Set("seed", file.name)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err := checkSetting(name, values.Get(name)); err != nil {
			return nil, err
		}
	}
	request, err := values.Request()
	if err != nil {
		return nil, err
	}
	o := &order{Request: request, format: request.Options.Target.Format(), upload: file}
	if request.Format != nil {
		o.format = *request.Format
	}
	if !slices.Contains(downloads, o.format) {
		return nil, fault.Errorf("format", "%v is only for the command line; the studio makes gif, webp, apng and mp4", o.format)
	}
	return o, nil
}

func checkSetting(name, value string) error {
	if s, ok := settings.Find(name); !ok || !accepts(s) {
		return fault.Errorf("", "the studio has no setting %.40q", name)
	}
	// These would not survive being pasted into a terminal, or would command it.
	unsafe := func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }
	if i := strings.IndexFunc(value, unsafe); i >= 0 {
		c, _ := utf8.DecodeRuneInString(value[i:])
		return fault.Errorf(name, "has the control character %U; leave it out", c)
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
	extension := output.Extension(o.format)
	name := o.Name() + extension
	if strings.EqualFold(name, o.upload.name) {
		name = o.Name() + "-life" + extension // the command will not replace its input
	}
	values := maps.Clone(o.Values)
	delete(values, "format")
	values.Set("output", name)
	recipe := values.VerbatimRecipe()
	// A command pastes better as one line. After a backslash, \n would mean something else.
	if text := values.Get("text"); text != "" && !strings.Contains(text, `\`) {
		values.Set("text", strings.ReplaceAll(text, "\n", `\n`))
	}
	return equivalent{name, values.Command(), string(recipe)}
}
