package main

import (
	"context"
	"image"
	"image/draw"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/frames"
)

func occasions() []frames.Card {
	return []frames.Card{
		{Text: "Happy New Year 2027", Occasion: frames.OccasionNewYear},
		{Text: "Merry Christmas", Occasion: frames.OccasionChristmas},
		{Text: "Happy 40th", Occasion: frames.OccasionBirthday},
		{Text: "Just married", Occasion: frames.OccasionWedding},
		{Text: "Thank you", Occasion: frames.OccasionThanks},
		{Text: "Be mine", Occasion: frames.OccasionValentine},
		{Text: "Eid Mubarak", Occasion: frames.OccasionEid},
		{Text: "Happy Diwali", Occasion: frames.OccasionDiwali},
		{Text: "Happy Lunar New Year", Occasion: frames.OccasionLunarNewYear},
		{Text: "Boo!", Occasion: frames.OccasionHalloween},
	}
}

// scripts need fonts-noto-core and fonts-noto-cjk.
func scripts() []frames.Card {
	return []frames.Card{
		{Text: "عيد مبارك", Occasion: frames.OccasionEid},
		{Text: "שנה טובה"},
		{Text: "शुभ दीपावली", Occasion: frames.OccasionDiwali},
		{Text: "শুভ নববর্ষ"},
		{Text: "பொங்கல் வாழ்த்துக்கள்"},
		{Text: "สุขสันต์วันเกิด", Occasion: frames.OccasionBirthday},
		{Text: "新年快乐", Occasion: frames.OccasionLunarNewYear},
		{Text: "あけましておめでとう"},
	}
}

func lights() []frames.Card {
	return []frames.Card{
		{Text: "Hello"}, {Text: "Hello", Light: frames.LightTube}, {Text: "Hello", Light: frames.LightLamp}, {Text: "Hello", Light: frames.LightNone},
	}
}

// drawCards saves a sheet of the first frame of each card. Its height is a share of its width.
func drawCards(path string, columns int, height float64, cards []frames.Card) error {
	tile := image.Pt(1400/columns, int(height*1400)/columns)
	pitch := tile.Add(image.Pt(gutter, gutter))
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*pitch.X-gutter, (len(cards)+columns-1)/columns*pitch.Y-gutter))
	for i, c := range cards {
		clip, err := c.Plan(context.Background(), frames.Options{Size: tile, Formats: []frames.Format{frames.PNG}})
		if err != nil {
			return err
		}
		at := image.Pt(i%columns*pitch.X, i/columns*pitch.Y)
		for first, err := range clip.Images(context.Background()) {
			if err != nil {
				return err
			}
			draw.Draw(sheet, image.Rectangle{Max: tile}.Add(at), first, image.Point{}, draw.Src)
			break
		}
	}
	return gg.SavePNG(path, sheet)
}
