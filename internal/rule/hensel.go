package rule

import "sync"

// hensel lists the classes of up to four neighbours in Alan Hensel's notation.
// Each example stands for its rotations and reflections too. Five to seven
// neighbours take the letter of the arrangement that their dead cells form.
var hensel = [5]struct {
	letters  string
	examples []Arrangement
}{
	1: {"ce", []Arrangement{NE, N}},
	2: {"aceikn", []Arrangement{N | NE, NE | SE, N | E, N | S, N | SE, NE | SW}},
	3: {"aceijknqry", []Arrangement{
		N | NE | E, NE | SE | SW, N | E | S, NE | E | SE, N | E | SE,
		N | E | SW, N | NE | SE, N | NE | SW, N | NE | S, N | SE | SW,
	}},
	4: {"aceijknqrtwyz", []Arrangement{
		N | NE | E | SE, NE | SE | SW | NW, N | E | S | W, N | NE | SE | S, N | E | S | SW,
		N | E | SE | SW, NE | E | SE | SW, N | NE | E | SW, N | NE | E | S, N | SE | S | SW,
		NE | E | S | SW, N | NE | SE | SW, N | NE | S | SW,
	}},
}

func henselLetters(count int) string { return hensel[min(count, 8-count)].letters }

// henselClasses gives each arrangement of neighbours the index of its letter.
var henselClasses = sync.OnceValue(func() *[Arrangements]uint8 {
	var classes [Arrangements]uint8
	for count, row := range hensel {
		for i, a := range row.examples {
			for range 4 {
				a = a.turned()
				for _, b := range []Arrangement{a, a.mirrored()} {
					classes[b] = uint8(i)
					if count < 4 {
						classes[Moore&^b] = uint8(i)
					}
				}
			}
		}
	}
	return &classes
})

// turned returns a after a quarter turn.
func (a Arrangement) turned() Arrangement { return a.gather(SW, W, NW, S, Centre, N, SE, E, NE) }

// mirrored returns a with left and right swapped.
func (a Arrangement) mirrored() Arrangement { return a.gather(NE, N, NW, E, Centre, W, SE, S, SW) }

// gather packs the given cells of a into bits, the first cell highest.
func (a Arrangement) gather(order ...Arrangement) Arrangement {
	var packed Arrangement
	for _, cell := range order {
		packed <<= 1
		if a&cell != 0 {
			packed |= 1
		}
	}
	return packed
}

// hexagonLetters returns the letters of Paul Callahan's notation for so many of six
// neighbours. As in chemistry they stand for ortho, meta and para.
func hexagonLetters(count int) string {
	if count < 2 || count > 4 {
		return ""
	}
	return "omp"
}

// hexagonClass returns the index of the letter of a. Two neighbours are side by side,
// one apart or opposite, and four leave such a pair dead. Three are in a row, or
// alternate (p), or neither (m).
func hexagonClass(a Arrangement) uint8 {
	const ortho, meta, para = 0, 1, 2
	ring := a.gather(N, E, SE, S, W, NW)
	if ring.Count() == 4 {
		ring ^= 0b111111
	}
	pairs := func(apart int) int { return (ring & (ring<<apart | ring>>(6-apart))).Count() }
	switch n := ring.Count(); {
	case n != 2 && n != 3, pairs(1) == n-1:
		return ortho
	case n == 2 && pairs(3) > 0, n == 3 && pairs(1) == 0:
		return para
	}
	return meta
}
