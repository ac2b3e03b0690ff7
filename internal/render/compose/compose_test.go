package compose

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/color/palette"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/quantize"
)

var canvasSize = image.Pt(70, 24)

func randomPixel(random *rand.Rand, solid bool) uint32 {
	alpha := [...]uint32{0xff, 0xff, 0x80, 0x21}[random.IntN(4)]
	if solid {
		alpha = 0xff
	}
	return alpha<<24 | random.Uint32N(alpha+1)<<16 | random.Uint32N(alpha+1)<<8 | random.Uint32N(alpha+1)
}

// scribble repaints an overlay, with a few marks and some rows that repeat.
func scribble(random *rand.Rand, o *Overlay) {
	m := o.Pixels
	m.Reset(m.Width, m.Height, m.Depth)
	for y := range m.Height {
		if y > 0 && random.IntN(3) == 0 {
			m.RepeatRow(y - 1)
			continue
		}
		row := m.AddRow()
		clear(row)
		for x := range m.Width {
			switch {
			case !o.Solid && random.IntN(12) > 0:
			case o.Colors != nil:
				row[x] = uint8(1 + random.IntN(5))
			default:
				binary.LittleEndian.PutUint32(row[4*x:], randomPixel(random, o.Solid))
			}
		}
	}
	o.Version++
}

func randomOverlay(random *rand.Rand, size image.Point, solid bool) Overlay {
	o := Overlay{Pixels: new(raster.Image), Opacity: Opaque, Solid: solid, Crisp: random.Uint32N(2)}
	if o.Pixels.Reset(size.X, size.Y, raster.TrueColor); random.IntN(2) == 0 {
		o.Pixels.Reset(size.X, size.Y, raster.Indexed)
		o.Colors = new([256]uint32)
		for i := range 5 {
			o.Colors[i+1] = randomPixel(random, solid)
		}
	}
	if !solid && random.IntN(2) == 0 {
		o.Mask = image.NewAlpha(image.Rect(3, 2, 60, 21))
		for i := range o.Mask.Pix {
			o.Mask.Pix[i] = uint8(max(i%57-30, 0) * 9)
		}
	}
	scribble(random, &o)
	return o
}

// forFrames changes a stack of overlays in every way, and calls a test after each change.
func forFrames(seed uint64, test func([]Overlay)) {
	random := rand.New(rand.NewPCG(seed, 1))
	all := []Overlay{randomOverlay(random, canvasSize, true)}
	for range 4 {
		all = append(all, randomOverlay(random, image.Pt(1+random.IntN(80), 1+random.IntN(20)), random.IntN(4) == 0))
	}
	for range 90 {
		test(all)
		switch o := &all[1+random.IntN(4)]; random.IntN(4) {
		case 0:
			o.At = image.Pt(random.IntN(60)-15, random.IntN(24)-6)
		case 1:
			o.Opacity = [...]int{0, 90, Opaque}[random.IntN(3)]
		default:
			scribble(random, o)
		}
	}
}

// plainly returns the channels of one pixel of some overlays.
func plainly(all []Overlay, p image.Point) (sum [4]float64) {
	for _, o := range all {
		own, share := p.Sub(o.At), float64(o.Opacity)/Opaque
		if !own.In(image.Rect(0, 0, o.Pixels.Width, o.Pixels.Height)) {
			continue
		}
		if o.Mask != nil {
			share *= float64(o.Mask.AlphaAt(p.X, p.Y).A) / 0xff
		}
		var pixel uint32
		if row := o.Pixels.Row(own.Y); o.Colors != nil {
			pixel = o.Colors[row[own.X]]
		} else {
			pixel = binary.LittleEndian.Uint32(row[4*own.X:])
		}
		for i := range sum {
			sum[i] = sum[i]*(1-share*float64(pixel>>24)/0xff) + share*float64(uint8(pixel>>(8*i)))
		}
	}
	return sum
}

func TestEachFrameIsItsLayersLaidPlainly(t *testing.T) {
	for seed := range uint64(20) {
		c, got := New(canvasSize, nil, false), new(raster.Image)
		forFrames(seed, func(all []Overlay) {
			c.Paint(got, all)
			for i := range canvasSize.X * canvasSize.Y {
				p := image.Pt(i%canvasSize.X, i/canvasSize.X)
				for channel, want := range plainly(all, p) {
					if level := got.Row(p.Y)[4*p.X+channel]; math.Abs(float64(level)-want) > 3 {
						t.Fatalf("stack %d: channel %d at %v is %d, want %.1f", seed, channel, p, level, want)
					}
				}
			}
		})
	}
}

// Workers see different frames, and must agree.
func TestIndicesDoNotDependOnTheFramesBefore(t *testing.T) {
	var colors []color.NRGBA
	for _, c := range palette.WebSafe {
		colors = append(colors, color.NRGBAModel.Convert(c).(color.NRGBA))
	}
	mapper := quantize.NewMapper(colors, false)
	for seed := range uint64(20) {
		c, got, want := New(canvasSize, mapper, seed%2 == 0), new(raster.Image), new(raster.Image)
		forFrames(seed, func(all []Overlay) {
			c.Paint(got, all)
			New(canvasSize, mapper, seed%2 == 0).Paint(want, all)
			for y := range canvasSize.Y {
				if !bytes.Equal(got.Row(y), want.Row(y)) {
					t.Fatalf("stack %d: row %d is\n%v, and afresh\n%v", seed, y, got.Row(y), want.Row(y))
				}
			}
		})
	}
}
