//go:build !js

package svg

import (
	"io"

	"golang.org/x/text/encoding/htmlindex"
)

// inUTF8 reads text in a named encoding.
func inUTF8(name string, r io.Reader) (io.Reader, error) {
	e, err := htmlindex.Get(name)
	if err != nil {
		return nil, errEncoding
	}
	return e.NewDecoder().Reader(r), nil
}
