package raster

import "image"

// A Patcher cuts out the part of a frame that a codec has to store. It owns the
// scratch memory of one goroutine.
type Patcher struct {
	// Unchanged is the index that means "as in the frame before".
	Unchanged byte
	// Transparent rules out differences: blending could not clear a dead cell.
	Transparent bool

	whole, difference Image
}

// Patch returns the part r of cur, valid until the next call. If blended, it is
// a difference to be laid over prev, which may be nil for a first frame.
func (p *Patcher) Patch(prev, cur *Image, r image.Rectangle) (m *Image, blended bool) {
	p.whole.Crop(cur, r)
	if prev != nil && !p.Transparent {
		// The count of runs tells which is smaller almost as well as trying.
		if p.difference.Difference(prev, cur, r, p.Unchanged); p.difference.Runs() < p.whole.Runs() {
			return &p.difference, true
		}
	}
	return &p.whole, false
}
