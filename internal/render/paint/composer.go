package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/stencil"
	"github.com/liferender/liferender/internal/script"
)

// A Composer paints scenes, for one goroutine. It works in palette indices where the
// stages do, and keeps their repeated rows wherever no mark crosses them.
type Composer struct {
	canvas   *Canvas
	painters map[*Kit]*Painter
	pictures [][2]raster.Image // by stage: indexed, and in true colour
	stencils stencil.Cache
	placed   []placedMark
	crossed  []bool // by row
	// earlier has a row by the ID of what its first stage has there.
	earlier map[[2]int32]int

	labs []lab
	// laid has the index plus 1 that a colour makes of each other one, or 0 if that is not known.
	laid map[color.NRGBA]*[256]uint8
}

type placedMark struct {
	script.Mark
	*stencil.Stencil // nil for a box
	origin           image.Point
	bounds           image.Rectangle
}

// NewComposer returns a composer for one goroutine.
func (c *Canvas) NewComposer() *Composer {
	p := &Composer{canvas: c, painters: map[*Kit]*Painter{}, pictures: make([][2]raster.Image, len(c.stages))}
	for _, s := range c.stages {
		if p.painters[s.Kit] == nil {
			p.painters[s.Kit] = s.Kit.NewPainter()
		}
	}
	if c.marked {
		p.crossed, p.earlier, p.labs, p.laid = make([]bool, c.size.Y), map[[2]int32]int{}, labs(c.palette), map[color.NRGBA]*[256]uint8{}
	}
	return p
}

// Paint draws s into each of the two pictures that is not nil.
func (p *Composer) Paint(s Scene, indexed, trueColor *raster.Image) error {
	c, wanted := p.canvas, [2]*raster.Image{indexed, trueColor}
	for i, stage := range c.stages {
		into := wanted
		for depth := range into {
			if c.marked && into[depth] != nil {
				into[depth] = &p.pictures[i][depth]
			}
		}
		p.painters[stage.Kit].Paint(s.Frames[i], into[0], into[1])
	}
	if !c.marked {
		return nil
	}
	if err := p.place(s.Marks); err != nil {
		return err
	}
	for depth, m := range wanted {
		if m != nil {
			m.Reset(c.size.X, c.size.Y, [...]raster.Depth{raster.Indexed, raster.TrueColor}[depth])
			p.join(m, depth)
			for i := range p.placed {
				p.draw(m, &p.placed[i])
			}
		}
	}
	return nil
}

func (p *Composer) place(marks []script.Mark) (err error) {
	canvas := image.Rectangle{Max: p.canvas.size}
	p.placed = p.placed[:0]
	clear(p.crossed)
	for _, m := range marks {
		placed := placedMark{Mark: m, bounds: image.Rect(int(m.From.X), int(m.From.Y), int(m.To.X), int(m.To.Y))}
		if m.Kind != script.BoxMark {
			if placed.Stencil, placed.origin, err = p.stencils.Get(m, canvas); err != nil {
				return err
			}
			placed.bounds = placed.Mask.Rect.Add(placed.origin)
		}
		if placed.bounds = placed.bounds.Intersect(canvas); !m.Within.Empty() {
			placed.bounds = placed.bounds.Intersect(m.Within)
		}
		for y := placed.bounds.Min.Y; y < placed.bounds.Max.Y; y++ {
			p.crossed[y] = true
		}
		p.placed = append(p.placed, placed)
	}
	return nil
}

