// Package lamps paints a still picture whose parts light up and go out.
//
// The picture is drawn twice, lit and unlit, and cut into patches that each belong
// to the nearest lamp. A frame mixes the two by how bright the lamps around a pixel
// are, and repaints only round a lamp that has changed.
package lamps

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/render/still"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// Each step of a lamp's brightness, and of the soft edge of its light, costs a GIF bytes and colours.
const lampSteps, edgeSteps = 3, 8

// A Board is lamps with their picture. It never changes, so workers share it.
type Board struct {
	*script.Lamps
	stage      image.Point
	lit, unlit *image.RGBA
	side       int               // of a patch
	owners     []int32           // by patch
	reaches    []image.Rectangle // by lamp: the pixels that it has a say in
}

// New prepares lamps for a stage of the given size.
func New(l *script.Lamps, stage image.Point) *Board {
	seen := image.Rectangle{Max: stage}
	if l.Period > 0 { // they pass through the view
		seen = image.Rectangle{stage.Mul(-1), stage.Mul(2)}
	}
	b := &Board{Lamps: l, stage: stage, lit: still.Flatten(l.Lit, seen), side: max(int(l.View.Scale()), 2)}
	b.unlit = image.NewRGBA(b.lit.Rect)
	if l.Unlit > 0 {
		bare := slices.Clone(l.Lit)
		for i := range bare {
			bare[i].Halo.Strength = 0
		}
		b.unlit = still.Flatten(bare, seen)
		for i, level := range b.unlit.Pix {
			b.unlit.Pix[i] = uint8(float64(level)*l.Unlit + 0.5)
		}
	}
	b.findOwners()
	return b
}

// findOwners spreads each lamp's claim from patch to patch, for as long as it is the nearest.
func (b *Board) findOwners() {
	g := raster.NewGrid(b.lit.Rect, b.side)
	left, top := b.View.Position(image.Point{})
	places, distances := make([]script.Point, len(b.Lamps.Lamps)), slices.Repeat([]float64{math.Inf(1)}, len(g.Values))
	b.owners, b.reaches = make([]int32, len(g.Values)), make([]image.Rectangle, len(places))
	corner := func(patch int) image.Point {
		return image.Pt(patch%g.Columns, patch/g.Columns).Mul(b.side).Add(g.Rect.Min)
	}
	var queue []int
	claim := func(patch int, lamp int32) {
		p := corner(patch)
		dx, dy := float64(p.X)+float64(b.side)/2-places[lamp].X, float64(p.Y)+float64(b.side)/2-places[lamp].Y
		if d := dx*dx + dy*dy; d < distances[patch] {
			distances[patch], b.owners[patch], queue = d, lamp, append(queue, patch)
		}
	}
	for i, l := range b.Lamps.Lamps {
		places[i] = script.Point{X: left + l.At.X*b.View.Scale(), Y: top + l.At.Y*b.View.Scale()}
		claim(g.Index(int(places[i].X), int(places[i].Y)), int32(i))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		p := corner(queue[0])
		for _, d := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			claim(g.Index(p.X+d.X*b.side, p.Y+d.Y*b.side), b.owners[queue[0]])
		}
	}
	for patch, lamp := range b.owners {
		// The blur and the slope between patches carry its light two further.
		b.reaches[lamp] = b.reaches[lamp].Union(image.Rect(0, 0, b.side, b.side).Add(corner(patch)).Inset(-2 * b.side).Intersect(g.Rect))
	}
}

// brightness returns that of a lamp in a generation, from 0 to 1.
func (b *Board) brightness(l script.Lamp, generation float64) float32 {
	level, fade := 0.0, max(b.Fade, 1)
	for _, s := range l.Lit {
		level = max(level, min((generation-float64(s.On)+1)/fade, (float64(s.Off)-generation-1)/fade+1, 1))
	}
	return float32(math.Round(level*lampSteps) / lampSteps)
}

// A Painter owns one worker's picture.
type Painter struct {
	*Board
	levels         []float32 // by lamp, as painted
	light          *raster.Grid
	line           []float32
	pixels, zoomed raster.Image
	version        int
}

