package sound

import (
	"context"

	"github.com/liferender/liferender/internal/codec/wav"
	"github.com/liferender/liferender/internal/script"
)

// addFilm plays each shot for as long, and as strongly, as it shows. Only one is in memory at a time.
func (sc *Score) addFilm(ctx context.Context, film *script.Film) error {
	for i, shot := range film.Shots {
		end := shot.Start + shot.Ticks
		if i+1 < len(film.Shots) && film.Shots[i+1].Transition.Kind == script.Fade {
			end += film.Shots[i+1].Transition.Ticks
		}
		s, err := shot.Write(ctx)
		if err != nil {
			return err
		}
		if err := sc.add(ctx, s, shot.Start, min(end, sc.script.Ticks()), func(tick int) float64 {
			switch p := film.At(tick); {
			case p.To.Shot == i:
				return p.Share
			case p.Kind == script.Fade:
				return 1 - p.Share
			}
			return 0
		}); err != nil {
			return err
		}
		switch t := shot.Transition; {
		case t.Kind != script.Crumble:
		case i > 0:
			sc.crumble(i-1, shot.Start, t.Ticks)
		case film.Closes:
			sc.crumble(len(film.Shots)-1, sc.script.Ticks()-t.Ticks, t.Ticks)
		}
	}
	return nil
}

// crumble plays the picture of a shot that breaks into cells: a falling run, which crosses with their front.
func (sc *Score) crumble(shot, start, ticks int) {
	const gap = wav.Rate / 10
	from := sc.script.Rate.Elapsed(start, wav.Rate)
	count := (sc.script.Rate.Elapsed(start+ticks, wav.Rate) - from) * 2 / 3 / gap
	for i := range count {
		share := float64(i) / float64(count)
		across := share
		if shot%2 == 1 { // every other front comes from the right
			across = 1 - share
		}
		sc.strike(from+i*gap, bands-1-int(share*(bands-3))-i%2*2, across, 0.45*(1-share/2))
	}
}
