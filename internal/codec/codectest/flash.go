package codectest

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"

	"github.com/lucasb-eyer/go-colorful"
)

// Flashing returns the largest share of a window of 341x256 that flashes more than three times in a
// second, as WCAG 2.3.1 counts it, when a GIF fills a screen of 1024x768 and plays again and again.
func Flashing(data []byte) (worst float64, err error) {
	const apart, cols, rows = 3, 341 / 3, 256 / 3 // the pixels of the screen that are looked at
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	canvas := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	zoom := min(1024/float64(g.Config.Width), 768/float64(g.Config.Height))
	w, h := int(zoom*float64(g.Config.Width)/apart), int(zoom*float64(g.Config.Height)/apart)
	type pixel struct {
		at           int // in the canvas
		last         color.RGBA
		extreme, way float64
		changes      []int // in hundredths of a second
	}
	pixels, luminance, length := make([]pixel, w*h), map[color.RGBA]float64{}, 0
	for _, delay := range g.Delay {
		length += delay
	}
	for k := range pixels {
		pixels[k].at = canvas.PixOffset(int(float64(k%w*apart)/zoom), int(float64(k/w*apart)/zoom))
	}
	sums := make([]int, (w+1)*(h+1))
	for i, now := 0, 0; now < length+100 && len(g.Image) > 1; i, now = i+1, now+g.Delay[i%len(g.Image)] {
		frame := g.Image[i%len(g.Image)]
		draw.Draw(canvas, frame.Rect, frame, frame.Rect.Min, draw.Over)
		for y := range h {
			for x := range w {
				p := &pixels[y*w+x]
				if c := (color.RGBA{canvas.Pix[p.at], canvas.Pix[p.at+1], canvas.Pix[p.at+2], 0xff}); c != p.last {
					l, known := luminance[c]
					if !known {
						_, l, _ = colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.Xyz()
						luminance[c] = l
					}
					switch d := l - p.extreme; {
					case i == 0 || d*p.way > 0:
						p.extreme = l
					case max(d, -d) >= 0.1 && min(l, p.extreme) < 0.8:
						p.extreme, p.way, p.changes = l, d, append(p.changes, now)
					}
					p.last = c
				}
				for len(p.changes) > 0 && p.changes[0] <= now-100 {
					p.changes = p.changes[1:]
				}
				at := (y+1)*(w+1) + x + 1
				sums[at] = sums[at-1] + sums[at-w-1] - sums[at-w-2] + min(len(p.changes)/7, 1)
			}
		}
		if float64(sums[len(sums)-1]) <= worst*cols*rows { // no window can beat it
			continue
		}
		for k := range pixels {
			left, top, right, bottom := k%w, k/w, min(k%w+cols, w), min(k/w+rows, h)
			worst = max(worst, float64(sums[bottom*(w+1)+right]-sums[bottom*(w+1)+left]-sums[top*(w+1)+right]+sums[top*(w+1)+left])/(cols*rows))
		}
	}
	return worst, nil
}