// join adds to m the rows of the stages, each on the background of its panel.
func (p *Composer) join(m *raster.Image, depth int) {
	c, n := p.canvas, int(m.Depth)
	// idAt tells apart the rows of a stage, the rest of its panel, and what is outside that.
	idAt := func(stage, y int) int32 {
		s, ids := &c.stages[stage], p.pictures[stage][depth].IDs
		switch {
		case y >= s.At.Y && y < s.At.Y+len(ids):
			return ids[y-s.At.Y]
		case y >= s.Panel.Min.Y && y < s.Panel.Max.Y:
			return -1
		}
		return -2
	}
	clear(p.earlier)
	for y := range m.Height {
		key := [2]int32{-1, -1}
		if first := slices.IndexFunc(c.stages, func(s Stage) bool { return y >= s.Panel.Min.Y && y < s.Panel.Max.Y }); first >= 0 {
			key = [2]int32{int32(first), idAt(first, y)}
		}
		like, same := p.earlier[key]
		for i := 0; same && i < len(c.stages); i++ {
			same = idAt(i, y) == idAt(i, like)
		}
		if same && !p.crossed[y] {
			m.RepeatRow(like)
			continue
		}
		if !p.crossed[y] {
			p.earlier[key] = y
		}
		row := m.AddRow()
		p.fill(row, m.Depth, c.ground)
		for i, s := range c.stages {
			id := idAt(i, y)
			if id >= -1 && s.Kit.palette[0] != c.ground {
				p.fill(row[n*s.Panel.Min.X:n*s.Panel.Max.X], m.Depth, s.Kit.palette[0])
			}
			if id < 0 {
				continue
			}
			from, to := p.pictures[i][depth].Row(y-s.At.Y), row[n*s.At.X:]
			if m.Depth == raster.TrueColor || s.Kit == c.stages[0].Kit && !c.crowded && !s.Kit.learned {
				copy(to, from) // the palette starts with this kit's
				continue
			}
			remap := c.remaps[s.Kit]
			for x, index := range from {
				to[x] = remap[index]
			}
		}
	}
}

func (p *Composer) fill(row []uint8, depth raster.Depth, c color.NRGBA) {
	if depth == raster.TrueColor {
		fill(row, pack(c, c.A))
	} else if clear(row); c != p.canvas.palette[0] {
		row[0] = p.lay(0, c)
		for n := 1; n < len(row); {
			n += copy(row[n:], row[:n])
		}
	}
}

func (p *Composer) draw(m *raster.Image, mark *placedMark) {
	for y := mark.bounds.Min.Y; y < mark.bounds.Max.Y; y++ {
		row := m.Row(y)
		if mark.Stencil == nil {
			p.drawRun(row, m.Depth, mark.bounds.Min.X, mark.bounds.Max.X, mark.Color)
			continue
		}
		from := mark.Mask.PixOffset(mark.bounds.Min.X-mark.origin.X, y-mark.origin.Y)
		for _, part := range [...]struct {
			mask *image.Alpha
			color.NRGBA
		}{{mark.Stencil.Halo, mark.Mark.Halo}, {mark.Mask, mark.Color}} {
			if part.mask == nil {
				continue
			}
			for covers, x := part.mask.Pix[from:][:mark.bounds.Dx()], 0; ; x++ {
				if x = nextShade(covers, x); x == len(covers) {
					break
				}
				c := part.NRGBA
				c.A = uint8(int(c.A) * int(covers[x]) / solid)
				p.drawRun(row, m.Depth, mark.bounds.Min.X+x, mark.bounds.Min.X+x+1, c)
			}
		}
		for x := mark.bounds.Min.X; x < mark.bounds.Max.X && mark.Emoji != nil; x++ {
			c := color.NRGBAModel.Convert(mark.Emoji.RGBAAt(x-mark.origin.X, y-mark.origin.Y)).(color.NRGBA)
			c.A = uint8(int(c.A) * int(mark.Color.A) / solid)
			p.drawRun(row, m.Depth, x, x+1, c)
		}
	}
}

// drawRun lays a colour on some pixels of a row.
func (p *Composer) drawRun(row []uint8, depth raster.Depth, from, to int, c color.NRGBA) {
	if c.A == 0 {
		return
	}
	if depth == raster.Indexed {
		under, index := row[from], p.lay(row[from], c)
		for x := from; x < to; x++ {
			if row[x] != under {
				under, index = row[x], p.lay(row[x], c)
			}
			row[x] = index
		}
		return
	}
	for pixels := row[4*from : 4*to]; len(pixels) > 0; pixels = pixels[4:] {
		result := over(color.NRGBA{pixels[0], pixels[1], pixels[2], pixels[3]}, c)
		binary.LittleEndian.PutUint32(pixels, pack(result, result.A))
	}
}

// lay returns the index nearest to a colour laid on another index.
func (p *Composer) lay(under uint8, c color.NRGBA) uint8 {
	table := p.laid[c]
	if table == nil {
		table = new([256]uint8)
		p.laid[c] = table
	}
	if table[under] == 0 {
		l := toLab(over(p.canvas.palette[under], c))
		nearest, _ := l.nearest(p.labs)
		table[under] = uint8(nearest) + 1
	}
	return table[under] - 1
}
