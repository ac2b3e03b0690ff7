package paint

import (
	"image"
	"image/color"
	"iter"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/script"
)

// lamps is a script.Light in pixels of the stage. All workers share it.
type lamps struct {
	*script.Light
	all []lamp
	// rect holds all their light. It is cut into patches, row by row.
	rect    image.Rectangle
	columns int
	byPatch [][]int32
	// haloShare is how much a sum of halos covers of the background, in 256ths.
	haloShare [1024]uint16
}

const (
	patchSide = 16
	// A line of lamps sums to about fullHalo along its middle.
	fullHalo  = 1 << 12
	haloShift = 4
	// haloReach is in spacings.
	haloReach = 2.8
	toneSteps = 8
	// The alpha of a body in a layer, which tells a cell on it how to show.
	glossy, matte = solid, solid - 1
)

type lamp struct {
	*script.Lamp
	// body has how much of each pixel it covers in the high byte, and in the low
	// one how deep within it the pixel lies.
	body, halo sheet
	glow       color.NRGBA
	tones      *[toneSteps]lanes // from the rim inwards
}

// A sheet has a number for each pixel of a rectangle.
type sheet struct {
	rect   image.Rectangle
	values []uint16
}

// row returns row y of a part of s.
func (s *sheet) row(part image.Rectangle, y int) []uint16 {
	return s.values[(y-s.rect.Min.Y)*s.rect.Dx()+part.Min.X-s.rect.Min.X:][:part.Dx()]
}

func (l *lamp) reach() image.Rectangle { return l.body.rect.Union(l.halo.rect) }

func newLamps(light *script.Light, stage image.Point, in *inks) *lamps {
	ls := &lamps{Light: light}
	seen := image.Rectangle{Max: stage}
	if light.Period > 0 { // they pass through the view
		seen = image.Rectangle{stage.Mul(-1), stage.Mul(2)}
	}
	scale := light.View.Pixels / float64(light.View.Bin)
	left, top := light.View.Position(image.Point{})
	place := func(p script.Point) script.Point { return script.Point{X: left + p.X*scale, Y: top + p.Y*scale} }
	type finish struct {
		color color.NRGBA
		matte bool
	}
	halos, finishes := map[float64]sheet{}, map[finish]lamp{}
	for i := range light.Lamps {
		described := &light.Lamps[i]
		f := finish{described.Color, described.Matte}
		l, ok := finishes[f]
		if !ok {
			l.glow, l.tones = lampColors(described, in.light())
			finishes[f] = l
		}
		halo, ok := halos[described.Spacing]
		if !ok {
			// A halo wider than the stage would only cost memory.
			halo = newHalo(min(described.Spacing*scale*light.Reach, float64(max(stage.X, stage.Y))/8))
			halos[described.Spacing] = halo
		}
		centre := place(described.Centre)
		l.Lamp, l.body = described, newBody(described, place, described.Radius*scale, seen)
		l.halo = sheet{halo.rect.Add(image.Pt(int(math.Round(centre.X)), int(math.Round(centre.Y)))), halo.values}
		ls.all, ls.rect = append(ls.all, l), ls.rect.Union(l.reach().Intersect(seen))
	}
	ls.columns = whole.CeilDiv(ls.rect.Dx(), patchSide)
	ls.byPatch = make([][]int32, ls.columns*whole.CeilDiv(ls.rect.Dy(), patchSide))
	for i := range ls.all {
		for patch := range ls.patches(ls.all[i].reach()) {
			ls.byPatch[patch] = append(ls.byPatch[patch], int32(i))
		}
	}
	ls.setHaloShares(in)
	return ls
}

// setHaloShares levels crowded light off, so that the holes of letters stay open.
// It rises in a few steps, since each costs a GIF bytes and colours.
func (ls *lamps) setHaloShares(in *inks) {
	const steps = 14
	most := 0.5 // on a clear page, less than a GIF would show
	if in.light() {
		most = 0.3
	}
	for i := range ls.haloShare {
		level := 1 - math.Exp(-float64(i<<haloShift)/fullHalo*1.2)
		step := math.Round(math.Pow(level, 1/1.5)*steps) / steps
		ls.haloShare[i] = uint16(math.Pow(step, 1.5) * most * 250)
	}
}

// patches yields those that r touches.
func (ls *lamps) patches(r image.Rectangle) iter.Seq[int] {
	return func(yield func(int) bool) {
		if r = r.Intersect(ls.rect); r.Empty() {
			return
		}
		r = r.Sub(ls.rect.Min)
		for y := r.Min.Y / patchSide; y*patchSide < r.Max.Y; y++ {
			for x := r.Min.X / patchSide; x*patchSide < r.Max.X; x++ {
				if !yield(y*ls.columns + x) {
					return
				}
			}
		}
	}
}

