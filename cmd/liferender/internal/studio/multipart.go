//go:build !js

package studio

import (
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// readForm reads a part "settings", any parts "attachment", which are the files
// that those name, and perhaps a part "file", which is then the seed.
func (l limits) readForm(w http.ResponseWriter, r *http.Request) (form, error) {
	f, seed := form{values: settings.Values{}}, ""
	r.Body = http.MaxBytesReader(w, r.Body, l.upload+2*mostSettings)
	// Unlike ParseMultipartForm, this never spills into a temporary file.
	parts, err := r.MultipartReader()
	if err != nil {
		return f, err
	}
	for {
		part, err := parts.NextPart()
		switch {
		case errors.Is(err, io.EOF):
			if seed != "" {
				f.values.Set("seed", seed)
			}
			return f, nil
		case err != nil:
		case part.FormName() == "settings":
			err = f.readSettings(part)
		case part.FormName() == "attachment":
			err = f.attach(part.FileName(), part, l.upload)
		case part.FormName() == "file":
			if err = f.attach(part.FileName(), part, l.upload); err == nil {
				seed = f.files[len(f.files)-1].name
			}
		default:
			err = fmt.Errorf("the form has a part %.40q; it takes settings, file and attachment", part.FormName())
		}
		if err != nil {
			return f, err
		}
	}
}

// giveWay has nothing to do here, where a render can be cancelled at any time.
func giveWay() {}
