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
	// Ease is how many positions a move lasts. The camera looks that far ahead.
	Ease float64
	// Loops is true if the first target comes again after the last.
	Loops bool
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
		for j := i - reach - 1; j <= i+reach+1; j++ {
			all = all.Union(p.Targets[p.index(j)])
		}
		boxes[i] = p.shaped(all.Sub(anchor))
	}
	boxes = p.eased(boxes, reach)
	return func(position float64) View {
		return p.view(anchor, p.between(boxes, position/p.Every))
	}
}

// index returns that of the target that stands for number i, which may be past either end.
func (p Pursuit) index(i int) int {
	if n := len(p.Targets); p.Loops {
		return (i%n + n) % n
	}
	return min(max(i, 0), len(p.Targets)-1)
}

// shaped widens r to the stage's shape.
func (p Pursuit) shaped(r image.Rectangle) box {
	w, h := float64(p.Stage.X), float64(p.Stage.Y)
	scale := min(w/float64(r.Dx()), h/float64(r.Dy()), closest)
	x, y := float64(r.Min.X+r.Max.X)/2, float64(r.Min.Y+r.Max.Y)/2
	return box{x - w/scale/2, y - h/scale/2, x + w/scale/2, y + h/scale/2}
}

func (p Pursuit) view(anchor image.Point, b box) View {
	pose := Pose{anchor, (b[0] + b[2]) / 2, (b[1] + b[3]) / 2, b[2] - b[0]}
	if p.Cell == 0 {
		return pose.View(p.Stage)
	}
	scale := float64(p.Cell)
	return View{
		Anchor: anchor, Pixels: scale, Bin: 1,
		X: math.Round(float64(p.Stage.X)/2 - pose.X*scale), Y: math.Round(float64(p.Stage.Y)/2 - pose.Y*scale),
	}
}

// eased averages each box with those within reach, under a raised cosine.
func (p Pursuit) eased(boxes []box, reach int) []box {
	smooth := make([]box, len(boxes))
	for i := range smooth {
		for d := -reach; d <= reach; d++ {
			weight := (1 + math.Cos(math.Pi*float64(d)/float64(reach+1))) / float64(2*reach+2)
			smooth[i].add(boxes[p.index(i+d)], weight)
		}
	}
	return smooth
}

// between reads boxes at a fractional index along a quadratic B-spline, whose
// speed has no jumps.
func (p Pursuit) between(boxes []box, at float64) box {
	i := int(math.Round(at))
	t := at - float64(i)
	var b box
	for d, weight := range [3]float64{(0.5 - t) * (0.5 - t) / 2, 0.75 - t*t, (0.5 + t) * (0.5 + t) / 2} {
		b.add(boxes[p.index(i+d-1)], weight)
	}
	return b
}

func (b *box) add(other box, weight float64) {
	for edge := range b {
		b[edge] += other[edge] * weight
	}
}
