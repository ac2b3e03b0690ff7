package card

import (
	"image"
	"strings"
)

// Stacked gives each word of a short line a line of its own, if the canvas is
// fixed and no wider than it is high.
func Stacked(text string, canvas image.Point) string {
	if words := strings.Fields(text); canvas.X > 0 && canvas.X <= canvas.Y && len(words) <= 5 && !strings.Contains(text, "\n") {
		return strings.Join(words, "\n")
	}
	return text
}
