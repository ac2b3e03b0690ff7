package picture

import (
	"image"
	"slices"
)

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

// over returns s laid on a page.
func (s sample) over(page tone) tone {
	through := 1 - s.alpha()
	return tone{s[0] + through*page[0], s[1] + through*page[1], s[2] + through*page[2]}
}

// A scene is an opaque picture, with the colour of its ground if that is known.
type scene struct {
	grid[tone]
	ground  tone
	isPlain bool    // whether there is such a ground
	outline float32 // how far that of a cut-out stands out from the ground, or 0
}

// isBlank reports whether nothing stands out from the ground.
func (s scene) isBlank() bool {
	return !slices.ContainsFunc(s.values, func(t tone) bool { return t.difference(s.ground) > noise })
}

// flatten makes a scene of g, which is m scaled. A cut-out is laid on the page
// against which its outline shows. Details inside it then survive, such as white
// letters on a blue badge. If there is no such page, only the silhouette is kept.
func flatten(m image.Image, g grid[sample]) scene {
	limit := clearLimit(g)
	seeThrough := share(g.values, func(s sample) bool { return s.alpha() <= limit })
	around, isBadge := pageAround(m)
	onClear := isBadge && around.alpha() <= limit
	rim := outline(g, limit, onClear)
	page, shows := contrastingPage(rim)
	// A photograph's rounded corners do not make it a cut-out.
	if shows && (seeThrough > 0.05 || onClear) {
		return scene{laid(g, page), page, true, contrast(rim, page)}
	}
	if seeThrough > 0.05 {
		return silhouette(g)
	}
	ground, isPlain := around.over(page), true
	if !isBadge || onClear {
		ground, isPlain = plainGround(laid(g, page))
	}
	if s := (scene{laid(g, ground), ground, isPlain, 0}); seeThrough == 0 || !s.isBlank() {
		return s
	}
	return silhouette(g)
}

func laid(g grid[sample], page tone) grid[tone] {
	return mapped(g, func(s sample) tone { return s.over(page) })
}

func silhouette(g grid[sample]) scene {
	return scene{mapped(g, func(s sample) tone { return grey(1 - s.alpha()) }), grey(1), true, 0}
}

// clearLimit returns the alpha up to which a cell is outside the outline.
func clearLimit(g grid[sample]) float32 {
	var mostOpaque float32
	for _, s := range g.values {
		mostOpaque = max(mostOpaque, s.alpha())
	}
	return mostOpaque / 2
}

func isCutOut(g grid[sample]) bool {
	limit := clearLimit(g)
	return share(g.values, func(s sample) bool { return s.alpha() <= limit }) > 0.02
}

// outline returns the opaque cells that are next to clear ones, or if clearBeyond,
// next to the edge.
func outline(g grid[sample], limit float32, clearBeyond bool) []sample {
	var rim []sample
	inner := image.Rectangle{Max: g.size}.Inset(1)
	for i, s := range g.values {
		if p := g.point(i); s.alpha() > limit && (clearBeyond && !p.In(inner) || touchesClear(g, p, limit)) {
			rim = append(rim, s)
		}
	}
	return rim
}

// tolerated is the share of an outline that may be lost against its page.
const tolerated = 0.2

// contrast returns by how much nearly all of an outline differs from a page.
func contrast(rim []sample, page tone) float32 {
	levels := make([]float32, len(rim))
	for i, s := range rim {
		levels[i] = s.straight().difference(page)
	}
	slices.Sort(levels)
	return levels[int(tolerated*float64(len(levels)))]
}

// contrastingPage returns the page, white or black, that shows more of an
// outline, and whether it shows nearly all.
func contrastingPage(rim []sample) (page tone, shows bool) {
	const faint = 0.35
	white, black := grey(1), grey(0)
	if len(rim) == 0 {
		return white, false
	}
	lostOn := func(page tone) float64 {
		return share(rim, func(s sample) bool { return s.over(page).difference(page) < faint*s.alpha() })
	}
	if page = white; lostOn(white) > lostOn(black) {
		page = black
	}
	return page, lostOn(page) <= tolerated
}

// touchesClear reports whether a neighbour of p has an alpha of at most limit.
func touchesClear(g grid[sample], p image.Point, limit float32) bool {
	for _, d := range sides {
		if q := p.Add(d); q.In(image.Rectangle{Max: g.size}) && g.at(q).alpha() <= limit {
			return true
		}
	}
	return false
}
