package palette

import (
	"math"

	"github.com/liferender/liferender/internal/base/words"
)

// A Scale places ages on a palette's gradient.
type Scale int

const (
	// Log gives each doubling of age an equal stretch of the gradient. Most
	// cells of a busy pattern live for only a few generations, and this scale
	// tells them apart. It is the zero value.
	Log Scale = iota
	// Linear gives each generation an equal stretch of the gradient.
	Linear
)

var scaleNames = words.List[Scale]{"log", "linear"}

// String returns the scale's name, such as "log".
func (s Scale) String() string { return scaleNames.String(s) }

// Position returns the argument of [Palette.At] for a cell of the given age:
// 0 for a newborn cell, whose age is 1, and 1 for maxAge and older. With a
// maxAge of 1 or less, every cell is old.
func (s Scale) Position(age, maxAge int) float64 {
	switch {
	case age >= maxAge || maxAge <= 1:
		return 1
	case age <= 1:
		return 0
	case s == Linear:
		return float64(age-1) / float64(maxAge-1)
	}
	return math.Log(float64(age)) / math.Log(float64(maxAge))
}
