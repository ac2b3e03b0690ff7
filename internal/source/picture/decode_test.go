package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/liferender/liferender/internal/cells"
)

// files returns the letter, at 8 pixels to a cell, in every format.
func files(t testing.TB) map[string][]byte {
	m := logo(color.Black, color.White, 8)
	var p, j, g, b bytes.Buffer
	for _, err := range []error{png.Encode(&p, m), jpeg.Encode(&j, m, nil), gif.Encode(&g, m, nil), bmp.Encode(&b, m)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	all := map[string][]byte{"png": p.Bytes(), "jpeg": j.Bytes(), "gif": g.Bytes(), "bmp": b.Bytes()}
	// These were made by libwebp's cwebp and img2webp.
	for _, name := range []string{"still.webp", "animated.webp", "animated-alpha.webp"} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = data
	}
	return all
}

func decode(t *testing.T, file []byte) image.Image {
	t.Helper()
	m, err := Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEveryFormatIsRead(t *testing.T) {
	for name, file := range files(t) {
		if !Sniff(file[:18]) {
			t.Errorf("%s is not recognised", name)
		}
		wantCells(t, name, decode(t, file), Options{Width: letterSize.X}, letter)
	}
	for _, text := range []string{"", "x = 3, y = 3\nbo$2bo$3o!", "BMW, a pattern of my own", "RIFF....WAVEfmt "} {
		if Sniff([]byte(text)) {
			t.Errorf("%q is taken for a picture", text)
		}
	}
}

func pngChunk(name string, data []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte(name), data)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// withOrientation returns files that have the EXIF orientation v.
func withOrientation(all map[string][]byte, v byte) map[string][]byte {
	const pngHeaderEnd = 33
	big := []byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(v) + "\x00\x00")
	little := []byte("II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + string(v) + "\x00\x00\x00")
	xmp := []byte("\xff\xe1\x00\x06http")
	webp := slices.Concat(all["still.webp"], []byte{'E', 'X', 'I', 'F', byte(len(little)), 0, 0, 0}, little)
	binary.LittleEndian.PutUint32(webp[4:], uint32(len(webp)-8))
	return map[string][]byte{
		"jpeg": slices.Concat(all["jpeg"][:2], xmp, []byte{0xff, 0xe1, 0, byte(8 + len(big))}, []byte(exifMark), big, all["jpeg"][2:]),
		"png":  slices.Concat(all["png"][:pngHeaderEnd], pngChunk("eXIf", little), all["png"][pngHeaderEnd:]),
		"webp": webp,
	}
}

func TestPicturesAreTurnedUpright(t *testing.T) {
	all := files(t)
	right, bottom := letterSize.X-1, letterSize.Y-1
	for v, move := range map[byte]func(x, y int) (int, int){
		1: func(x, y int) (int, int) { return x, y },
		2: func(x, y int) (int, int) { return right - x, y },
		3: func(x, y int) (int, int) { return right - x, bottom - y },
		4: func(x, y int) (int, int) { return x, bottom - y },
		5: func(x, y int) (int, int) { return y, x },
		6: func(x, y int) (int, int) { return bottom - y, x }, // a quarter turn clockwise
		7: func(x, y int) (int, int) { return bottom - y, right - x },
		8: func(x, y int) (int, int) { return y, right - x },
		9: func(x, y int) (int, int) { return x, y },
	} {
		want := new(cells.Set)
		for p := range letter.All() {
			want.Add(image.Pt(move(p.X, p.Y)))
		}
		for name, file := range withOrientation(all, v) {
			m := decode(t, file)
			o := Options{Width: m.Bounds().Dx() / 8}
			wantCells(t, name+" "+string('0'+v), m, o, want)
			wantCells(t, name+" by pixel "+string('0'+v), struct{ image.Image }{m}, o, want)
		}
	}
}

func TestDecodeRefusals(t *testing.T) {
	whole := files(t)["png"]
	huge := slices.Concat(whole[:8], pngChunk("IHDR", []byte("\x00\x00\x4e\x20\x00\x00\x4e\x20\x08\x06\x00\x00\x00")))
	for file, want := range map[string]string{
		"": "empty", "hello": "not a picture", "II*\x00": "TIFF", "%PDF-1.7": "PDF",
		"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1": "HEIC",
		"\x00\x00\x00\x18ftypmif1\x00\x00\x00\x00avif": "AVIF",
		`<?xml version="1.0"?><svg width="1">`:         "SVG",
		string(whole[:len(whole)/2]):                   "cannot read the PNG",
		string(huge):                                   "20000x20000 pixels, over the limit of 250 megapixels",
	} {
		_, err := Decode(strings.NewReader(file))
		wantError(t, err, want)
	}
}

func TestDamagedMetadataIsPassedOver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tagged := withOrientation(files(t), 6)
	for _, name := range []string{"jpeg", "png", "webp"} {
		f, _ := formatOf(tagged[name])
		for range 2000 {
			file := slices.Clone(tagged[name][:riffHeaderSize+random.IntN(len(tagged[name])-riffHeaderSize+1)])
			file[random.IntN(min(len(file), 80))] = byte(random.Uint32())
			if s := f.space(file); s.profile != nil {
				t.Fatalf("%s: found the profile %q", name, s.profile)
			}
			exif := f.exif(file)
			if o := orientationOf(exif); !bytes.Contains(file, exif) || len(exif) < 22 && o != (orientation{}) {
				t.Fatalf("%s: found %+v in %q", name, o, exif)
			}
		}
	}
}
