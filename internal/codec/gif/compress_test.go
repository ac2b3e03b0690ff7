package gif

import (
	"bytes"
	"compress/lzw"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/raster"
)

// patchwork returns a picture of runs and repeated rows. Much of it is copied
// from base, if that is not nil.
func patchwork(rng *rand.Rand, size image.Point, colors int, base *raster.Image) *raster.Image {
	m := new(raster.Image)
	m.Reset(size.X, size.Y, raster.Indexed)
	longest := 1 << rng.IntN(6)
	for y := range size.Y {
		if y > 0 && rng.IntN(2) == 0 {
			m.RepeatRow(max(y-1-rng.IntN(3), 0))
			continue
		}
		if rng.IntN(40) == 0 {
			longest = 1 << rng.IntN(11)
		}
		for row, x := m.AddRow(), 0; x < size.X; {
			n := 1 + rng.IntN(longest)
			if base != nil && rng.IntN(2) == 0 {
				x += copy(row[x:min(x+n, size.X)], base.Row(y)[x:])
			} else {
				x += copy(row[x:], bytes.Repeat([]byte{byte(rng.IntN(colors))}, n))
			}
		}
	}
	return m
}

// The search keeps only the smallest attempt, which could hide a faulty one.
func TestEveryAttemptDecodes(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 25 {
		size, colors := image.Pt(1+rng.IntN(400), 1+rng.IntN(400)), min(2<<rng.IntN(8)-rng.IntN(2), 255)
		first := patchwork(rng, size, colors, nil)
		s := codectest.New("patchwork", colors, first, patchwork(rng, size, colors, first))
		box, want := image.Rectangle{Max: size}, s.Picture(1)
		c := NewCompressor(s.Stream).(*compressor)
		opening := s.Compress(c, nil, 0)
		for i := range int(spellings) * int(paces) {
			how, pace := spelling(i)%spellings, pace(i/int(spellings))
			c.scanner.reset(first, s.Frames[1], box)
			c.best.bits = math.MaxInt
			c.try(how, pace)

			var file bytes.Buffer
			w := NewWriter(&file, s.Stream)
			if w.WriteFrame(opening, 1) != nil || w.WriteFrame(newFrame(nil, box, c.best.tokens), 1) != nil || w.Close() != nil {
				t.Fatal("cannot write to memory")
			}
			if got := play(decode(t, file.Bytes()))[1].(*image.RGBA); !bytes.Equal(got.Pix, want.Pix) {
				t.Fatalf("%v, %d colours, spelling %d, pace %d: %v", size, colors, how, pace, codectest.Compare(got, want))
			}
		}
	}
}

// Until its table fills, a hasty parse is plain LZW, at every length of code
// and wherever the end code falls.
func TestHastyParseIsPlainLZW(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for width := 1; width < 1500; width++ {
		m := patchwork(rng, image.Pt(width, 2), 3, nil)
		var want bytes.Buffer
		plain := lzw.NewWriter(&want, lzw.LSB, 2)
		if _, err := plain.Write(slices.Concat(m.Row(0), m.Row(1))); err != nil || plain.Close() != nil {
			t.Fatal("cannot write to memory")
		}

		s := codectest.New("row", 3, m).Stream
		c, box := NewCompressor(s).(*compressor), image.Rect(0, 0, width, 2)
		c.scanner.reset(nil, m, box)
		c.best.bits = math.MaxInt
		c.try(whole, hasty)
		data := new(packer).appendImage(nil, newFrame(nil, box, c.best.tokens), newLayout(s, nil, true))
		var got []byte
		for rest := data[1:]; rest[0] > 0; rest = rest[1+int(rest[0]):] {
			got = append(got, rest[1:][:rest[0]]...)
		}
		if !bytes.Equal(got, want.Bytes()) {
			t.Fatalf("width %d: got\n%x, want\n%x", width, got, &want)
		}
	}
}

func TestRunsLongerThanABand(t *testing.T) {
	m := codectest.Draw(maxSide, 1, func(_, _ int) int { return 1 })
	for m.Height = 1; m.Height < 300; m.Height++ {
		m.RepeatRow(0)
	}
	got := decode(t, encode(t, codectest.New("flat", 2, m))).Image[0]
	if got.Rect != image.Rect(0, 0, maxSide, 300) || bytes.Count(got.Pix, got.Pix[:1]) != len(got.Pix) {
		t.Errorf("the frame covers %v, or is not flat", got.Rect)
	}
}

