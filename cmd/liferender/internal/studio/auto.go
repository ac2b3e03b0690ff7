package studio

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/picture"
)

// autoOf returns the values that a clip uses, at which the page rests its sliders and colour wells.
func autoOf(s *script.Script) settings.Values {
	var look script.Look
	for _, scene := range slices.Backward(s.Scenes) {
		if _, life := scene.Lead(); life != nil {
			look = life.Look
		}
	}
	return settings.Values{
		"fps": {fmt.Sprint(s.Rate.PerSecond())}, "trail": {strconv.Itoa(look.Trail)}, "glow": {fmt.Sprint(look.Glow)},
		"background": {hex(look.Palette.Background())},
		"palette":    {hex(look.Palette.At(0)), hex(look.Palette.At(0.5)), hex(look.Palette.At(1))},
	}
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// autoOfPicture returns the width that a picture has as cells, and the threshold that changes it least.
func (w *workshop) autoOfPicture(ctx context.Context, o *order) settings.Values {
	for _, file := range o.files {
		if file.name != o.Values.Get("image") && file.name != o.Values.Get("seed") {
			continue
		}
		m, err := w.decode(ctx, file.content)
		if err != nil {
			continue // it is a pattern
		}
		_, colors, err := picture.Cells(m, picture.Options{Compact: o.IsCard()})
		if err != nil {
			continue
		}
		width := float64(colors.Rect.Dx())
		if o.Values.Has("text") { // beside words a card takes fewer dots
			const besideText = 800
			width *= min(math.Sqrt(besideText/float64(cells.Colors{colors}.Cells().Len())), 1)
		}
		return settings.Values{"image-width": {strconv.Itoa(int(width))}, "threshold": {fmt.Sprint(likeliestThreshold(m))}}
	}
	return nil
}

// likeliestThreshold searches, since Auto parts a picture by more than its brightness.
func likeliestThreshold(m image.Image) float64 {
	const steps = 50
	small := picture.Scaled(m, m.Bounds(), layout.Contain(m.Bounds().Size(), image.Pt(48, 48)))
	auto, _, err := picture.Cells(small, picture.Options{})
	best, least := []float64{0.5}, math.MaxInt
	for i := 1; i < steps && err == nil; i++ {
		threshold := float64(i) / steps
		live, _, err := picture.Cells(small, picture.Options{Threshold: threshold})
		if err != nil {
			continue
		}
		changed := auto.Len() + live.Len()
		for p := range live.All() {
			if auto.Has(p) {
				changed -= 2
			}
		}
		if changed < least {
			best, least = nil, changed
		}
		if changed == least {
			best = append(best, threshold)
		}
	}
	return best[len(best)/2]
}
