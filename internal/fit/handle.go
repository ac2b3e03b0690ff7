package fit

import "github.com/liferender/liferender/internal/render"

// A Handle is what a frames.Clip is made of, so that only this module can look inside one.
type Handle struct {
	clip     *Clip
	progress render.Progress
}

// Handle returns one for c, whose encodings tell of their progress.
func (c *Clip) Handle(progress render.Progress) Handle { return Handle{c, progress} }

// Clip returns nil for the zero Handle.
func (h Handle) Clip() *Clip { return h.clip }

// Progress may return nil.
func (h Handle) Progress() render.Progress { return h.progress }
