package build

import (
	"context"
	"errors"
	"image"
)

const (
	spaceship = ".O..O/O..../O...O/OOOO." // lightweight, heading left
	// BannerPeriod is that of its spaceships.
	BannerPeriod = 4
	// BannerPitch is the least at which a spaceship can follow another.
	BannerPitch = 7
)

// BannerShift is how far a banner moves in a period.
var BannerShift = image.Pt(-2, 0)

// Banner returns a spaceship for each dot, all flying left in formation.
func Banner(ctx context.Context, dots []Dot) (*Construction, error) {
	c := standing(dots, spaceship)
	end, err := evolve(ctx, c.Seed, BannerPeriod)
	if err == nil && !end.Equal(c.Seed.Moved(BannerShift)) {
		err = errors.New("the spaceships of the banner collide; try another style")
	}
	return c, err
}
