package settings

import (
	"errors"
	"strings"

	"github.com/liferender/liferender/frames"
)

const lifeSound = "life"

func soundRow() Setting {
	return Setting{
		Name: "sound", Arg: "life|FILE", Kind: Input, Confined: true, isWord: isLife, For: films,
		Choices: func() []string { return []string{lifeSound} },
		Help:    "music that the cells play, or a track of your own, for mp4, webm, mov and wav",
		set:     to(func(r *Request) *frames.Sound { return &r.Options.Sound }, sound),
	}
}

func isLife(value string) bool { return strings.EqualFold(value, lifeSound) }

func sound(value string) (frames.Sound, error) {
	switch {
	case isLife(value):
		return frames.LifeSound(), nil
	case value == "" || value == "-" || strings.Contains(value, "://"):
		return frames.Sound{}, errors.New("must be life, or the name of a file on this machine")
	}
	return frames.SoundFile(value), nil
}