func TestFramesAreCropped(t *testing.T) {
	dot := func(at image.Point) *raster.Image {
		return codectest.Draw(40, 30, func(x, y int) int {
			if image.Pt(x, y) == at || x == 2 && y == 3 {
				return 1
			}
			return 0
		})
	}
	s := codectest.New("dot", 2, dot(image.Pt(20, 10)), dot(image.Pt(22, 11)))
	if got, want := decode(t, encode(t, s)).Image[1].Rect, image.Rect(20, 10, 23, 12); got != want {
		t.Errorf("the change covers %v, want %v", got, want)
	}
	if got, want := decode(t, encode(t, s.Transparent())).Image[1].Rect, image.Rect(2, 3, 23, 12); got != want {
		t.Errorf("the visible part covers %v, want %v", got, want)
	}
}

func TestTableIsClearedOnlyWhenStale(t *testing.T) {
	earlyClears := func(s codectest.Scene) (n int) {
		c := NewCompressor(s.Stream).(*compressor)
		c.scanner.reset(nil, s.Frames[0], image.Rect(0, 0, s.Stream.Width, s.Stream.Height))
		c.best.bits = math.MaxInt
		c.try(whole, hasty)
		life, start := (&judge{literalWidth: c.parser.judge.literalWidth}).deadline(), 0
		for i, t := range c.best.tokens {
			if t == clearToken {
				if i-start < life {
					n++
				}
				start = i + 1
			}
		}
		return n
	}
	if n := earlyClears(codectest.Noise("even", 400, 400, 4, 1)); n != 0 {
		t.Errorf("even noise has %d early clear codes", n)
	}
	if earlyClears(changing()) == 0 {
		t.Error("three different parts have no early clear code")
	}
}

func TestGifsicleSavesNothing(t *testing.T) {
	all := []codectest.Scene{changing(), drifting()}
	for name, soup := range map[string]codectest.Soup{
		"busy":          {Columns: 120, Rows: 120, Cell: 4, Colors: 33},
		"busy round":    {Columns: 50, Rows: 50, Cell: 10, Gap: 2, Round: true, Colors: 97},
		"settled":       {Columns: 64, Rows: 64, Cell: 6, Colors: 33, Start: 600},
		"settled round": {Columns: 50, Rows: 50, Cell: 10, Gap: 2, Round: true, Colors: 97, Start: 500},
		"settled small": {Columns: 90, Rows: 90, Cell: 2, Colors: 33, Start: 600},
		"large cells":   {Columns: 12, Rows: 12, Cell: 40, Gap: 4, Round: true, Colors: 200},
		"two colours":   {Columns: 150, Rows: 100, Cell: 4, Colors: 2},
		"pixels":        {Columns: 200, Rows: 200, Cell: 1, Colors: 33, Start: 50},
	} {
		soup.Frames = 12
		all = append(all, soup.Scene(name))
	}
	for _, s := range all {
		ours := encode(t, s)
		if theirs := pipe(t, ours, "gifsicle", "-O3"); len(theirs) < len(ours) {
			t.Errorf("%s: gifsicle makes %d bytes of our %d", s.Name, len(theirs), len(ours))
		}
	}
}

func TestCompressorIsSteady(t *testing.T) {
	for _, s := range scenes() {
		s.ExpectSteady(t, NewCompressor)
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, s := range []codectest.Scene{
		codectest.Soup{Columns: 200, Rows: 200, Cell: 4, Colors: 40, Start: 20, Frames: 16}.Scene("busy"),
		codectest.Soup{Columns: 80, Rows: 80, Cell: 10, Gap: 2, Round: true, Colors: 97, Start: 700, Frames: 16}.Scene("settled-round"),
		codectest.Noise("noise", 800, 800, 255, 4),
	} {
		b.Run(s.Name, func(b *testing.B) {
			c, w := NewCompressor(s.Stream), NewWriter(io.Discard, s.Stream)
			var data []byte
			for i := 0; b.Loop(); i++ {
				data = s.Compress(c, data, i%len(s.Frames))
				if err := w.WriteFrame(data, 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
