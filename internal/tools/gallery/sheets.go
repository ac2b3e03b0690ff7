package main

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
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

// drawSheet saves a picture with a tile for each of some items.
func drawSheet[T any](path string, columns int, tile image.Point, items []T, drawTile func(draw.Image, image.Rectangle, T) error) error {
	const gutter = 8
	pitch := tile.Add(image.Pt(gutter, gutter))
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*pitch.X-gutter, (len(items)+columns-1)/columns*pitch.Y-gutter))
	for i, item := range items {
		if err := drawTile(sheet, image.Rectangle{Max: tile}.Add(image.Pt(i%columns*pitch.X, i/columns*pitch.Y)), item); err != nil {
			return err
		}
	}
	return gg.SavePNG(path, sheet)
}

// drawStill draws a clip of one frame.
func drawStill(sheet draw.Image, r image.Rectangle, clip *frames.Clip) error {
	for frame, err := range clip.Images(context.Background()) {
		if err != nil {
			return err
		}
		draw.Draw(sheet, r, frame, image.Point{}, draw.Src)
	}
	return nil
}

// drawCards saves a sheet of the first frame of each card. Its height is a share of its width.
func drawCards(path string, columns int, height float64, cards []frames.Card) error {
	tile := image.Pt(1400/columns, int(height*1400)/columns)
	return drawSheet(path, columns, tile, cards, func(sheet draw.Image, r image.Rectangle, c frames.Card) error {
		clip, err := c.Plan(context.Background(), frames.Options{Size: tile, Formats: []frames.Format{frames.PNG}})
		if err != nil {
			return err
		}
		return drawStill(sheet, r, clip)
	})
}

const stripHeight = 36

var board = image.Pt(38, 20) // of cells of 8 pixels

func drawPalettes(path string) error {
	return drawSheet(path, 3, board.Mul(8).Add(image.Pt(0, stripHeight)), palette.Names(), drawPalette)
}

// drawPalette fills r with a frame in the palette, its name and its gradient.
func drawPalette(sheet draw.Image, r image.Rectangle, name string) error {
	p, errPalette := palette.Parse(name)
	soup, errSoup := seeds.Soup(board, seeds.SoupOptions{RandomSeed: 11})
	seed, errSeed := soup.In(seeds.World{Board: board, Wrap: true})
	clip, errClip := frames.Plan(context.Background(), seed, frames.Options{Palette: p, Start: 90, Frames: 1, Cell: 8})
	label, _, errLabel := font.ColorLabel(name, nil, 16)
	if err := cmp.Or(errPalette, errSoup, errSeed, errClip, errLabel); err != nil {
		return err
	}
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(sheet, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(r, p.Background())
	strip := image.Rect(r.Min.X+10, r.Max.Y-stripHeight+8, r.Max.X-10, r.Max.Y-8)
	draw.DrawMask(sheet, strip.Inset(-1), image.NewUniform(p.At(0)), image.Point{}, label, image.Point{}, draw.Over)
	for x, left := strip.Min.X+120, strip.Min.X+120; x < strip.Max.X; x++ {
		fill(image.Rect(x, strip.Min.Y+5, x+1, strip.Max.Y-3), p.At(float64(x-left)/float64(strip.Max.X-1-left)))
	}
	return drawStill(sheet, r, clip)
}
