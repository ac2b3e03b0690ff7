package script

// A Tune is what the music of a scene cannot tell from its layers.
type Tune struct {
	// Greets is true for a card, whose greeting is finished unless it has Lamps to light.
	Greets bool
	Scale  Scale
}

// A Scale is five tones to the octave.
type Scale int

// The scales.
const (
	Major Scale = iota
	Hamsadhvani
	Hirajoshi
)
