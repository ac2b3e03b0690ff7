package picture

import "image"

// pageAround finds the page behind a badge: a subject so large that only a thin
// margin or four rounded corners are left of its ground. It reads pixels, since
// such a margin may be narrower than a cell.
func pageAround(m image.Image) (page sample, ok bool) {
	page = sampleAt(m, 0, 0)
	// A thin margin of another colour is more likely a frame drawn round a picture.
	isPaper := page.over(grey(1)).difference(grey(1)) <= 2*noise
	return page, isPaper && hasMargin(m, page) || hasRoundCorners(m, page)
}

// sampleAt returns the pixel at a fraction of the width and of the height.
func sampleAt(m image.Image, x, y float32) sample {
	box := m.Bounds()
	r, g, b, a := m.At(box.Min.X+int(x*float32(box.Dx()-1)+0.5), box.Min.Y+int(y*float32(box.Dy()-1)+0.5)).RGBA()
	return sample{float32(r) / 0xffff, float32(g) / 0xffff, float32(b) / 0xffff, float32(a) / 0xffff}
}

// difference is that of tones, on whichever page shows it more.
func (s sample) difference(u sample) float32 {
	return max(s.over(grey(0)).difference(u.over(grey(0))), s.over(grey(1)).difference(u.over(grey(1))))
}

// hasMargin reports whether the outermost pixels are those of the page.
func hasMargin(m image.Image, page sample) bool {
	const steps = 32
	var rim []sample
	for i := range steps {
		t := float32(i) / steps
		rim = append(rim, sampleAt(m, t, 0), sampleAt(m, 1, t), sampleAt(m, 1-t, 1), sampleAt(m, 0, 1-t))
	}
	return share(rim, func(s sample) bool { return s.difference(page) <= 2*noise }) >= 0.95
}

// hasRoundCorners reports whether the page ends sharply, and farther in at every
// corner than half-way down the side. A screenshot's corners are too slight.
func hasRoundCorners(m image.Image, page sample) bool {
	const slight = 0.012
	side, _ := pageDepth(page, func(t float32) sample { return sampleAt(m, t, 0.5) })
	for _, corner := range [...][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		x, y := corner[0], corner[1]
		depth, sharp := pageDepth(page, func(t float32) sample { return sampleAt(m, x+t*(1-2*x), y+t*(1-2*y)) })
		if !sharp || depth < side+slight {
			return false
		}
	}
	return true
}

// pageDepth returns how far, up to a quarter of the picture, a path from the
// edge stays on the page, and whether it then meets an outline, not a shadow.
func pageDepth(page sample, path func(t float32) sample) (depth float32, sharp bool) {
	const step, deepest, blur = 1.0 / 512, 0.25, 0.02
	for ; depth < deepest; depth += step {
		if path(depth).difference(page) > 2*noise {
			// A pale outline shows by how suddenly it starts.
			sudden := path(max(depth-2*step, 0)).difference(page) <= noise/2
			return depth, sudden || path(depth+blur).difference(page) > 5*noise
		}
	}
	return depth, false
}
