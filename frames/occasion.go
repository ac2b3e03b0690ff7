package frames

import (
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/direct/card"
)

// An Occasion gives a card a palette, lettering and ornaments. The zero value is none.
type Occasion int

// The occasions.
const (
	OccasionNewYear Occasion = iota + 1
	OccasionChristmas
	OccasionBirthday
	OccasionWedding
	OccasionThanks
	OccasionValentine
	OccasionEid
	OccasionDiwali
	OccasionLunarNewYear
	OccasionHalloween
)

// Occasions returns every occasion.
func Occasions() (all []Occasion) {
	for i := range card.Occasions {
		all = append(all, Occasion(i+1))
	}
	return all
}

func occasionNames() words.List[Occasion] {
	names := words.List[Occasion]{""}
	for _, o := range card.Occasions {
		names = append(names, o.Name)
	}
	return names
}

// ParseOccasion returns the occasion with the given name, in any case.
func ParseOccasion(name string) (Occasion, error) { return occasionNames().Parse(name) }

// String returns the occasion's name, such as "new-year", or "" for none.
func (o Occasion) String() string { return occasionNames().String(o) }

// Description says in a line what a card for the occasion looks like.
func (o Occasion) Description() string {
	if design := o.design(); design != nil {
		return design.Description
	}
	return ""
}

func (o Occasion) design() *card.Occasion {
	if o < 1 || int(o) > len(card.Occasions) {
		return nil
	}
	return &card.Occasions[o-1]
}
