package card

import "image"

// The flight of a wave to the edge of the message, in periods of a glider.
const shortestFuse, longestFuse = 5, 13

// By how many cells a craft may miss the dot that it is aimed at.
const gliderScatter, shipScatter = 3, 6

// near returns one of some crafts, about to hit a dot.
func (a *igniter) near(target image.Point, crafts []craft, scatter int) craft {
	miss := image.Pt(a.random.IntN(2*scatter+1)-scatter, a.random.IntN(2*scatter+1)-scatter)
	return crafts[a.random.IntN(len(crafts))].centred(target.Mul(ignitePitch).Add(miss))
}

// outside returns the flight that c needs to start clear of the message by room cells.
func (a *igniter) outside(c craft, room int) (periods int) {
	return c.periodsIn(a.message.Inset(-room)) + shortestFuse + a.random.IntN(longestFuse-shortestFuse)
}

// fromEdge aims a glider at a dot from just outside the message.
func (a *igniter) fromEdge(target image.Point) craft {
	g := a.near(target, a.gliders, gliderScatter)
	return g.back(a.outside(g, gliderScatter))
}

// fromWithin aims a glider at a dot from a gap close by, if there is one.
func (a *igniter) fromWithin(blocks *obstacles, target image.Point) craft {
	g := a.near(target, a.gliders, gliderScatter)
	flight := a.outside(g, gliderScatter)
	for shorter := a.random.IntN(32); shorter < flight; shorter++ {
		if blocks.count(g.back(shorter).space().Inset(-1)) == 0 {
			return g.back(shorter)
		}
	}
	return g.back(flight)
}

// throughAsh aims a spaceship at a dot. Of a few lanes it takes the one that is
// clear for longest; the best of very many would be the same every time.
func (a *igniter) throughAsh(ash *obstacles, target image.Point) craft {
	const mostLanes = 24
	var best craft
	least := forever
	for range 1 + a.random.IntN(mostLanes) {
		c := a.near(target, a.ships, shipScatter)
		c = c.back(a.outside(c, shipScatter+2))
		hit := c
		for range waveFlight / gliderPeriod {
			if hit = hit.back(-1); ash.count(hit.space()) > 0 {
				break
			}
		}
		if short := distance(hit.middle(), target.Mul(ignitePitch)); short < least {
			best, least = c, short
		}
	}
	return best
}
