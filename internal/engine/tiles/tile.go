package tiles

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// phases is one bit of each cell of a tile, in the latest even generation and
// in the latest odd one.
type phases [2]cells.Tile

// noCells stands in for every tile that does not exist. Nothing writes to it.
var noCells phases

// The places in a 3x3 block of tiles. The one opposite d is southEast-d.
const (
	northWest = iota
	north
	northEast
	west
	centre
	east
	southWest
	south
	southEast
	places
)

func offset(place int) image.Point { return image.Pt(place%3-1, place/3-1) }

// allRows is every row of a tile, in a mask whose bit y stands for row y.
const allRows = ^uint64(0)

// A tile is 64x64 cells of a world. One that does not exist is dead in both
// phases, so a tile is made, empty, when a change reaches its border, and may
// be recycled when it is empty and asleep.
//
// The fields that scheduling writes come first, a cache line away from those
// that the workers of a step read.
type tile struct {
	due      uint64  // rows that the next step must compute, while being gathered
	asleep   uint64  // allRows, or 0 in World.awake: a mask, to save a branch
	onBoard  uint64  // rows that have a cell of the board
	outdated [2]bool // by phase: listed in the census
	dozing   bool    // listed in store.dozing
	mirrors  bool    // some of its cells have ghosts
	near     [places]*tile
	key      image.Point
	index    int // in store.all

	block block
	live  *phases
	dying []phases // the planes of cells.Field.Dying that the rule needs
	rim   *rim     // nil unless the tile touches or crosses an edge of the board

	counted [2]tally
}

func (t *tile) empty() bool {
	for k := range t.dying {
		if t.dying[k] != noCells {
			return false
		}
	}
	return *t.live == noCells
}

// A store holds the tiles of a world. Every tile's near and block point at its
// neighbours, or at void and noCells where there are none, so that a step
// needs neither the map nor a test for nil.
type store struct {
	tiles  map[image.Point]*tile
	all    []*tile
	dozing []*tile // fell asleep since the last sweep
	// Recycled tiles wait here, all dead. They may still be listed in a census.
	spare, spareRims []*tile
	void             tile
	memory           int64
}

// create adds an empty, sleeping tile at key. If memory is short, it sets
// w.err and returns nil.
func (w *World) create(key image.Point) *tile { return w.createBeside(nil, key) }

// createBeside is create for a neighbour of a tile, whose links save some searches.
func (w *World) createBeside(known *tile, key image.Point) *tile {
	onRim := !cells.Rect(key).Inset(-1).In(w.rect)
	t := w.allocate(onRim)
	if t == nil {
		return nil
	}
	t.key, t.index, t.asleep, t.onBoard = key, len(w.all), allRows, allRows
	if onRim {
		w.fit(t)
	}
	w.tiles[key] = t
	w.all = append(w.all, t)
	for place := range places {
		n, at := t, key.Add(offset(place))
		switch {
		case place == centre:
		case known != nil && at.Sub(known.key).In(image.Rect(-1, -1, 2, 2)):
			n = known.near[centre+3*(at.Y-known.key.Y)+at.X-known.key.X]
		default:
			n = w.tiles[at]
		}
		if n != nil && n != &w.void {
			t.link(place, n, n.live)
			n.link(southEast-place, t, t.live)
		} else {
			t.link(place, &w.void, &noCells)
		}
	}
	return t
}

func (t *tile) link(place int, n *tile, live *phases) {
	t.near[place], t.block[place] = n, live
}

func (s *store) spares(onRim bool) *[]*tile {
	if onRim {
		return &s.spareRims
	}
	return &s.spare
}

// doze notes that t is asleep, and so may have to be recycled.
func (s *store) doze(t *tile) {
	if !t.dozing {
		t.dozing = true
		s.dozing = append(s.dozing, t)
	}
}

// sweep recycles the tiles that are asleep and empty.
func (s *store) sweep() {
	for _, t := range s.dozing {
		t.dozing = false
		if t.asleep != 0 && t.empty() {
			s.recycle(t)
		}
	}
	s.dozing = s.dozing[:0]
}

func (s *store) recycle(t *tile) {
	for place, n := range t.near {
		n.link(southEast-place, &s.void, &noCells)
	}
	delete(s.tiles, t.key)
	last := s.all[len(s.all)-1]
	s.all[t.index], last.index = last, t.index
	s.all = s.all[:len(s.all)-1]
	spares := s.spares(t.rim != nil)
	*spares = append(*spares, t)
}
