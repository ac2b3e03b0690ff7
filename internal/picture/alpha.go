package picture

import "image"

// A tone is an opaque colour: red, green and blue from 0 to 1.
type tone [3]float32

func (t tone) brightness() float32 { return 0.299*t[0] + 0.587*t[1] + 0.114*t[2] }

// difference returns the largest difference in any channel. By this measure
// yellow stands out from white as much as black does.
func (t tone) difference(u tone) float32 {
	return max(t[0]-u[0], u[0]-t[0], t[1]-u[1], u[1]-t[1], t[2]-u[2], u[2]-t[2])
}

func grey(level float32) tone { return tone{level, level, level} }

func (s sample) alpha() float32 { return s[3] }

// over returns s laid on a grey page.
func (s sample) over(page float32) tone {
	through := page * (1 - s.alpha())
	return tone{s[0] + through, s[1] + through, s[2] + through}
}

// A scene is an opaque picture, with the colour of its ground if that is known.
type scene struct {
	grid[tone]
	ground  tone
	isPlain bool // whether there is such a ground
}

// flatten lays a picture on the page, white or black, against which its
// outline shows. Details inside it then survive, such as white letters on a
// blue badge. If neither page shows all of the outline, only the silhouette is kept.
func flatten(g grid[sample]) scene {
	const faint, tolerated = 0.35, 0.2
	var rim, lostOnWhite, lostOnBlack, seeThrough float32
	var mostOpaque float32
	for _, s := range g.values {
		mostOpaque = max(mostOpaque, s.alpha())
	}
	for i, s := range g.values {
		if s.alpha() <= mostOpaque/2 {
			seeThrough++
		} else if touchesClear(g, g.point(i), mostOpaque/2) {
			rim++
			if s.over(1).difference(grey(1)) < faint*s.alpha() {
				lostOnWhite++
			}
			if s.over(0).difference(grey(0)) < faint*s.alpha() {
				lostOnBlack++
			}
		}
	}
	page := float32(1)
	if lostOnWhite > lostOnBlack {
		page = 0
	}
	// A screenshot's rounded corners do not make it a cut-out.
	isCutOut := seeThrough > 0.05*float32(len(g.values))
	if isCutOut && min(lostOnWhite, lostOnBlack) > tolerated*rim {
		return scene{mapped(g, func(s sample) tone { return grey(1 - s.alpha()) }), grey(1), true}
	}
	flat := mapped(g, func(s sample) tone { return s.over(page) })
	if isCutOut {
		return scene{flat, grey(page), true}
	}
	ground, isPlain := plainGround(flat)
	return scene{flat, ground, isPlain}
}

// touchesClear reports whether a neighbour of p has an alpha of at most limit.
func touchesClear(g grid[sample], p image.Point, limit float32) bool {
	for _, d := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if q := p.Add(d); q.In(image.Rectangle{Max: g.size}) && g.at(q).alpha() <= limit {
			return true
		}
	}
	return false
}