// NewPainter returns one for one goroutine.
func (b *Board) NewPainter() *Painter {
	p := &Painter{Board: b, levels: make([]float32, len(b.reaches)), light: raster.NewGrid(b.lit.Rect, b.side), line: make([]float32, b.lit.Rect.Dx())}
	p.pixels.Reset(max(b.lit.Rect.Dx(), 1), b.lit.Rect.Dy(), raster.TrueColor)
	for y := range p.pixels.Height {
		copy(p.pixels.AddRow(), b.unlit.Pix[y*b.unlit.Stride:])
	}
	return p
}

// Paint returns the picture at a generation, as it lies on the stage in a view.
func (p *Painter) Paint(generation float64, view camera.View) compose.Overlay {
	var changed []image.Rectangle
	for i, l := range p.Lamps.Lamps {
		if level := p.brightness(l, generation); level != p.levels[i] {
			p.levels[i], changed = level, append(changed, p.reaches[i])
		}
	}
	if changed != nil {
		p.repaint(changed)
	}
	// Where the top left of the picture has got to, and how much larger it is.
	x0, y0 := p.View.Position(p.View.Anchor)
	x, y := view.Position(p.View.Anchor)
	zoom := view.Scale() / p.View.Scale()
	if x, y = x+(float64(p.lit.Rect.Min.X)-x0)*zoom, y+(float64(p.lit.Rect.Min.Y)-y0)*zoom; p.Period > 0 {
		laps := view.Scale() * generation / float64(p.Period)
		x, y = x+laps*float64(p.Shift.X), y+laps*float64(p.Shift.Y)
	}
	if math.Abs(zoom-1) > 1e-9 {
		p.enlarge(x, y, zoom)
		p.version++
		return compose.Overlay{Pixels: &p.zoomed, Version: p.version}
	}
	return compose.Overlay{Pixels: &p.pixels, Version: p.version, At: image.Pt(int(math.Floor(x+0.5+1e-6)), int(math.Floor(y+0.5+1e-6)))}
}

func (p *Painter) repaint(changed []image.Rectangle) {
	p.version++
	for patch, lamp := range p.owners {
		p.light.Values[patch] = p.levels[lamp]
	}
	p.light.Blur(1, 1)
	area, all := 0, p.lit.Rect
	for _, r := range changed {
		area += r.Dx() * r.Dy()
	}
	if area > all.Dx()*all.Dy() {
		changed = []image.Rectangle{all}
	}
	le := binary.LittleEndian
	for _, r := range changed {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			at := p.lit.PixOffset(r.Min.X, y)
			dst, lit, unlit := p.pixels.Pix[at:], p.lit.Pix[at:], p.unlit.Pix[at:]
			p.light.Row(p.line[:r.Dx()], r.Min.X, y)
			for x, level := range p.line[:r.Dx()] {
				if on := le.Uint32(lit[4*x:]); on != 0 {
					le.PutUint32(dst[4*x:], compose.Mixed(le.Uint32(unlit[4*x:]), on, uint32(level*edgeSteps+0.5)*(compose.Opaque/edgeSteps)))
				}
			}
		}
	}
}

// enlarge sets zoomed to the stage, with the picture's top left at x, y.
func (p *Painter) enlarge(x, y, zoom float64) {
	le, m := binary.LittleEndian, &p.pixels
	at := func(x, y int) uint32 {
		if x < 0 || y < 0 || x >= m.Width || y >= m.Height {
			return 0
		}
		return le.Uint32(m.Pix[4*(y*m.Width+x):])
	}
	split := func(pixel int, start float64) (int, uint32) {
		place := (float64(pixel)+0.5-start)/zoom - 0.5
		return int(math.Floor(place)), uint32((place - math.Floor(place)) * compose.Opaque)
	}
	p.zoomed.Reset(p.stage.X, p.stage.Y, raster.TrueColor)
	for row := range p.stage.Y {
		dst := p.zoomed.AddRow()
		v, down := split(row, y)
		if clear(dst); v < -1 || v >= m.Height {
			continue
		}
		for column := range p.stage.X {
			u, across := split(column, x)
			le.PutUint32(dst[4*column:], compose.Mixed(compose.Mixed(at(u, v), at(u+1, v), across), compose.Mixed(at(u, v+1), at(u+1, v+1), across), down))
		}
	}
}
