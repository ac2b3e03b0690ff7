package paint

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
)

// Rows of every length up to this have each share of vector and portable code.
const longestRow = 40

func noisyRow(random *rand.Rand, pixels int) []uint8 {
	row := make([]uint8, 4*pixels)
	for i := range row {
		row[i] = [4]uint8{0, solid, uint8(random.Uint32()), uint8(random.Uint32())}[random.IntN(4)]
	}
	return row
}

func noisyLanes(random *rand.Rand, n, most int) []lanes {
	row := make([]lanes, n)
	for i := range row {
		row[i] = lanesOf(random.IntN(most+1), random.IntN(most+1), random.IntN(most+1), random.IntN(most+1))
	}
	return row
}

func channel(l lanes, c int) int { return int(uint16(l >> [4]int{0, 32, 16, 48}[c])) }

func TestRowsOfPixelsAgreeWithPlainArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	for n := range 20 * longestRow {
		n = 1 + n%longestRow
		a, b, share := noisyRow(random, n), noisyRow(random, n), min(max(random.IntN(300)-20, 0), 256)
		s := shine{plain: random.Uint32() >> 8, opaque: solid << 24 * uint32(random.IntN(2))}
		at := random.IntN(n)
		fill(a[4*at:4*min(at+random.IntN(20), n)], s.plain)
		for x := 3; x < len(b); x += 4 {
			b[x] |= uint8(s.opaque >> 24)
		}
		mix, opaque, shone := make([]uint8, 4*n), make([]uint8, 4*n), slices.Clone(b)
		mixRow(mix, a, b, lanes(share))
		makeOpaque(opaque, a)
		cells, found := &surface{inks: &inks{onSurface: [256]uint32{s.plain}}}, new(inked)
		copy(cells.reset(image.Pt(n, 1), raster.TrueColor).AddRow(), a)
		found.reset(cells)
		s.lay(shone, found.of(cells, 0))
		for i := range a {
			x, c := i/4, i%4
			lifted := int(a[i]) + (int(b[i])-int(uint8(s.plain>>(8*c))))*((256-int(a[4*x+3]))/2)>>7
			want := [3]uint8{
				uint8((int(a[i])*(256-share) + int(b[i])*share + 128) / 256),
				a[i] | uint8(c/3*solid),
				uint8(min(max(lifted, 0), 255)) | uint8(s.opaque>>(8*c)),
			}
			if got := [3]uint8{mix[i], opaque[i], shone[i]}; got != want {
				t.Fatalf("byte %d of %d pixels: mixed, opaque and with glow it is %v, want %v", i, n, got, want)
			}
		}
	}
}

func TestRowsOfLightAgreeWithPlainArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 0))
	for n := range 6 * longestRow {
		n = 1 + n%longestRow
		bits, side := uint(1+random.IntN(3)), 4+random.IntN(9)
		box, boxed, rows := newBox(n, bits, 1), make([]lanes, n), [][]lanes{}
		for range 8 + random.IntN(8) {
			copy(box.in, noisyLanes(random, n, fullLight))
			rows = append(rows, slices.Clone(box.padded))
			box.next(boxed)
		}
		light := rows[0]
		added, share := slices.Clone(boxed), min(random.IntN(1200), 1024)
		addLight(added, light[:n], lanes(share))

		patches, wide, weights := noisyLanes(random, n+1, 1020), make([]uint8, 4*(n*side+3)), make([]lanes, side+3)
		for x := range weights {
			weights[x] = lanes(random.IntN(64)) * ones
		}
		widenRow(wide, patches, weights, side)

		for i := range 4 * n {
			x, c, sum := i/4, i%4, 0
			for _, row := range rows[len(rows)-1<<bits:] {
				along := 0
				for _, l := range row[x:][:1<<bits] {
					along += channel(l, c)
				}
				sum += along >> bits
			}
			if got := channel(boxed[x], c); got != sum>>bits {
				t.Fatalf("box of %d bits, at %d of %d: got %d, want %d", bits, x, n, got, sum>>bits)
			}
			if got, want := channel(added[x], c), sum>>bits+channel(light[x], c)*share/1024; got != want {
				t.Fatalf("a share of %d, at %d of %d: got %d, want %d", share, x, n, got, want)
			}
			var got, want []int
			for k, w := range weights[:side] {
				next := channel(w, 0)
				got = append(got, int(wide[4*(x*side+k)+c]))
				want = append(want, (channel(patches[x], c)*(64-next)+channel(patches[x+1], c)*next+128)/256)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("patch %d of %d widens to %v, want %v", x, n, got, want)
			}
		}
	}
}

func TestSumsSettleIntoPixels(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 0))
	for n := 1; n <= longestRow; n++ {
		background, sums, row := random.Uint32(), make([][4]float32, n), make([]uint8, 4*n)
		var want []uint8
		for i := range row {
			eighths := random.IntN(2) * (random.IntN(4800) - 2400)
			sums[i/4][i%4] = float32(eighths) / 8
			want = append(want, uint8(min(max((8*int(uint8(background>>(i%4*8)))+eighths+4)/8, 0), 255)))
		}
		if settleRow(row, sums, background); !slices.Equal(row, want) || !slices.Equal(sums, make([][4]float32, n)) {
			t.Fatalf("got %v and left %v, want %v", row, sums, want)
		}
	}
}

func TestLightCoversAShareOfThePage(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 0))
	for n := range 6 * longestRow {
		n = 1 + n%longestRow
		page := raster.Opaque(random.Uint32())
		if n%3 == 0 {
			page = color.NRGBA{}
		}
		colors := newGlowColors(&Kit{look: script.Look{Glow: 0.01 + random.Float64()}, inks: &inks{colors: []color.NRGBA{page}}})
		halo, bloom := make([]lanes, n), make([]lanes, n)
		for x := range halo {
			halo[x], bloom[x] = emission(raster.Opaque(random.Uint32()), float64(x%2)*random.Float64()), emission(raster.Opaque(random.Uint32()), float64(x%4)/4*random.Float64())
		}
		toned := slices.Clone(halo)
		colors.tone(toned, bloom)
		for x, got := range toned {
			// One alone is too few for the vector kernel.
			alone := []lanes{halo[x]}
			if colors.tone(alone, bloom[x:]); alone[0] != got {
				t.Fatalf("patch %d of %d is %x, and alone %x", x, n, got, alone[0])
			}
			light := halo[x] + bloom[x]
			amount, most := float64(channel(light, 3)), 4*int(page.A)
			for c, level := range [...]uint8{page.R, page.G, page.B} {
				cover := amount / (float64(colors.thinness) + float64(colors.crowding)*amount)
				want := linear(float64(level)/255)*(1-cover) + cover*float64(channel(light, c))/max(amount, 1)
				quarters := float64(channel(got, c))
				if want < linear((quarters-0.51)/1020) || want > linear((quarters+0.51)/1020) {
					t.Fatalf("light %x on %v gives %x, of which channel %d should be %v in linear light", light, page, got, c, want)
				}
				most = max(most, channel(got, c))
			}
			if channel(got, 3) != most {
				t.Fatalf("light %x on %v gives %x, want an alpha of %x", light, page, got, most)
			}
		}
	}
}
