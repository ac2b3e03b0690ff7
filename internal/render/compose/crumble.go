package compose

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/raster"
)

// A Crumble is the transition in which a picture breaks into living cells. A ragged front
// crosses it and cuts it into tiles. Those with something on them come alive, run under
// B3/S23 and dwindle, while the others shrink away. The next picture comes up behind them.
//
// The zero value is ready for one goroutine.
type Crumble struct {
	// id tells which picture the rest was worked out for, counted from 1.
	id, side, cols, rows int
	tiles                []tile
	// masks has a rounded square of each size, from nothing to a whole tile.
	masks [sizes + 1][]uint8
}

type tile struct {
	arrival float64 // the generation in which the front reaches it
	// ink is the colour of what is on it, or 0.
	ink uint32
	// lives has a bit for each generation.
	lives uint64
}

const (
	// The front crosses in so many generations, and cells last for so many behind it.
	crossing, lasting = 16, 13
	sizes             = 16
	tilesAcross       = 84 // of a square picture
)

// Paint sets dst to the overlay's pixels at a share of the way from a to b. a must be
// the same for as long as id is, and ground is about that of b. Cells have the colours of a, and then those of sparks as they age.
func (c *Crumble) Paint(dst, a, b *raster.Image, share float64, id int, ground color.NRGBA, sparks []color.NRGBA) {
	if c.id != id+1 {
		*c = Crumble{id: id + 1}
		c.cut(a)
		c.run()
	}
	le, now, bare := binary.LittleEndian, share*(crossing+lasting), raster.Pack(ground)
	dst.Reset(a.Width, a.Height, raster.TrueColor)
	for y := range a.Height {
		copy(dst.AddRow(), b.Row(y))
	}
	for i, t := range c.tiles {
		box, age := c.box(i, a), now-t.arrival
		remains := c.masks[int(sizes*min(max(1-age/2.5, 0), 1))]
		if age <= 0 {
			for y := box.Min.Y; y < box.Max.Y; y++ {
				copy(dst.Row(y)[4*box.Min.X:4*box.Max.X], a.Row(y)[4*box.Min.X:])
			}
			continue
		}
		g, part := math.Modf(now)
		live := float64(t.lives>>int(g)&1)*(1-part) + float64(t.lives>>int(g+1)&1)*part
		cell := c.masks[int(0.88*sizes*math.Sqrt(live*min(age, 1)*max(1-age*age*age/(lasting*lasting*lasting), 0)))]
		// The next picture shows as the cells thin out.
		veil := uint8(255 * min(max((9-age)/6, 0), 1))
		if veil == 0 && cell == nil {
			continue
		}
		ink := raster.Pack(sparks[min(int(age/lasting*float64(len(sparks))), len(sparks)-1)])
		if t.ink != 0 {
			ink = Mixed(t.ink, ink, uint32(Opaque*min(max(age-5, 0)/6, 1)))
		}
		for y := box.Min.Y; y < box.Max.Y; y++ {
			out, old, at := dst.Row(y)[4*box.Min.X:4*box.Max.X], a.Row(y)[4*box.Min.X:], (y-box.Min.Y)*c.side
			for x := range box.Dx() {
				pixel := over(le.Uint32(out[4*x:]), bare, veil)
				if remains != nil {
					pixel = over(pixel, le.Uint32(old[4*x:]), remains[at+x])
				}
				if cell != nil {
					pixel = over(pixel, ink, cell[at+x])
				}
				le.PutUint32(out[4*x:], pixel)
			}
		}
	}
	for pixels := dst.Pix; len(pixels) >= 4; pixels = pixels[4:] {
		if pixels[3] != 0xff {
			le.PutUint32(pixels, Premultiplied(le.Uint32(pixels)))
		}
	}
}

// over returns pixel p with some of q in its place. Neither is multiplied by its alpha.
func over(p, q uint32, cover uint8) uint32 {
	switch {
	case cover == 0:
		return p
	case p&q>>24 == 0xff:
		return Mixed(p, q, Share(cover))
	}
	return raster.Unpremultiplied(Mixed(Premultiplied(p), Premultiplied(q), Share(cover)))
}

