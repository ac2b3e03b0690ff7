package card

import (
	"context"
	"errors"
	"image"

	"github.com/liferender/liferender/internal/cells"
)

const (
	spaceship = ".O..O/O..../O...O/OOOO." // lightweight, heading left
	// BannerPeriod is that of its spaceships.
	BannerPeriod = 4
	// bannerPitch is the least at which a spaceship can follow another.
	bannerPitch = 7
)

// Banner returns a spaceship for each dot, all flying left in formation.
func Banner(ctx context.Context, dots *cells.Set) (*Card, error) {
	list, err := listed(dots)
	if err != nil {
		return nil, err
	}
	c := &Card{Seed: stamp(list, spaceship, bannerPitch), Pitch: bannerPitch, Length: BannerPeriod, Shift: image.Pt(-2, 0)}
	world, err := newWorld(c.Seed)
	if err != nil {
		return nil, err
	}
	for range c.Length {
		c.Message = c.Message.Union(world.Bounds())
		if err := world.Advance(ctx, 1); err != nil {
			return nil, err
		}
	}
	if !world.Field().Live.Equal(c.Seed.Moved(c.Shift)) {
		return nil, errors.New("the spaceships of the banner collide; try another style")
	}
	return c, nil
}
