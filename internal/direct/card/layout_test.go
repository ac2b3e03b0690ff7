package card

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/palette"
)

func TestAPageFillsItsCanvasWithEvenMarginsAndNothingTouches(t *testing.T) {
	for _, canvas := range []image.Point{{}, {1080, 1920}, {128, 128}, {1500, 300}} {
		for _, occasion := range []*Occasion{nil, &Occasions[1]} {
			for _, message := range []string{"Hi", "Merry Christmas", "Happy birthday, dear Grandma!"} {
				c := Content{Texts: [][]*font.Block{blocksOf(t, message, "pixel")}, Signature: blocksOf(t, "Ada & Tom", "pixel"), Occasion: occasion}
				page := Lay(c, Grain{Pitch: 5, Size: 2}, canvas, 1)
				dots := slices.Concat(page.Messages[0].dots(), page.emblemDots())
				for i, d := range dots {
					if slices.ContainsFunc(dots[:i], func(e dot) bool { return distance(d.at, e.at) < 5 }) {
						t.Fatalf("%s on %v: a dot is too near %v", message, canvas, d.at)
					}
				}
				ink := blocksAt(dots).Bounds()
				for _, e := range page.Emblems { // whose solids have but one dot
					ink = ink.Union(e.bounds())
				}
				before, after := ink.Min.Sub(page.View.Min), page.View.Max.Sub(ink.Max)
				if distance(before, after) > 12 || min(before.X, before.Y) < 3 || fit(ink.Size(), page.View.Size()) > 1.4 {
					t.Errorf("%s on %v: %v is in %v", message, canvas, ink, page.View)
				}
				greeting, signature := page.Messages[0][0], page.Messages[0][1]
				if greeting.capital() < 1.5*signature.capital() || message != "Hi" && signature.bounds().Dx() > greeting.bounds().Dx() {
					t.Errorf("%s on %v: the signature is %v, and the greeting %v", message, canvas, signature.bounds(), greeting.bounds())
				}
			}
		}
	}
}

func TestLinesFollowTheShapeOfTheCanvas(t *testing.T) {
	for canvas, lines := range map[image.Point]int{{1500, 200}: 1, {900, 400}: 2, {1080, 1920}: 4} {
		page := Lay(Content{Texts: [][]*font.Block{blocksOf(t, "HAVE GOOD LUCK HERE", "pixel")}}, Grain{Pitch: 5, Size: 2}, canvas, 1)
		if got := (page.Messages[0][0].Dots.Bounds().Dy() + 5) / 10; got != lines {
			t.Errorf("%v has %d lines, want %d", canvas, got, lines)
		}
	}
}

func TestATubeHoldsItsBlockAndMeetsItsNeighbours(t *testing.T) {
	for _, name := range []string{"pixel", "hand", "heavy"} {
		m := pageOfDots(text(t, "Wax 27 &Skg", name), WritePitch).Messages[0]
		ends := map[[2]int]int{}
		for _, l := range m.lamps(Tube, blockSize) {
			nearest := math.Inf(1)
			for _, line := range l.Lines {
				for _, p := range line {
					nearest = min(nearest, math.Hypot(p.X-l.Centre.X, p.Y-l.Centre.Y))
				}
				for _, p := range []script.Point{line[0], line[len(line)-1]} {
					if math.Hypot(p.X-l.Centre.X, p.Y-l.Centre.Y) > 1.5 {
						ends[[2]int{int(math.Round(p.X*100 + 0.123)), int(math.Round(p.Y*100 + 0.123))}]++
					}
				}
			}
			if nearest+1 > l.Radius+0.3 {
				t.Errorf("%s: the block at %v is %.2f from the middle of its tube", name, l.Centre, nearest)
			}
		}
		for end, n := range ends {
			if n != 2 {
				t.Errorf("%s: %d lamps meet at %v", name, n, end)
			}
		}
	}
}

func TestAPictureKeepsItsColoursUnlessItsOutlineWouldNotShow(t *testing.T) {
	red, black := rgb(0xd81e1e), rgb(0x000000)
	layer := image.NewNRGBA(image.Rect(0, 0, 9, 5))
	for p := range cells.Picture("OOOOO/OOOOO/OOOOO/OOOOO/OOOOO").All() {
		layer.SetNRGBA(p.X, p.Y, red)
	}
	layer.SetNRGBA(2, 2, black)
	layer.SetNRGBA(8, 2, rgb(0x101010))
	own := cells.Colors{layer}
	part := Inks{}.picture(own.Cells(), own)
	if got := [...]color.NRGBA{part.Colors[image.Pt(0, 0)], part.Colors[image.Pt(2, 2)], part.Colors[image.Pt(8, 2)]}; got[0] != red || got[1] != black || got[2].G < 200 {
		t.Errorf("got %v", got)
	}
	if navy := Visible(rgb(0x001a66), palette.Palette{}); navy.B < 180 || navy.R > navy.B/2 {
		t.Errorf("navy becomes %v", navy)
	}
}