func (ls *lamps) patchRect(patch int) image.Rectangle {
	corner := image.Pt(patch%ls.columns, patch/ls.columns).Mul(patchSide).Add(ls.rect.Min)
	return image.Rect(0, 0, patchSide, patchSide).Add(corner).Intersect(ls.rect)
}

// lampColors returns the colour of a lamp's halo, and those of its body. A tube
// is deeper at its rim and paler along its middle, which makes it look round.
func lampColors(l *script.Lamp, lightPage bool) (glow color.NRGBA, tones *[toneSteps]lanes) {
	// Pale light turns muddy as it thins, so the halo is more saturated.
	hue, saturation, value := toColorful(l.Color).Hsv()
	deep := colorful.Hsv(hue, min(1.6*saturation, 0.25+0.75*saturation), value)
	if lightPage {
		glow.R, glow.G, glow.B = colorful.Hsv(hue, saturation, max(value, 0.55+0.4*saturation)).RGB255()
	} else {
		glow.R, glow.G, glow.B = deep.RGB255()
	}
	tones = new([toneSteps]lanes)
	for i := range tones {
		c, alpha := toColorful(l.Color), matte
		if !l.Matte {
			toward := [toneSteps]float64{-0.6, -0.6, 0, 0, 0, 0.28, 0.28, 0.28}[i]
			if alpha = glossy; toward < 0 {
				c = c.BlendRgb(deep, -toward)
			} else if !lightPage {
				c = c.BlendRgb(colorful.Color{R: 1, G: 1, B: 1}, toward)
			}
		}
		r, g, b := c.RGB255()
		tones[i] = lanesOf(int(r), int(g), int(b), alpha)
	}
	return glow, tones
}

// newHalo returns one round 0,0, for lamps that are so many pixels apart.
func newHalo(spacing float64) (s sheet) {
	if spacing == 0 {
		return s
	}
	reach := int(math.Ceil(haloReach * spacing))
	s.rect, s.values = image.Rect(-reach, -reach, reach, reach), make([]uint16, 0, 4*reach*reach)
	for y := -reach; y < reach; y++ {
		for x := -reach; x < reach; x++ {
			d := math.Hypot(float64(x)+0.5, float64(y)+0.5) / spacing
			wide := max(1-d*d/(haloReach*haloReach), 0)
			s.values = append(s.values, uint16(fullHalo*(0.5*math.Exp(-d*d/0.55)+0.11*wide*wide*wide)))
		}
	}
	return s
}

// newBody draws what lies within radius pixels of a lamp's lines and areas.
func newBody(l *script.Lamp, place func(script.Point) script.Point, radius float64, seen image.Rectangle) (s sheet) {
	// A thinner line would fade rather than narrow.
	radius = max(radius, 0.55)
	var shapes [][]script.Point
	for _, group := range [][][]script.Point{l.Lines, l.Areas} {
		for _, points := range group {
			var placed []script.Point
			for _, p := range points {
				p = place(p)
				placed = append(placed, p)
				s.rect = s.rect.Union(image.Rect(int(math.Floor(p.X-radius-0.5)), int(math.Floor(p.Y-radius-0.5)), int(math.Ceil(p.X+radius+0.5)), int(math.Ceil(p.Y+radius+0.5))))
			}
			shapes = append(shapes, placed)
		}
	}
	s.rect = s.rect.Intersect(seen)
	s.values = make([]uint16, 0, s.rect.Dx()*s.rect.Dy())
	for y := s.rect.Min.Y; y < s.rect.Max.Y; y++ {
		for x := s.rect.Min.X; x < s.rect.Max.X; x++ {
			squared, p := math.Inf(1), script.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}
			for i, points := range shapes {
				squared = min(squared, squaredDistance(p, points, i >= len(l.Lines)))
			}
			d := math.Sqrt(squared)
			// An edge has few steps, like that of a cell.
			cover := math.Round(min(max(radius+0.5-d, 0), 1)*3) / 3
			value := uint16(cover*255) << 8
			if cover > 0 {
				value |= uint16(max(1-d/radius, 0) * 255)
			}
			s.values = append(s.values, value)
		}
	}
	return s
}

// squaredDistance returns that from p to a line through points, or to the convex
// area within them.
func squaredDistance(p script.Point, points []script.Point, area bool) float64 {
	least, a := math.Inf(1), points[0]
	if area {
		a = points[len(points)-1]
	}
	left, right := false, false
	for _, b := range points {
		dx, dy, px, py := b.X-a.X, b.Y-a.Y, p.X-a.X, p.Y-a.Y
		t := min(max((px*dx+py*dy)/max(dx*dx+dy*dy, 1e-12), 0), 1)
		least = min(least, (px-t*dx)*(px-t*dx)+(py-t*dy)*(py-t*dy))
		side := dx*py - dy*px
		left, right, a = left || side < 0, right || side > 0, b
	}
	if area && left != right {
		return 0
	}
	return least
}
