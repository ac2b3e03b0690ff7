package age

import (
	"context"
	"math"
	"slices"
	"unsafe"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/rule"
)

// A Recall takes snapshots from a quadtree of up to Reach generations before.
//
// It runs only the patches in view, each with the surroundings that can reach
// it, and sums up their cells in blocks. That sketch then serves for every equal
// patch, in this snapshot and in later ones. So does the sketch of a larger
// patch, and the cost follows the bins and the variety, not the cells.
type Recall struct {
	rule   rule.Rule
	shades Shades
	room   int64 // the most bytes of sketches

	edition  uint64
	sketches map[subject][]spot
	spots    int64

	// These are for the snapshot in hand.
	store *quad.Store
	how   subject // without its quad
	bins  gatherer
	live  float64
	stop  func() error
	err   error

	patch  engine.Patch
	film   [Reach + 1]cells.Tile
	canvas canvas
}

// A subject is all that a sketch depends on.
type subject struct {
	quad              quad.Quad
	oldest            uint16 // the age of a cell that does not change
	back, block       uint8
	odd, seed, coarse bool
}

// A spot is a block of a patch in which something shows.
type spot struct {
	mark
	x, y uint8
}

// sketchLevels makes a patch 8 blocks wide before it is drawn from its sketch,
// which spreads the cost of finding that.
const sketchLevels = 3

// NewRecall returns a recall that keeps about so many bytes of sketches.
func NewRecall(shades Shades, r rule.Rule, room int64) *Recall {
	return &Recall{rule: r, shades: shades, room: room, patch: engine.NewPatch(r)}
}

// Bytes returns about the memory that c holds.
func (c *Recall) Bytes() int64 {
	const entryBytes = 96
	return c.spots*int64(unsafe.Sizeof(spot{})) + entryBytes*int64(len(c.sketches))
}

// A Past is what a Recall works from.
type Past struct {
	Tree       quad.Tree
	Generation int64
	// Back is the generations from there to the snapshot, at most Reach. Ages
	// are exact if that is Shades.History, or Reach in a Coarse window, or if
	// the tree is the seed.
	Back int
}

// Snapshot fills s with the generation that follows from p. The only error is that of ctx.
func (c *Recall) Snapshot(ctx context.Context, s *Snapshot, r Request, p Past) error {
	c.store, c.live, c.stop, c.err = p.Tree.Store, 0, ctx.Err, ctx.Err()
	defer func() { c.store = nil }()
	if c.edition != c.store.Edition() {
		c.edition = c.store.Edition()
		c.forget()
	}
	g := &c.bins
	g.begin(s, r, c.shades)
	c.how = subject{
		oldest: g.looks[min(p.Back, len(g.looks)-1)][1].age, back: uint8(p.Back), block: uint8(g.block), coarse: Coarse(r.Window),
		odd: p.Generation%int64(c.rule.Beat()) != 0, seed: r.Run == int64(p.Back) && p.Back < c.shades.History(),
	}
	// The root straddles 0,0, so only its parts line up with the largest blocks.
	root := p.Tree.Patch()
	for i, q := range c.store.Split(root.Quad) {
		c.draw(root.Part(i, q))
	}
	g.end()
	if s.Visible = math.MaxInt; c.live < math.MaxInt {
		s.Visible = int(c.live)
	}
	return c.err
}

func (c *Recall) forget() { c.sketches, c.spots = map[subject][]spot{}, 0 }

// draw adds a patch to the bins.
func (c *Recall) draw(p quad.Patch) {
	g := &c.bins
	if p.Quad == (quad.Quad{}) || !p.Rect().Overlaps(g.seen) {
		return
	}
	if p.Level > max(quad.TileLevel, int(g.block)+sketchLevels) {
		for i, q := range c.store.Split(p.Quad) {
			c.draw(p.Part(i, q))
		}
		return
	}
	left, top := (p.At.X-g.seen.Min.X)>>g.block, (p.At.Y-g.seen.Min.Y)>>g.block
	c.live += g.addSpots(c.sketch(p.Quad, p.Level), left, top)
}

