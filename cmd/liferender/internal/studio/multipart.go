//go:build !js

package studio

import (
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// readForm reads a part "settings", and any parts "attachment", which are the
// files that those name.
func (l limits) readForm(w http.ResponseWriter, r *http.Request) (form, error) {
	f := form{values: settings.Values{}}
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
			return f, nil
		case err != nil:
		case part.FormName() == "settings":
			err = f.readSettings(part)
		case part.FormName() == "attachment":
			err = f.attach(part.FileName(), part, l.upload)
		default:
			err = fmt.Errorf("the form has a part %.40q; it takes settings and attachment", part.FormName())
		}
		if err != nil {
			return f, err
		}
	}
}

// giveWay has nothing to do here, where a render can be cancelled at any time.
func giveWay() {}
