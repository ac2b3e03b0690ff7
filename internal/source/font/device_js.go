package font

import (
	"image"
	"strings"
	"syscall/js"

	"github.com/liferender/liferender/internal/base/promise"
)

// The script that runs us lends its canvas; see the studio's lettering.js.
func init() {
	device = func(l lettering) (*image.NRGBA, float64) {
		drawn := js.Global().Call("drawText", l.text, l.em, l.serif, l.bold, strings.TrimSpace(l.region), l.rightToLeft)
		if !drawn.Truthy() {
			return nil, 0
		}
		box := image.Rect(0, 0, drawn.Get("width").Int(), drawn.Get("height").Int()).Sub(image.Pt(drawn.Get("x").Int(), drawn.Get("y").Int()))
		return &image.NRGBA{Pix: promise.Bytes(drawn.Get("pixels")), Stride: 4 * box.Dx(), Rect: box}, drawn.Get("advance").Float()
	}
}
