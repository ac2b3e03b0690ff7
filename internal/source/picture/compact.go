package picture

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
)

// What a compact picture keeps within, unless it is given a width.
const (
	compactSide = 56
	compactDots = 1400
)

// compact returns the subject alone, with its top left at 0,0.
func compact(m image.Image, o Options) (*cells.Set, *image.NRGBA, error) {
	m, found, err := closeUp(m, o)
	if err != nil {
		return nil, nil, err
	}
	pixels := m.Bounds().Size()
	if o.Invert {
		found = pixels // the ground is live, all of it
	}
	zoom := float64(o.Width) / float64(found.X) // cells to a pixel
	if o.Width == 0 {
		// A wordmark needs more cells along it than a badge does.
		long, short := float64(max(found.X, found.Y)), float64(min(found.X, found.Y))
		zoom = min(compactSide*min(math.Cbrt(long/short), 2)/long, 1)
	}
	for {
		size := zoomed(pixels, zoom)
		if err := checkArea(size); err != nil {
			return nil, nil, err
		}
		live, colors, err := subject(m, size, o)
		if err != nil {
			return nil, nil, err
		}
		all := cells.Colors{colors}.Cells()
		all.AddSet(live, image.Point{})
		if box := all.Bounds(); o.Width > 0 || all.Len() <= compactDots {
			cropped := image.NewNRGBA(box.Sub(box.Min))
			draw.Draw(cropped, cropped.Rect, colors, box.Min, draw.Src)
			return live.Moved(box.Min.Mul(-1)), cropped, nil
		}
		zoom *= 0.98 * math.Sqrt(compactDots/float64(all.Len()))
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
		found, err := subjectBox(m, size, o)
		if err != nil {
			return nil, image.Point{}, err
		}
		part := image.Rect(
			found.Min.X*pixels.X/size.X, found.Min.Y*pixels.Y/size.Y,
			whole.CeilDiv(found.Max.X*pixels.X, size.X), whole.CeilDiv(found.Max.Y*pixels.Y, size.Y),
		).Add(box.Min)
		near := part.Inset(-max(part.Dx(), part.Dy())/8 - 1).Intersect(box)
		m = crop(m, near)
		// A subject that took few cells of the survey is measured again.
		if size == pixels || max(found.Dx(), found.Dy()) >= surveySide/4 {
			return m, part.Size(), nil
		}
	}
}

// subjectBox returns the cells of the subject of m, scaled to size. A pale body
// belongs to it, though it may be only the darker detail that is live.
func subjectBox(m image.Image, size image.Point, o Options) (image.Rectangle, error) {
	samples := scale(m, size)
	s := flatten(m, samples)
	live, err := liveCells(samples, s, Options{Threshold: o.Threshold, Dither: o.Dither})
	if err != nil {
		return image.Rectangle{}, err
	}
	box := live.Bounds()
	if o.Threshold != 0 || o.Dither {
		return box, nil
	}
	limit, cutOut := clearLimit(samples), isCutOut(samples)
	for i, v := range samples.values {
		if p := samples.point(i); cutOut && v.alpha() > limit || !cutOut && s.isRim(p) {
			box = box.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		}
	}
	return box, nil
}

// isRim reports whether a body starts at p. Unlike a shadow it stands sharply on
// a plain ground, and unlike a speck or the halo in a JPEG it goes on.
func (s scene) isRim(p image.Point) bool {
	if !s.isPlain || s.at(p).difference(s.ground) <= pale {
		return false
	}
	all := image.Rectangle{Max: s.size}
	has := func(q image.Point, t tone, slack float32) bool { return q.In(all) && s.at(q).difference(t) <= slack }
	return slices.ContainsFunc(sides[:], func(d image.Point) bool {
		inside, along := p.Add(d.Mul(2)), image.Pt(d.Y, d.X)
		return has(p.Sub(d.Mul(2)), s.ground, noise/2) && has(inside.Add(along), s.at(p), noise) && has(inside.Sub(along), s.at(p), noise)
	})
}

// crop returns the part of m within r, without copying it.
func crop(m image.Image, r image.Rectangle) image.Image {
	switch m := m.(type) {
	case turned:
		return turned{crop(m.stored, m.sourceRect(r)), m.orientation}
	case recolored:
		m.stored = crop(m.stored, r)
		return m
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
