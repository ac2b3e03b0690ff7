package studio

import (
	"bytes"
	"context"
	"strings"
	"syscall/js"
	"time"

	"github.com/liferender/liferender/internal/base/promise"
)

// Work does the jobs of a web worker, one at a time and for ever. The global
// object host is the other half; see wasm/worker.js.
func Work() {
	w, host := &workshop{limits: usualLimits()}, js.Global().Get("host")
	jobs := map[string]job{"render": w.render, "inspect": w.inspect, "share": w.share}
	for {
		task, _ := promise.Await(host.Call("next")) // it is never rejected
		ctx, cancel := context.WithCancel(context.Background())
		onCancel := js.FuncOf(func(js.Value, []js.Value) any {
			cancel()
			return nil
		})
		host.Set("cancel", onCancel)

		out := &reply{poster{host}}
		f, err := w.limits.readTask(task)
		if err == nil {
			err = jobs[task.Get("job").String()](patient{ctx}, f, out)
		}
		if err != nil {
			out.fail(err)
		}
		host.Delete("cancel")
		onCancel.Release()
		cancel()
	}
}

func (l limits) readTask(task js.Value) (f form, err error) {
	err = f.readSettings(strings.NewReader(task.Get("settings").String()))
	for i, files := 0, task.Get("files"); err == nil && i < files.Length(); i++ {
		file := files.Index(i)
		err = f.attach(file.Get("name").String(), bytes.NewReader(promise.Bytes(file.Get("bytes"))), l.upload)
	}
	return f, err
}

// A poster sends each event to the page.
type poster struct{ host js.Value }

func (p poster) Write(line []byte) (int, error) {
	p.host.Call("post", string(line))
	return len(line), nil
}

var gaveWay time.Time

// giveWay lets the worker read its messages now and then. It has one thread, so
// it would not otherwise hear that a render is cancelled.
func giveWay() {
	if time.Since(gaveWay) > 30*time.Millisecond {
		_, _ = promise.Await(js.Global().Get("host").Call("breathe")) // it is never rejected
		gaveWay = time.Now()
	}
}

// A patient context gives way whenever it is asked whether to stop.
type patient struct{ context.Context }

func (p patient) Err() error {
	giveWay()
	return p.Context.Err()
}
