package picture

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
)

// What a compact picture keeps within, unless it is given a width.
const (
	compactSide = 56
	compactDots = 1400
)

// compact returns the cells of the subject alone, with their top left at 0,0.
func compact(m image.Image, o Options) (*cells.Set, error) {
	m, subject, err := closeUp(m, o)
	if err != nil {
		return nil, err
	}
	pixels := m.Bounds().Size()
	if o.Invert {
		subject = pixels // the ground is live, all of it
	}
	zoom := float64(o.Width) / float64(subject.X) // cells to a pixel
	if o.Width == 0 {
		zoom = min(compactSide/float64(max(subject.X, subject.Y)), 1)
	}
	for {
		size := zoomed(pixels, zoom)
		if err := checkArea(size); err != nil {
			return nil, err
		}
		live, err := liveCells(m, size, o)
		if err != nil {
			return nil, err
		}
		if o.Width > 0 || live.Len() <= compactDots {
			return live.Moved(image.Point{}.Sub(live.Bounds().Min)), nil
		}
		zoom *= 0.98 * math.Sqrt(compactDots/float64(live.Len()))
	}
}

func zoomed(pixels image.Point, zoom float64) image.Point {
	return image.Pt(max(int(float64(pixels.X)*zoom+0.5), 1), max(int(float64(pixels.Y)*zoom+0.5), 1))
}

// closeUp cuts m down to its subject and enough ground to tell the two apart.
// It also returns the size of the subject, in pixels.
func closeUp(m image.Image, o Options) (image.Image, image.Point, error) {
	const surveySide = 512 // cells
	for {
		box := m.Bounds()
		pixels := box.Size()
		size := zoomed(pixels, min(surveySide/float64(max(pixels.X, pixels.Y)), 1))
		live, err := liveCells(m, size, Options{Threshold: o.Threshold, Dither: o.Dither})
		if err != nil {
			return nil, image.Point{}, err
		}
		found := live.Bounds()
		subject := image.Rect(
			found.Min.X*pixels.X/size.X, found.Min.Y*pixels.Y/size.Y,
			whole.CeilDiv(found.Max.X*pixels.X, size.X), whole.CeilDiv(found.Max.Y*pixels.Y, size.Y),
		).Add(box.Min)
		near := subject.Inset(-max(subject.Dx(), subject.Dy())/8 - 1).Intersect(box)
		m = crop(m, near)
		// A subject that took few cells of the survey is measured again.
		if size == pixels || max(found.Dx(), found.Dy()) >= surveySide/4 {
			return m, subject.Size(), nil
		}
	}
}

// crop returns the part of m within r, without copying it.
func crop(m image.Image, r image.Rectangle) image.Image {
	switch m := m.(type) {
	case turned:
		stored := m.stored.Bounds()
		a, b := m.source(r.Min, stored.Size()), m.source(r.Max.Sub(image.Pt(1, 1)), stored.Size())
		r = image.Rectangle{a, b}.Canon()
		r.Max = r.Max.Add(image.Pt(1, 1))
		return turned{crop(m.stored, r.Add(stored.Min)), m.orientation}
	case interface {
		SubImage(image.Rectangle) image.Image
	}:
		return m.SubImage(r)
	}
	return cropped{m, r}
}

type cropped struct {
	image.Image
	bounds image.Rectangle
}

func (c cropped) Bounds() image.Rectangle { return c.bounds }
