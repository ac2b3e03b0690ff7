package ffmpeg

import (
	"slices"
	"strings"
	"unicode"
)

// maxTranscript is how many bytes of ffmpeg's messages are kept.
const maxTranscript = 600

// A transcript keeps the start of ffmpeg's messages, where the cause of a
// failure is; the rest are its consequences. It takes any amount, because
// ffmpeg would block on a full pipe.
type transcript struct {
	text []byte
	cut  bool
}

func (t *transcript) Write(p []byte) (int, error) {
	n := min(len(p), maxTranscript-len(t.text))
	t.text = append(t.text, p[:n]...)
	t.cut = t.cut || n < len(p)
	return len(p), nil
}

// String returns the messages as one printable line.
func (t *transcript) String() string {
	unprintable := func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(string(t.text), "")) {
		line = strings.Join(strings.FieldsFunc(line, unprintable), " ")
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if t.cut {
		return strings.Join(lines, "; ") + "..."
	}
	return strings.Join(lines, "; ")
}