// sketch returns the spots of a patch.
func (c *Recall) sketch(q quad.Quad, level int) []spot {
	key := c.how
	key.quad = q
	spots, known := c.sketches[key]
	if known || q == (quad.Quad{}) || c.err != nil {
		return spots
	}
	if level == quad.TileLevel {
		c.run(q)
	} else {
		var parts [4][]spot
		for i, part := range c.store.Split(q) {
			parts[i] = c.sketch(part, level-1)
		}
		half := 1 << (level - 1) >> c.how.block
		for i, part := range parts {
			for j := range part {
				c.canvas.add(int(part[j].x)+i&1*half, int(part[j].y)+i>>1*half, &part[j].mark)
			}
		}
	}
	if spots = c.canvas.lift(); c.err != nil {
		return nil
	}
	if c.Bytes() > c.room {
		c.forget()
	}
	c.sketches[key], c.spots = spots, c.spots+int64(len(spots))
	if len(c.sketches)%256 == 1 {
		c.err = c.stop()
	}
	return spots
}

// run puts on the canvas what becomes of a patch of quad.TileLevel.
func (c *Recall) run(q quad.Quad) {
	if c.patch.Begin(0); c.how.odd {
		c.patch.Begin(1)
	}
	for i, id := range q {
		for plane := range c.store.Planes() {
			c.store.ReadTile(c.patch.Plane(i, plane), id, plane)
		}
	}
	if c.shades.States != nil {
		c.runStates()
		return
	}
	// film[i] is the patch i generations before the snapshot.
	film := c.film[:c.how.back+1]
	c.middle(&film[c.how.back], 0)
	for i := int(c.how.back) - 1; i >= 0; i-- {
		c.patch.Step()
		c.middle(&film[i], 0)
	}
	for y := range cells.Side {
		c.rewindRow(film, y)
	}
	if c.how.seed && c.rule.Dying() > 0 && c.store.Planes() > 1 {
		c.addDying(film, c.store.PatchField(q))
	}
}

// middle fills t with a plane of the middle of the patch.
func (c *Recall) middle(t *cells.Tile, plane int) {
	t.SetMiddle(c.patch.Plane(0, plane), c.patch.Plane(1, plane), c.patch.Plane(2, plane), c.patch.Plane(3, plane))
}

// rewindRow goes back through the film until each cell of a row has changed.
func (c *Recall) rewindRow(film []cells.Tile, y int) {
	looks := c.bins.looks
	unchanged, since := film[0][y], 0
	for ; unchanged != 0 && since+1 < len(film); since++ {
		if born := unchanged &^ film[since+1][y]; born != 0 {
			c.paint(born, y, &looks[since][1])
			unchanged ^= born
		}
	}
	c.paint(unchanged, y, &looks[since][1])

	shown := film[0][y]
	for since := range min(len(film), len(c.shades.Dead)) - 1 {
		c.paint(film[since+1][y]&^shown, y, &looks[since][0])
		shown |= film[since+1][y]
	}
}

// addDying adds the cells that were dying in the seed, unless they have lived since.
func (c *Recall) addDying(film []cells.Tile, seed *cells.Field) {
	for p := range seed.AllDying().Cropped(quad.Middle).All() {
		at, since := p.Sub(quad.Middle.Min), len(film)-1+int(seed.State(p)-2)
		if since < len(c.bins.looks) && !slices.ContainsFunc(film, func(t cells.Tile) bool { return t.Has(at) }) {
			c.paint(1<<at.X, at.Y, &c.bins.looks[since][0])
		}
	}
}

// paint adds the same mark for some cells of a row.
func (c *Recall) paint(which uint64, y int, m *mark) {
	for ; which != 0 && m.shade != 0; which &= which - 1 {
		c.canvas.add(column(which)>>c.how.block, y>>c.how.block, m)
	}
}

// A canvas is a sketch in the making.
type canvas struct {
	used  cells.Tile
	marks [cells.Side][cells.Side]mark
}

func (c *canvas) add(x, y int, m *mark) {
	c.used[y] |= 1 << x
	c.marks[y][x].add(m)
}

// lift returns the spots, and leaves c empty.
func (c *canvas) lift() []spot {
	spots := make([]spot, 0, c.used.Len())
	for y, used := range c.used {
		for ; used != 0; used &= used - 1 {
			x := column(used)
			spots, c.marks[y][x] = append(spots, spot{c.marks[y][x], uint8(x), uint8(y)}), mark{}
		}
	}
	clear(c.used[:])
	return spots
}
