package picture

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
)

// bitmap returns the letter as a BMP, whose rows are made by row.
func bitmap(depth, compression int, table []uint32, row func(live []bool) []byte) []byte {
	fields := append([]uint32{0, 0, uint32(54 + 4*len(table)), 40, uint32(letterSize.X), uint32(letterSize.Y), uint32(depth<<16 | 1), uint32(compression), 0, 0, 0, 0, 0}, table...)
	if depth <= 8 {
		fields[11] = uint32(len(table))
	}
	file, _ := binary.Append([]byte("BM"), binary.LittleEndian, fields)
	for y := letterSize.Y - 1; y >= 0; y-- {
		live := make([]bool, letterSize.X)
		for x := range live {
			live[x] = letter.Has(image.Pt(x, y))
		}
		file = append(file, row(live)...)
	}
	return file
}

// spelt returns a row in which each pixel is one of two codes.
func spelt(live, dead, end string) func([]bool) []byte {
	return func(row []bool) (b []byte) {
		for _, on := range row {
			b = append(b, map[bool]string{true: live, false: dead}[on]...)
		}
		return append(b, end...)
	}
}

// asSaved returns the letter in files that are odd or flawed, but that viewers show.
func asSaved(t testing.TB) map[string][]byte {
	all := files(t)
	p, j, g := all["png"], all["jpeg"], slices.Clone(all["gif"])
	comment := pngChunk("tEXt", []byte("Title\x00F"))
	comment[len(comment)-1]++
	g[6], g[8] = 5, 0 // the canvas
	var compressed bytes.Buffer
	if err := tiff.Encode(&compressed, logo(color.Black, color.Transparent, 8), &tiff.Options{Compression: tiff.Deflate}); err != nil {
		t.Fatal(err)
	}
	return map[string][]byte{
		"BMP 555":              bitmap(16, 0, nil, spelt("\x00\x7c", "\xff\x7f", "")),
		"BMP 565":              bitmap(16, 3, []uint32{0xf800, 0x7e0, 0x1f}, spelt("\x1f\x00", "\xff\xff", "")),
		"BMP RLE8":             bitmap(8, 1, []uint32{0xffffff, 0}, spelt("\x01\x01", "\x01\x00", "\x00\x00")),
		"BMP RLE4":             bitmap(4, 2, []uint32{0xffffff, 0}, spelt("\x01\x10", "\x01\x00", "\x00\x00")),
		"JPEG without its end": j[:len(j)-2],
		"JPEG with half of it": j[:len(j)-1],
		"PNG, bad comment":     slices.Concat(p[:33], comment, p[33:]),
		"PNG without its end":  p[:len(p)-12],
		"GIF beyond its edge":  slices.Concat(g[:13+768], []byte("\x21\xfe\x02hi\x00"), g[13+768:]),
		"TIFF":                 compressed.Bytes(),
		"SVG":                  []byte("<!--" + strings.Repeat(" ", 9000) + `--><svg viewBox="0 0 12 9"><path d="M2 2h5v1H4v1h2v1H4v2H2z"/></svg>`),
	}
}

func TestPicturesAsPeopleSaveThem(t *testing.T) {
	for name, file := range asSaved(t) {
		m, err := Decode(bytes.NewReader(file))
		if err != nil || !Sniff(file[:min(len(file), HeadSize)]) {
			t.Errorf("%s: not recognised, or %v", name, err)
			continue
		}
		wantCells(t, name, m, Options{Width: letterSize.X}, letter)
		if size := StatedSize(file); size != m.Bounds().Size() && name != "SVG" {
			t.Errorf("%s states %v, and has %v", name, size, m.Bounds())
		}
	}
}

func TestDamagedPixelsAreStillRefused(t *testing.T) {
	all := files(t)
	p, j, g := slices.Clone(all["png"]), all["jpeg"], slices.Clone(all["gif"])
	p[len(p)-13]++ // the checksum of the pixels
	copy(g[13+768+1:], "\x00\x00\x00\x00\xff\xff\xff\xff")
	for name, c := range map[string]struct {
		file []byte
		kind error
	}{"PNG": {p, fault.ErrInput}, "JPEG": {j[:len(j)-40], fault.ErrInput}, "GIF": {g, fault.ErrTooLarge}} {
		if _, err := Decode(bytes.NewReader(c.file)); !errors.Is(err, c.kind) {
			t.Errorf("%s: got %v, want %v", name, err, c.kind)
		}
	}
}

func through(t *testing.T, program string) Converter {
	return func(file []byte, demuxer, graph string) ([]byte, error) {
		return ffmpeg.Still(t.Context(), program, file, demuxer, graph)
	}
}

