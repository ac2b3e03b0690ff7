package main

import (
	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/target"
)

// note tells of a surprise, unless the text is empty.
func (j *job) note(text string) {
	if text != "" {
		j.say("liferender: note: %s", text)
	}
}

// noteDoubts says, before the work, how each ambiguous value was read.
func (j *job) noteDoubts() {
	for _, doubt := range j.Values.Doubts() {
		j.note(doubt)
	}
	for _, path := range j.Outputs {
		j.note(output.Doubt(path))
	}
}

// noteWeight says if a finished file is too large for its destination.
func (j *job) noteWeight(f frames.Format, size int64, file frames.Encoding) {
	j.note(target.All[j.Options.Target].Overweight(format.Format(f), size, file.Frames, file.Duration))
}
