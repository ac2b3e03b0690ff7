package build

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// longestFuse is the most periods by which crafts that strike together differ.
const longestFuse = 10

// By how many cells a craft may miss the dot that it is aimed at.
const gliderScatter, shipScatter = 3, 6

// near returns one of some crafts, about to hit a dot.
func (a *igniter) near(target image.Point, crafts []craft, scatter int) craft {
	miss := image.Pt(a.random.IntN(2*scatter+1)-scatter, a.random.IntN(2*scatter+1)-scatter)
	return crafts[a.random.IntN(len(crafts))].centred(target.Add(miss))
}

// outside returns a flight that lets c start clear of r.
func (a *igniter) outside(c craft, r image.Rectangle) (periods int) {
	return c.periodsIn(r) + 1 + a.random.IntN(longestFuse)
}

// fromEdge aims a glider at a dot from just outside the view.
func (a *igniter) fromEdge(target image.Point) craft {
	g := a.near(target, a.gliders, gliderScatter)
	return g.back(a.outside(g, a.view.Union(a.box.Inset(-2*gliderScatter))))
}

// fromWithin aims a glider at a dot from a gap close by, if there is one.
func (a *igniter) fromWithin(target image.Point) craft {
	g := a.near(target, a.gliders, gliderScatter)
	flight := a.outside(g, a.view.Union(a.box.Inset(-2*gliderScatter)))
	for shorter := a.random.IntN(32); shorter < flight; shorter++ {
		if isClear(a.blocks, g.back(shorter).space().Inset(-1)) {
			return g.back(shorter)
		}
	}
	return g.back(flight)
}

// throughAsh aims a spaceship at a dot. Of a few lanes it takes the one that is
// clear for longest; the best of very many would be the same every time.
func (a *igniter) throughAsh(ash *cells.Set, target image.Point) craft {
	const mostLanes = 24
	var best craft
	least := forever
	for range 1 + a.random.IntN(mostLanes) {
		c := a.near(target, a.ships, shipScatter)
		c = c.back(a.outside(c, a.box.Inset(-3*shipScatter)))
		hit := c
		for range waveLength / gliderPeriod {
			if hit = hit.back(-1); !isClear(ash, hit.space()) {
				break
			}
		}
		if short := distance(hit.middle(), target); short < least {
			best, least = c, short
		}
	}
	return best
}

// isClear reports whether no cell of a small rectangle lives.
func isClear(live *cells.Set, r image.Rectangle) bool {
	for p := range cells.Points(r) {
		if live.Has(p) {
			return false
		}
	}
	return true
}
