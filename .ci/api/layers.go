package api

import (
	"image"
	"image/color"
	"io"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

// This file is for the release that brought layers, films and sound.

// What lies behind and over the cells.
func _(r io.Reader, m image.Image, font *seeds.Font, place frames.Place) {
	gives[image.Image](seeds.ReadImage(r))
	is(frames.Options{
		Gradient: []color.Color{tint}, Background: m, Logo: m, Ink: tint, Font: font,
		Titles:  []frames.Title{{Text: text, At: place, From: length, To: length}},
		Endless: yes, Graph: yes, Keys: []frames.Key{{Fit: yes}},
	})
	is(frames.PlaceBottom, frames.PlaceTop, frames.PlaceMiddle, frames.PlaceLeft, frames.PlaceRight, place)
	is(frames.TargetLinkedIn, frames.TargetInstagram, frames.TargetTikTok, frames.TargetWhatsApp)
}

// Cards.
func _(m image.Image, cards []frames.Card) {
	is(frames.Card{Note: text, Photo: m, RandomSeed: uint64(n), Set: frames.NewCardSet(cards)})
	is(frames.StyleFireworks, frames.StyleWreath, frames.StyleSnow, frames.StyleInlay, frames.StylePhoto)
	is(frames.LightType)
}

// Films and sound.
func _(o frames.Options, card *frames.Card, panels []frames.Panel, kind frames.TransitionKind) {
	shot := frames.Shot{Seed: seed, Panels: panels, Card: card, Options: o, Transition: frames.Transition{Kind: kind, Duration: length}}
	gives[*frames.Clip](frames.PlanFilm(ctx, []frames.Shot{shot}, o))
	is(frames.TransitionFade, frames.TransitionCut, frames.TransitionLife, kind)
	is(o.Sound, frames.LifeSound(), frames.SoundFile(text))
	is(frames.WAV, frames.JPEG)
	for view := range clip.Views() {
		is[frames.View](view)
	}
}
