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
