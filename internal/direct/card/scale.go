package card

import "github.com/liferender/liferender/internal/script"

// scale returns that of the music of a card for o.
func (o Occasion) scale() script.Scale {
	return map[Occasion]script.Scale{Diwali: script.Hamsadhvani, Halloween: script.Hirajoshi}[o]
}
