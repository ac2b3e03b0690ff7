package terminal

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// A depth is how many colours a terminal shows.
type depth int

const (
	noColor depth = iota
	indexedColor
	trueColor
)

func depthOf(getenv func(string) string) depth {
	switch claim := getenv("COLORTERM"); {
	case getenv("NO_COLOR") != "":
		return noColor
	case claim == "truecolor" || claim == "24bit" || strings.HasSuffix(getenv("TERM"), "-direct") || getenv("WT_SESSION") != "":
		return trueColor
	}
	return usualDepth
}

// An ink is a colour as a terminal takes it: 0xRRGGBB or an index, by its depth.
type ink int32

// noInk leaves the terminal's own colour.
const noInk ink = -1

// A layer is the SGR code that sets one of a character's two colours.
type layer int

const (
	foreground layer = 38
	background layer = 48
)

func (s *screen) ink(c color.Color) ink {
	n, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	rgb := ink(n.R)<<16 | ink(n.G)<<8 | ink(n.B)
	switch {
	case n.A < 0x80:
		return noInk
	case s.depth != indexedColor:
		return rgb
	}
	index, ok := s.indices[rgb]
	if !ok {
		index = nearestIndex(okLab(n.R, n.G, n.B))
		s.indices[rgb] = index
	}
	return index
}

func (s *screen) appendInk(b []byte, l layer, i ink) []byte {
	switch {
	case i == noInk:
		return fmt.Appendf(b, "\x1b[%dm", l+1)
	case s.depth == indexedColor:
		return fmt.Appendf(b, "\x1b[%d;5;%dm", l, i)
	}
	return fmt.Appendf(b, "\x1b[%d;2;%d;%d;%dm", l, i>>16, i>>8&0xff, i&0xff)
}

// firstFixed is where the 256 colours stop depending on the user's theme.
const firstFixed = 16

// fixedColors returns xterm's cube of 6x6x6 colours and its 24 greys, in OkLab.
var fixedColors = sync.OnceValue(func() [][3]float64 {
	var all [][3]float64
	levels := [6]uint8{0, 95, 135, 175, 215, 255}
	for i := range 6 * 6 * 6 {
		all = append(all, okLab(levels[i/36], levels[i/6%6], levels[i%6]))
	}
	for i := range uint8(24) {
		all = append(all, okLab(8+10*i, 8+10*i, 8+10*i))
	}
	return all
})

func nearestIndex(c [3]float64) ink {
	best, least := 0, math.Inf(1)
	for i, fixed := range fixedColors() {
		l, a, b := c[0]-fixed[0], c[1]-fixed[1], c[2]-fixed[2]
		if distance := l*l + a*a + b*b; distance < least {
			best, least = i, distance
		}
	}
	return ink(firstFixed + best)
}

func okLab(red, green, blue uint8) [3]float64 {
	l, a, b := colorful.Color{R: float64(red) / 255, G: float64(green) / 255, B: float64(blue) / 255}.OkLab()
	return [3]float64{l, a, b}
}
