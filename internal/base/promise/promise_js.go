// Package promise lets Go in a browser wait for JavaScript.
package promise

import (
	"errors"
	"syscall/js"
)

// Await blocks until a promise settles. The browser's event loop runs once every
// other goroutine is blocked too.
func Await(p js.Value) (js.Value, error) {
	var value js.Value
	settled := make(chan error, 1)
	kept := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		settled <- nil
		return nil
	})
	defer kept.Release()
	broken := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- errors.New(args[0].Get("message").String())
		return nil
	})
	defer broken.Release()
	p.Call("then", kept, broken)
	err := <-settled
	return value, err
}

// Bytes copies a Uint8Array.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