func (c *Crumble) box(i int, m *raster.Image) image.Rectangle {
	return image.Rect(0, 0, c.side, c.side).Add(image.Pt(i%c.cols, i/c.cols).Mul(c.side)).Intersect(image.Rect(0, 0, m.Width, m.Height))
}

// cut finds the tiles of a picture, and what is on each.
func (c *Crumble) cut(m *raster.Image) {
	c.side = max(int(math.Sqrt(float64(m.Width*m.Height))/tilesAcross), 4)
	c.cols, c.rows = whole.CeilDiv(m.Width, c.side), whole.CeilDiv(m.Height, c.side)
	c.tiles = make([]tile, c.cols*c.rows)
	at := func(x, y int) uint32 { return binary.LittleEndian.Uint32(m.Row(y)[4*x:]) }
	// The ground is the middle colour.
	seen := make([]uint32, len(c.tiles))
	for i := range seen {
		seen[i] = at(i%c.cols*c.side, i/c.cols*c.side)
	}
	slices.SortFunc(seen, func(p, q uint32) int { return apart(p, 0) - apart(q, 0) })
	ground := seen[len(seen)/2]
	for row := range c.rows {
		for col := range c.cols {
			const probes, distinct = 4, 90
			t, box, most := &c.tiles[row*c.cols+col], c.box(row*c.cols+col, m), distinct
			for k := range probes * probes {
				if p := at(box.Min.X+(2*(k%probes)+1)*box.Dx()/(2*probes), box.Min.Y+(2*(k/probes)+1)*box.Dy()/(2*probes)); apart(p, ground) > most {
					t.ink, most = p|0xff<<24, apart(p, ground)
				}
			}
			// The front leans, and has bays a few tiles wide.
			x, y := float64(col)/float64(c.cols), float64(row)/float64(c.rows)
			if c.id%2 == 0 { // every other one comes from the right
				x = 1 - x
			}
			bays := math.Sin(11*y+5*x)*math.Sin(4.3*y+1) + 0.5*math.Sin(29*y-13*x)
			t.arrival = crossing * min(max(0.08+0.68*x+0.16*y+0.05*bays+0.03*whole.Noise(1, col, row), 0), 1)
		}
	}
	for size := 1; size <= sizes; size++ {
		side, shape := float64(c.side*size)/sizes, gg.NewContext(c.side, c.side)
		shape.DrawRoundedRectangle((float64(c.side)-side)/2, (float64(c.side)-side)/2, side, side, side*min(0.3, 2-2*float64(size)/sizes))
		shape.SetColor(color.White)
		shape.Fill()
		c.masks[size] = shape.AsMask().Pix
	}
}

// apart returns how much two pixels differ.
func apart(p, q uint32) (sum int) {
	for shift := 0; shift < 32; shift += 8 {
		sum += whole.Abs(int(uint8(p>>shift)) - int(uint8(q>>shift)))
	}
	return sum
}

// run finds in which generations each tile lives.
func (c *Crumble) run() {
	around := func(i int, counts func(*tile) bool) (n int) {
		for k := range 9 {
			if x, y := i%c.cols+k%3-1, i/c.cols+k/3-1; k != 4 && x >= 0 && x < c.cols && y >= 0 && y < c.rows && counts(&c.tiles[y*c.cols+x]) {
				n++
			}
		}
		return n
	}
	for g := range crossing + lasting + 1 {
		for i := range c.tiles {
			t, lives := &c.tiles[i], false
			switch first := int(t.arrival); {
			case g < first || g > first+lasting:
			case g <= first+1:
				// A solid patch would die at once, and bare ground has a few sparks to carry the front.
				chance := 0.14
				if t.ink != 0 {
					chance = 1 - 0.07*float64(around(i, func(u *tile) bool { return u.ink != 0 }))
				}
				lives = whole.Noise(2, i) < chance
			default:
				n := around(i, func(u *tile) bool { return u.lives>>(g-1)&1 != 0 })
				lives = n == 3 || n == 2 && t.lives>>(g-1)&1 != 0
			}
			if lives {
				t.lives |= 1 << g
			}
		}
	}
}
