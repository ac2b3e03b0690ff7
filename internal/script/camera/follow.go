package camera

import (
	"image"
	"math"
)

// A box is a rectangle of cells with fractional edges: left, top, right, bottom.
type box [4]float64

// A Pursuit is what a following camera needs to know in advance.
type Pursuit struct {
	// Targets holds what must be in view, margin included, at positions 0,
	// Every, 2*Every and so on.
	Targets []image.Rectangle
	Every   float64
	// Ease is how many takes a move lasts. The camera looks that far ahead.
	Ease  float64
	Stage image.Point
	// Cell, if not 0, fixes the pixels along a cell's side: the camera only pans.
	Cell int
}

// closest is the largest cell, in pixels, to which a following camera zooms.
const closest = 24

// Follow returns a camera that pans and zooms to keep each target in view.
//
// Each target is first widened to all targets within reach, and then averaged
// over that same reach. An average of boxes that all hold a target holds it
// too, so easing never loses the subject.
func Follow(p Pursuit) Camera {
	anchor := p.Targets[0].Min
	reach := max(int(p.Ease/p.Every), 1)
	boxes := make([]box, len(p.Targets))
	for i := range boxes {
		var all image.Rectangle
		for _, r := range p.Targets[max(i-reach-1, 0):min(i+reach+2, len(boxes))] {
			all = all.Union(r)
		}
		boxes[i] = p.shaped(all.Sub(anchor))
	}
	boxes = eased(boxes, reach)
	return func(position float64) View {
		return p.view(anchor, between(boxes, position/p.Every))
	}
}

// shaped widens r to the stage's shape.
func (p Pursuit) shaped(r image.Rectangle) box {
	w, h := float64(p.Stage.X), float64(p.Stage.Y)
	scale := min(w/float64(r.Dx()), h/float64(r.Dy()), closest)
	x, y := float64(r.Min.X+r.Max.X)/2, float64(r.Min.Y+r.Max.Y)/2
	return box{x - w/scale/2, y - h/scale/2, x + w/scale/2, y + h/scale/2}
}

func (p Pursuit) view(anchor image.Point, b box) View {
	scale := float64(p.Stage.X) / (b[2] - b[0])
	if p.Cell > 0 {
		scale = float64(p.Cell)
	}
	v := View{
		Anchor: anchor, Pixels: scale, Bin: 1,
		X: float64(p.Stage.X)/2 - (b[0]+b[2])/2*scale,
		Y: float64(p.Stage.Y)/2 - (b[1]+b[3])/2*scale,
	}
	if p.Cell > 0 {
		v.X, v.Y = math.Round(v.X), math.Round(v.Y)
	}
	return v.Binned()
}

// eased averages each box with those within reach, under a raised cosine.
func eased(boxes []box, reach int) []box {
	smooth := make([]box, len(boxes))
	for i := range smooth {
		for d := -reach; d <= reach; d++ {
			weight := (1 + math.Cos(math.Pi*float64(d)/float64(reach+1))) / float64(2*reach+2)
			smooth[i].add(boxes[min(max(i+d, 0), len(boxes)-1)], weight)
		}
	}
	return smooth
}

// between reads boxes at a fractional index along a quadratic B-spline, whose
// speed has no jumps.
func between(boxes []box, at float64) box {
	i := int(math.Round(at))
	t := at - float64(i)
	var b box
	for d, weight := range [3]float64{(0.5 - t) * (0.5 - t) / 2, 0.75 - t*t, (0.5 + t) * (0.5 + t) / 2} {
		b.add(boxes[min(max(i+d-1, 0), len(boxes)-1)], weight)
	}
	return b
}

func (b *box) add(other box, weight float64) {
	for edge := range b {
		b[edge] += other[edge] * weight
	}
}
