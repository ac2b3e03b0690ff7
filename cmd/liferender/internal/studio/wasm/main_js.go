// Wasm is the studio's renderer as a web worker. The scripts beside it start it,
// and lend it what a browser has in the place of ffmpeg and of a disk.
package main

import (
	"runtime/debug"

	"github.com/liferender/liferender/cmd/liferender/internal/studio"
)

func main() {
	// The collector has no core of its own here, so it runs seldom while the heap is small.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)
	studio.Work()
}
