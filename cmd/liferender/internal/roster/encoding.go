//go:build !js

package roster

import (
	"cmp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/liferender/liferender/internal/base/fault"
)

// encodingOf returns the one with a name, or nil for UTF-8, which "" means too.
func encodingOf(name string) (encoding.Encoding, error) {
	// The web's labels lack these, which are what people call them.
	spoken := map[string]string{"": "utf-8", "macroman": "macintosh", "shiftjis": "shift_jis", "cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5"}
	e, err := htmlindex.Get(cmp.Or(spoken[fold(name)], name))
	switch {
	case err != nil:
		return nil, fault.Errorf("encoding", "%q is unknown; the usual ones are %s", name, strings.Join(Encodings(), ", "))
	case e == unicode.UTF8:
		return nil, nil
	}
	return e, nil
}
