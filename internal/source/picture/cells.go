package picture

import (
	"errors"
	"fmt"
	"image"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
)

// The limits of the result, in cells.
const (
	MaxWidth = 4096
	maxCells = MaxWidth * MaxWidth
)

// Options says how to turn a picture into cells. The zero value chooses everything.
type Options struct {
	// Width is the width in cells, up to MaxWidth. The default is 120, or less
	// if that would be over 240 high; a picture of up to 160x240 pixels gets a
	// cell for each pixel.
	Width int
	// Threshold is the brightness, up to 1 for white, that parts the subject
	// from the background. With 0 it is found from the picture.
	Threshold float64
	// Dither shows shades as densities of cells.
	Dither bool
	// Invert exchanges live and dead cells.
	Invert bool
	// Compact, for a card, crops the picture to its subject. Width is then that
	// of the subject, by default about 56 cells, and up to 1,400 in all.
	Compact bool
}

// Cells returns the subject of m as live cells, whether it is dark on light,
// light on dark or on a transparent ground. A result without any is an error.
//
// It also returns their colours, in the box at 0,0 that the whole picture takes.
// With Compact the box is that of the subject, whose inner detail has colours too.
func Cells(m image.Image, o Options) (*cells.Set, *image.NRGBA, error) {
	size, err := o.size(m.Bounds().Size())
	if err != nil {
		return nil, nil, err
	}
	if !(o.Threshold >= 0 && o.Threshold <= 1) {
		return nil, nil, fmt.Errorf("threshold %v is out of range; use a brightness from 0 to 1", o.Threshold)
	}
	if o.Compact {
		return compact(m, o)
	}
	return subject(m, size, o)
}

// subject returns that of m, scaled to size, and its colours.
func subject(m image.Image, size image.Point, o Options) (*cells.Set, *image.NRGBA, error) {
	samples := scale(m, size)
	s := flatten(m, samples)
	live, err := liveCells(samples, s, o)
	switch {
	case err != nil:
		return nil, nil, err
	case o.Invert || o.Compact && (o.Dither || o.Threshold != 0):
		// These ask for a picture in one ink, and the ground's colour is no subject's.
		return live, image.NewNRGBA(image.Rectangle{Max: size}), nil
	case o.Compact && size.X*size.Y <= maxCells/fineness/fineness/fineness:
		return live, subjectColors(m, s, live), nil
	}
	return live, liveColors(samples, live), nil
}

func liveCells(samples grid[sample], s scene, o Options) (*cells.Set, error) {
	ink, cut, ok := separate(s, o)
	if !ok {
		return nil, errors.New("the picture is blank; use one with a subject that stands out from its background")
	}
	for i, s := range samples.values {
		if s.alpha() < noise {
			ink.values[i] = 0 // whatever page it was laid on
		}
	}
	if o.Dither {
		dither(ink, cut)
		cut = 0.5
	}
	live := new(cells.Set)
	for i, v := range ink.values {
		if v > cut != o.Invert {
			live.Add(ink.point(i))
		}
	}
	if live.Len() == 0 {
		return nil, errors.New("no cell of the picture is live; try another threshold, or leave it out")
	}
	return live, nil
}

// size returns the cells that a picture of so many pixels takes.
func (o Options) size(pixels image.Point) (image.Point, error) {
	const usualWidth, pixelArtWidth, usualHeight = 120, 160, 240
	if err := checkSize(pixels); err != nil {
		return image.Point{}, err
	}
	width := o.Width
	switch {
	case width < 0 || width > MaxWidth:
		return image.Point{}, fmt.Errorf("image width %d is out of range; use 1 to %d cells", width, MaxWidth)
	case width == 0 && pixels.X <= pixelArtWidth && pixels.Y <= usualHeight:
		return pixels, nil
	case width == 0:
		width = min(max(usualHeight*pixels.X/pixels.Y, 1), usualWidth)
	}
	height := max((width*pixels.Y+pixels.X/2)/pixels.X, 1)
	if o.Width == 0 {
		height = min(height, usualHeight)
	}
	size := image.Pt(width, height)
	return size, checkArea(size)
}

func checkArea(size image.Point) error {
	if size.X*size.Y > maxCells {
		return fault.TooLarge.Errorf("image-width", "the picture would be %dx%d cells, over the limit of %d; use a smaller width", size.X, size.Y, maxCells)
	}
	return nil
}

// dither replaces each value with 0 or 1, by Floyd and Steinberg's error
// diffusion. Where ink is at middle, half of the cells become 1.
func dither(ink grid[float32], middle float32) {
	for i, v := range ink.values {
		if v <= middle {
			ink.values[i] = v / max(middle, 1e-6) / 2
		} else {
			ink.values[i] = 1 - (1-v)/(1-middle)/2
		}
	}
	w, h := ink.size.X, ink.size.Y
	carried, next := make([]float32, w+2), make([]float32, w+2) // errors, at x+1
	for y := range h {
		// Going back and forth keeps the errors from lining up in diagonals.
		x, step := 0, 1
		if y%2 == 1 {
			x, step = w-1, -1
		}
		for row := ink.values[y*w:][:w]; x >= 0 && x < w; x += step {
			if row[x] == 0 || row[x] == 1 {
				continue // stray errors would speckle clean ground
			}
			wanted := row[x] + carried[x+1]
			if row[x] = 0; wanted > 0.5 {
				row[x] = 1
			}
			sixteenth := (wanted - row[x]) / 16
			carried[x+1+step] += 7 * sixteenth
			next[x+1-step] += 3 * sixteenth
			next[x+1] += 5 * sixteenth
			next[x+1+step] += sixteenth
		}
		carried, next = next, carried
		clear(next)
	}
}