// made returns what a line of shell makes of the letter, which is in f.bmp.
func made(t *testing.T, line string, programs ...string) []byte {
	t.Helper()
	for _, program := range append(programs, "ffmpeg") {
		testenv.Program(t, program)
	}
	var source bytes.Buffer
	cmd := exec.Command(testenv.Program(t, "sh"), "-c", "f() { ffmpeg -v error -i f.bmp \"$@\"; }; "+line+" && cat out*")
	cmd.Dir = t.TempDir()
	if err := errors.Join(bmp.Encode(&source, logo(color.NRGBA{200, 0, 0, 255}, color.White, 16)), os.WriteFile(filepath.Join(cmd.Dir, "f.bmp"), source.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	file, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return file
}

func TestWhatOtherProgramsWrite(t *testing.T) {
	for line, needsFFmpeg := range map[string]bool{
		"cjpeg -sample 2x2,2x1,1x1 f.bmp >out":                    false,
		"cjpeg -sample 2x2,1x2,1x2 -progressive f.bmp >out":       false,
		"cjpeg -sample 1x2,2x2,2x2 f.bmp >out":                    false,
		"f -compression_algo lzw out.tiff":                        false,
		"f -vf hflip,vflip out.tiff && tiffset -s 274 3 out.tiff": false,
		"f a.tiff && tiffcp -p separate a.tiff out":               true,
		"f -pix_fmt yuv420p out.tiff":                             true,
		"f -c:v jpeg2000 out.jp2":                                 true,
		"f out.ico":                                               true,
		"f out.qoi":                                               true,
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			file := made(t, line, "cjpeg", "tiffcp")
			m, err := Decode(bytes.NewReader(file))
			if needsFFmpeg {
				wantError(t, err, "export it as PNG")
				m, err = DecodeWith(bytes.NewReader(file), through(t, ""))
			}
			if err != nil {
				t.Fatal(err)
			}
			wantCells(t, line, m, Options{Width: letterSize.X}, letter)
		})
	}
}

// The files were made by libavif's avifenc and libheif's heif-enc.
func TestAVIFAndHEICAreRightOrRefused(t *testing.T) {
	right, bottom := letterSize.X-1, letterSize.Y-1
	asItIs := func(p image.Point) image.Point { return p }
	moves := map[string]func(image.Point) image.Point{
		"alpha.avif": asItIs, "alpha.heic": asItIs,
		"turned.avif":  func(p image.Point) image.Point { return image.Pt(bottom-p.Y, right-p.X) }, // anticlockwise, and mirrored
		"quarter.avif": func(p image.Point) image.Point { return image.Pt(p.Y, right-p.X) },        // anticlockwise
		"tiles.avif":   func(p image.Point) image.Point { return image.Pt(bottom-p.Y, p.X) },       // clockwise, with alpha
	}
	codectest.EachFFmpeg(t, func(t *testing.T, program string) {
		for name, move := range moves {
			file, _ := os.ReadFile("testdata/" + name)
			m, err := DecodeWith(bytes.NewReader(file), through(t, program))
			if err != nil {
				if wantError(t, err, "a newer version"); name == "turned.avif" || strings.HasSuffix(t.Name(), "current") {
					t.Errorf("%s: %v", name, err)
				}
				continue
			}
			want := new(cells.Set)
			for p := range letter.All() {
				want.Add(move(p))
			}
			wantCells(t, name, m, Options{Width: m.Bounds().Dx() / 16}, want)
		}
	})
}

func TestOneTileIsNotThePicture(t *testing.T) {
	file, _ := os.ReadFile("testdata/tiles.avif")
	_, err := DecodeWith(bytes.NewReader(file), func([]byte, string, string) ([]byte, error) { return files(t)["png"], nil })
	wantError(t, err, "only a part")
}

func FuzzDecode(f *testing.F) {
	for _, file := range asSaved(f) {
		f.Add(file[:min(len(file), 4000)])
	}
	for _, name := range []string{"turned.avif", "tiles.avif"} {
		file, _ := os.ReadFile("testdata/" + name)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if size := StatedSize(file); float64(size.X)*float64(size.Y) > 1e6 {
			t.Skip("it would be slow")
		}
		m, err := DecodeWith(bytes.NewReader(file), func([]byte, string, string) ([]byte, error) { return nil, errors.New("none") })
		if err != nil {
			if !errors.Is(err, fault.ErrInput) && !errors.Is(err, fault.ErrTooLarge) {
				t.Errorf("an error of no kind: %v", err)
			}
			return
		}
		if g := scale(m, image.Pt(2, 2)); g.values[0][3] > 1 {
			t.Errorf("it is more than opaque: %v", g.values)
		}
	})
}

func TestAPictureInAnSVGIsInSRGB(t *testing.T) {
	within := func(file []byte) []byte {
		return []byte(`<svg viewBox="0 0 16 16"><image href="data:image/png;base64,` + base64.StdEncoding.EncodeToString(file) + `"/></svg>`)
	}
	m := decode(t, within(pngWith(swatch(orangeP3), iccp(displayP3()))))
	wantAlike(t, "embedded", Scaled(m, m.Bounds(), image.Pt(16, 16)), swatch(orange), 2)
	huge := slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(bigEndian(8000, 8000), 8, 6, 0, 0, 0)))
	if _, err := Decode(bytes.NewReader(within(huge))); !errors.Is(err, fault.ErrTooLarge) {
		t.Errorf("64 megapixels gave %v", err)
	}
}
