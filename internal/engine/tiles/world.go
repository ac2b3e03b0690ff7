// Package tiles runs a rule on a board, at a cost that follows the cells that
// change and never the distance between them.
//
// A world is a sparse set of 64x64 tiles, a bit to a cell. Each tile keeps two
// phases, its latest even generation and its latest odd one, and a step writes
// the new generation over the one from two steps before. Only the rows around
// those that came out different are due in the next step: everywhere else the
// result is already in place. So empty space, still lifes and period-2
// oscillators cost nothing, and a tile with no row due sleeps.
package tiles

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/rule"
)

// Config says how a world runs.
type Config struct {
	Rule  rule.Rule
	Board rule.Board
	// Generation numbers the starting cells. Its parity matters to B0 rules.
	Generation int64
	// Workers is the most goroutines that a step uses; 0 is one for each core.
	// It changes no result.
	Workers int
	// Budget bounds the [World.Memory] of a world and all its clones.
	Budget *memory.Budget
}

// A World is the cells of one generation, and the means to reach the next.
// It needs no closing. Only one goroutine may use it at a time, even to read,
// since reading fills caches.
type World struct {
	config     Config
	program    *program
	generation int64
	work       int64

	rect    image.Rectangle // of the board
	corners []rule.Corner
	// cornersLive is, by phase, what the ghost of each corner now has.
	cornersLive [2][4]bool

	store
	census  [2]census // by phase
	crew    crew
	account *memory.Account

	awake []job // the next step
	// seeded holds until the first step. Any later generation is the successor
	// of the other phase, but a seed is not, and must be overwritten in full.
	seeded bool
	// err is set once a tile that the next step needs could not be had.
	err error
}

// New returns a world with a copy of start. Cells off the board are dropped,
// as are those in a state that the rule lacks. The only error is a [*memory.Error].
func New(start *cells.Field, c Config) (*World, error) {
	w := newWorld(c, compiled(c.Rule))
	w.seeded, w.account = true, c.Budget.Open()
	// Reading order keeps neighbours close in memory and in the order of stepping.
	for _, key := range start.Keys() {
		if w.err == nil && cells.Rect(key).Overlaps(w.rect) {
			w.seed(key, start)
		}
	}
	w.schedule()
	if w.err != nil {
		return nil, c.Budget.Exceeded(c.Generation)
	}
	return w, nil
}

func newWorld(c Config, p *program) *World {
	w := &World{config: c, program: p, generation: c.Generation, rect: c.Board.Rect(), corners: c.Board.Corners()}
	w.tiles = make(map[image.Point]*tile)
	w.void.asleep = allRows
	return w
}

// seed fills the tile at key from start, as if a step had just done so.
func (w *World) seed(key image.Point, start *cells.Field) {
	t := w.create(key)
	if t == nil {
		return
	}
	var c change
	if live := start.Live.Tile(key); live != nil {
		inside := t.inside()
		for y, row := range live {
			c.write(&t.live[w.phase()], y, row&inside[y])
		}
	}
	if len(t.dying) > 0 {
		c.rows |= w.program.seedDying(t, w.phase(), start)
	}
	w.enlist(t)
	w.awake[len(w.awake)-1].change = c
}

// Generation returns Config.Generation plus the steps taken.
func (w *World) Generation() int64 { return w.generation }

// Work returns the effort spent so far. A unit is about one step of one tile
// under B3/S23, and a generation costs at least 1. The figure is the same on
// every machine and for any number of workers.
func (w *World) Work() int64 { return w.work }

// Rate returns the work of the next step, which is 0 once every tile sleeps.
func (w *World) Rate() int64 { return int64(len(w.awake)) * w.program.weight * Drag(len(w.all)) }

// Drag returns how many times as long a look at a tile takes in a world of so
// many, as they outgrow a processor's caches.
func Drag(tiles int) int64 { return int64(1 + min(tiles/4096, 2)) }

// Len returns the number of tiles, the empty ones beside some activity included.
func (w *World) Len() int { return len(w.all) }

// phase returns which of a tile's two buffers holds the current generation.
func (w *World) phase() int { return int(w.generation & 1) }

// Clone returns a world that shares only its budget with w, and runs on as w
// would. If it overdraws the budget it can be read, but cannot move on.
func (w *World) Clone() *World {
	config := w.config
	config.Generation = w.generation
	c := newWorld(config, w.program)
	c.work, c.seeded, c.cornersLive = w.work, w.seeded, w.cornersLive
	for _, t := range w.all {
		twin := c.create(t.key) // never nil, as c has no account yet
		*twin.live = *t.live
		copy(twin.dying, t.dying)
		if t.rim != nil {
			twin.rim.mirrored = t.rim.mirrored
		}
		if t.dozing {
			c.doze(twin)
		}
		c.outdate(twin, 0)
		c.outdate(twin, 1)
	}
	for _, j := range w.awake {
		c.enlist(c.tiles[j.tile.key])
		c.awake[len(c.awake)-1].rows = j.rows
	}
	if c.err, c.account = w.err, config.Budget.Open(); !c.account.Hold(c.Memory()) {
		c.err = config.Budget.Exceeded(c.generation + 1)
	}
	return c
}
