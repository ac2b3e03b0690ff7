package svg

import (
	"io"
	"strings"
	"syscall/js"
)

// inUTF8 asks the browser, which keeps 350 KB of tables out of the studio's download.
func inUTF8(name string, r io.Reader) (text io.Reader, err error) {
	defer func() {
		if recover() != nil { // it throws for a name that it does not know
			err = errEncoding
		}
	}()
	all, err := io.ReadAll(r)
	array := js.Global().Get("Uint8Array").New(len(all))
	js.CopyBytesToJS(array, all)
	return strings.NewReader(js.Global().Get("TextDecoder").New(name).Call("decode", array).String()), err
}
