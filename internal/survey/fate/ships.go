package fate

import (
	"context"
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// Spaceships that arise by themselves are far smaller and quicker than this.
const (
	largestShip = 160 // cells, at a range of 1
	longestShip = 32  // period; Larger than Life has three times as long
	// Beyond this range, what is lone is not worth the search.
	farthestShips = 10
)

// largestShip returns the most cells that a spaceship is taken to have.
func (o *Observer) largestShip() int { return max(largestShip, 4*o.rule.Range()*o.rule.Range()) }

// An orbit is how a shape moves on its own. The first phase starts at 0,0.
type orbit struct {
	Cycle
	phases   []*cells.Field
	envelope image.Rectangle // of all the phases, and the first again
}

// A ship is an orbit at a place.
type ship struct {
	*orbit
	at image.Point
}

// Core returns known, widened to hold every cell of w that is not part of a
// lone spaceship. Cells inside known cost nothing.
func (o *Observer) Core(w engine.World, known image.Rectangle) image.Rectangle {
	if w.Bounds().In(known) {
		return known
	}
	if t, ok := engine.TreeOf(w); ok {
		return known.Union(o.findersFor(w).core.Find(t))
	}
	field := w.Field()
	core, _ := o.split(field, &field.Live, w.Generation(), known)
	return core
}

// actionLag hides blinkers and pulsars, which are scenery.
const actionLag = 6

// Action returns the bounds of the live cells that are dead a few generations
// later, lone spaceships apart.
func (o *Observer) Action(ctx context.Context, w engine.World) (image.Rectangle, error) {
	if t, ok := engine.TreeOf(w); ok {
		return o.findersFor(w).action.Find(t), nil
	}
	next, err := engine.Later(ctx, w, actionLag)
	if err != nil {
		return image.Rectangle{}, err
	}
	field := w.Field()
	action, _ := o.split(field, gone(field, next.Field()), w.Generation(), image.Rectangle{})
	return action, nil
}

// gone returns the live cells of a field that are not live in the other.
func gone(field, other *cells.Field) *cells.Set {
	var gone cells.Set
	for key, tile := range field.Live.Tiles() {
		changed := *tile
		if kept := other.Live.Tile(key); kept != nil {
			for y := range changed {
				changed[y] &^= kept[y]
			}
		}
		gone.AddTile(key, &changed)
	}
	return &gone
}

// split widens core to hold each of the candidates that is not part of a lone
// spaceship. It also returns the spaceships that it met, which include all
// that lie outside the result.
func (o *Observer) split(field *cells.Field, candidates *cells.Set, generation int64, core image.Rectangle) (image.Rectangle, []ship) {
	if o.rule.Family() == rule.Wide && (o.rule.Range() > farthestShips || o.rule.Next(0)) {
		return core.Union(candidates.Bounds()), nil
	}
	occupied := &field.Live
	if o.rule.States() > 2 {
		occupied = field.Occupied()
	}
	var ships []ship
	var flying cells.Set
	for _, key := range shuffledKeys(candidates) {
		if cells.Rect(key).In(core) {
			continue
		}
		for y, word := range candidates.Tile(key) {
			for ; word != 0; word &= word - 1 {
				p := cells.Origin(key).Add(image.Pt(bits.TrailingZeros64(word), y))
				if p.In(core) || flying.Has(p) {
					continue
				}
				members := o.cluster(occupied, p)
				s := o.launch(field, members, generation)
				if s.orbit == nil {
					core = grown(core, members, candidates)
					continue
				}
				ships = append(ships, s)
				for _, member := range members {
					flying.Add(member)
				}
			}
		}
	}
	return core, ships
}

// shuffledKeys returns the keys of a set's tiles. Their order decides which ships
// split meets, so it is the same in every run; and it is as good as random, which
// widens a core to nearly its full size after a few.
func shuffledKeys(s *cells.Set) []image.Point {
	keys := s.Keys()
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	return keys
}

func cellRect(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

// grown widens r to hold those of the members that are in the set.
func grown(r image.Rectangle, members []image.Point, set *cells.Set) image.Rectangle {
	for _, p := range members {
		if set.Has(p) {
			r = r.Union(cellRect(p))
		}
	}
	return r
}

// cluster returns the cells linked to start by steps short enough for two
// cells to share a neighbour. It gives up past the size of a spaceship.
func (o *Observer) cluster(occupied *cells.Set, start image.Point) []image.Point {
	members := []image.Point{start}
	for i := 0; i < len(members) && len(members) <= o.largestShip(); i++ {
		reach := cellRect(members[i]).Inset(-2 * o.rule.Range())
		for key := range cells.Points(cells.Keys(reach)) {
			tile := occupied.Tile(key)
			if tile == nil {
				continue
			}
			part := reach.Intersect(cells.Rect(key)).Sub(cells.Origin(key))
			for y := part.Min.Y; y < part.Max.Y; y++ {
				for word := tile[y] & cells.Columns(part.Min.X, part.Max.X); word != 0; word &= word - 1 {
					if p := cells.Origin(key).Add(image.Pt(bits.TrailingZeros64(word), y)); !slices.Contains(members, p) {
						members = append(members, p)
					}
				}
			}
		}
	}
	return members
}

// launch returns the cluster as a ship, whose orbit is nil if it is none.
func (o *Observer) launch(field *cells.Field, members []image.Point, generation int64) ship {
	if len(members) > o.largestShip() {
		return ship{}
	}
	slices.SortFunc(members, cells.Compare)
	at := grown(image.Rectangle{}, members, &field.Live).Min
	generation %= int64(o.rule.Beat())
	name := []byte{byte(generation)}
	for _, p := range members {
		d := p.Sub(at)
		name = append(name, byte(d.X), byte(d.X>>8), byte(d.Y), byte(d.Y>>8), field.State(p))
	}
	path, known := o.motions[string(name)]
	if !known {
		var shape cells.Field
		for _, p := range members {
			shape.AddRun(p.Sub(at), 1, field.State(p))
		}
		path = o.trace(shape.Counting(o.rule.Living()), generation)
		o.motions[string(name)] = path
	}
	return ship{path, at}
}

// trace runs a shape alone on the plane, and returns nil unless it travels.
func (o *Observer) trace(shape *cells.Field, generation int64) *orbit {
	ctx := context.Background()
	start, _ := engine.New(&pattern.Pattern{Cells: shape, Rule: o.rule, Generation: generation}, alone)
	plane, first, w := Observer{rule: o.rule}, newMark(start), start.Clone()
	for range longestShip * min(o.rule.Range(), 3) {
		_ = w.Advance(ctx, 1)
		cycle, ok := plane.repeats(first, w, w.Population())
		if !ok {
			continue
		}
		if cycle.Shift == (image.Point{}) {
			return nil
		}
		path := &orbit{Cycle: cycle, envelope: shape.Bounds().Add(cycle.Shift)}
		for range cycle.Period {
			phase := start.Field()
			path.phases, path.envelope = append(path.phases, phase), path.envelope.Union(phase.Bounds())
			_ = start.Advance(ctx, 1)
		}
		return path
	}
	return nil
}
