// Package enginetest holds the plain, slow versions of the simulation, against
// which tests check the fast ones.
package enginetest

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// Ages maps each live cell to its age: 1 at birth, and 1 more for each survival.
type Ages map[image.Point]int

// Seed returns the cells of s, all newborn.
func Seed(s *cells.Set) Ages {
	ages := Ages{}
	for p := range s.All() {
		ages[p] = 1
	}
	return ages
}

// Next returns the next generation of B3/S23 on the unbounded plane.
func (a Ages) Next() Ages {
	neighbours := map[image.Point]int{}
	for p := range a {
		for _, d := range []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			neighbours[p.Add(d)]++
		}
	}
	next := Ages{}
	for p, n := range neighbours {
		if n == 3 || n == 2 && a[p] > 0 {
			next[p] = a[p] + 1
		}
	}
	return next
}

// Set returns the live cells.
func (a Ages) Set() *cells.Set {
	s := new(cells.Set)
	for p := range a {
		s.Add(p)
	}
	return s
}
