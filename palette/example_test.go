package palette_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/liferender/liferender/palette"
)

func Example() {
	var p palette.Palette // the default
	for _, age := range []int{1, 32, 1000} {
		c := p.At(palette.Log.Position(age, 32))
		fmt.Printf("age %d is #%02x%02x%02x\n", age, c.R, c.G, c.B)
	}
	// Output:
	// age 1 is #fff0b3
	// age 32 is #45b1ff
	// age 1000 is #45b1ff
}

func ExampleParse() {
	for _, s := range []string{"ember", "white, rgb(255, 128, 0), #c03", "embers"} {
		p, err := palette.Parse(s)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(p.At(0), "to", p.At(1))
	}
	// Output:
	// {255 243 184 255} to {239 59 59 255}
	// {255 255 255 255} to {204 0 51 255}
	// unknown palette "embers"; did you mean "ember"?
}

func ExampleNew() {
	p, err := palette.New(color.RGBA{0, 90, 200, 255}, color.Black)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("dark cells get the background", p.Background())
	// Output: dark cells get the background {255 255 255 255}
}

func ExamplePalette_WithBackground() {
	navy, err := palette.ParseColor("#001030")
	if err != nil {
		log.Fatal(err)
	}
	p := palette.Palette{}.WithBackground(navy)
	fmt.Println("trails fade to", p.Trail(1))
	// Output: trails fade to {0 16 48 255}
}

func ExampleScale_Position() {
	fmt.Printf("%.2f %.2f\n", palette.Log.Position(4, 32), palette.Linear.Position(4, 32))
	// Output: 0.40 0.10
}
