package roster

import (
	"errors"

	"golang.org/x/text/encoding"
)

// encodingOf leaves 350 KB of tables out of the studio's download, which reads no lists.
func encodingOf(string) (encoding.Encoding, error) { return nil, errors.ErrUnsupported }
