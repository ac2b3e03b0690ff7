package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"github.com/liferender/liferender/internal/base/fault"
)

// The same orange, in Display P3 and in sRGB, by the matrices of CSS Color 4.
var orangeP3, orange = color.RGBA{204, 102, 51, 255}, color.RGBA{219, 94, 31, 255}

func bigEndian(numbers ...uint32) []byte {
	b, _ := binary.Append(nil, binary.BigEndian, numbers)
	return b
}

func fixed(numbers ...float64) (b []byte) {
	for _, n := range numbers {
		b = binary.BigEndian.AppendUint32(b, uint32(int32(n*65536)))
	}
	return b
}

// profileOf returns an ICC profile. kinds are its class, its colours and those that it leads to.
func profileOf(kinds string, tags map[string][]byte) []byte {
	file := make([]byte, 128)
	copy(file[8:], "\x02\x00\x00\x00"+kinds)
	copy(file[36:], "acsp")
	copy(file[68:], fixed(0.9642, 1, 0.8249))
	file = append(file, bigEndian(uint32(len(tags)))...)
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		file = slices.Concat(file, []byte(name), bigEndian(uint32(132+12*len(tags)+len(data)), uint32(len(tags[name]))))
		data = append(data, tags[name]...)
	}
	copy(file, bigEndian(uint32(len(file)+len(data))))
	return append(file, data...)
}

func displayP3() []byte {
	xyz := func(x, y, z float64) []byte { return append([]byte("XYZ \x00\x00\x00\x00"), fixed(x, y, z)...) }
	curve := slices.Concat([]byte("para"), bigEndian(0, 3<<16), fixed(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045))
	return profileOf("mntrRGB XYZ ", map[string][]byte{
		"rXYZ": xyz(0.5151, 0.2412, -0.0011), "gXYZ": xyz(0.2920, 0.6922, 0.0419), "bXYZ": xyz(0.1571, 0.0666, 0.7841),
		"rTRC": curve, "gTRC": curve, "bTRC": curve,
	})
}

func linearGrey() []byte {
	return profileOf("mntrGRAYXYZ ", map[string][]byte{"kTRC": []byte("curv\x00\x00\x00\x00\x00\x00\x00\x01\x01\x00\x00\x00")})
}

// greyPress has a cyan that prints as mid-grey, and other inks that print black.
func greyPress() []byte {
	ramp := make([]byte, 256)
	for i := range ramp {
		ramp[i] = byte(i)
	}
	table := bytes.Repeat([]byte{0, 128, 128}, 16)
	table[0], table[3*8] = 255, 128
	lut := slices.Concat([]byte("mft1\x00\x00\x00\x00\x04\x03\x02\x00"), fixed(1, 0, 0, 0, 1, 0, 0, 0, 1), bytes.Repeat(ramp, 4), table, bytes.Repeat(ramp, 3))
	return profileOf("scnrCMYKLab ", map[string][]byte{"A2B0": lut})
}

func swatch(c color.RGBA) *image.RGBA {
	return &image.RGBA{Pix: bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, 16*16), Stride: 4 * 16, Rect: image.Rect(0, 0, 16, 16)}
}

func pngWith(m image.Image, chunks ...[]byte) []byte {
	var b bytes.Buffer
	_ = png.Encode(&b, m)
	return slices.Concat(b.Bytes()[:33], slices.Concat(chunks...), b.Bytes()[33:])
}

func iccp(profile []byte) []byte {
	b := bytes.NewBufferString("name\x00\x00")
	w := zlib.NewWriter(b)
	_, _ = w.Write(profile)
	w.Close()
	return pngChunk("iCCP", b.Bytes())
}

// jpegWith has the profile in two parts, the second first.
func jpegWith(m image.Image, profile []byte) []byte {
	var b bytes.Buffer
	_ = jpeg.Encode(&b, m, &jpeg.Options{Quality: 100})
	part := func(n byte, data []byte) []byte {
		return slices.Concat(bigEndian(0xffe2<<16|uint32(16+len(data))), []byte("ICC_PROFILE\x00"), []byte{n, 2}, data)
	}
	return slices.Concat(b.Bytes()[:2], part(2, profile[200:]), part(1, profile[:200]), b.Bytes()[2:])
}

func tiffWith(m image.Image, model uint16, profile []byte) []byte {
	var b bytes.Buffer
	_ = tiff.Encode(&b, m, &tiff.Options{Compression: tiff.Deflate})
	d := directoryOf(slices.Concat(b.Bytes(), profile))
	delete(d.entries, extraTag)
	if profile != nil {
		d.entries[profileTag], _ = binary.Append(nil, d.order, []uint32{7<<16 | profileTag, uint32(len(profile)), uint32(b.Len())})
	}
	if model == rgbModel {
		return d.with(map[uint16]uint16{extraTag: 1})
	}
	return d.with(map[uint16]uint16{modelTag: model})
}

func bmpWith(c color.RGBA, profile []byte) []byte {
	header := [34]uint32{2: 138, 3: 124, 4: 1, 5: 1, 6: 24<<16 | 1, 17: 0x4d424544, 31: 128, 32: uint32(len(profile))}
	file, _ := binary.Append([]byte("BM"), binary.LittleEndian, header)
	return slices.Concat(file, []byte{c.B, c.G, c.R, 0}, profile)
}

func heifBox(name string, content ...[]byte) []byte {
	all := slices.Concat(content...)
	return slices.Concat(bigEndian(uint32(8+len(all))), []byte(name), all)
}

// heicWith returns as much of a file as says what its colours are.
func heicWith(colors string) []byte {
	properties := heifBox("iprp", heifBox("ipco", heifBox("colr", []byte(colors))), heifBox("ipma", bigEndian(0, 1, 1<<16|1<<8|1)))
	return slices.Concat(heifBox("ftyp", []byte("heic")), heifBox("meta", bigEndian(0), heifBox("pitm", bigEndian(0), []byte{0, 1}), properties))
}

func TestColoursComeToSRGB(t *testing.T) {
	// cwebp made these of a cream swatch, and of one in orangeP3 that is half clear.
	lossy, errLossy := os.ReadFile("testdata/lossy.webp")
	withAlpha, errAlpha := os.ReadFile("testdata/lossy-alpha.webp")
	if err := errors.Join(errLossy, errAlpha); err != nil {
		t.Fatal(err)
	}
	p3, wide, grey := displayP3(), swatch(orangeP3), swatch(color.RGBA{128, 128, 128, 255})
	profiledWebP := slices.Concat(withAlpha[:30], []byte("ICCP"), binary.LittleEndian.AppendUint32(nil, uint32(len(p3))), p3, withAlpha[30:])
	binary.LittleEndian.PutUint32(profiledWebP[4:], uint32(len(profiledWebP)-8))
	half := func(c color.RGBA) color.RGBA { return color.RGBA{c.R / 2, c.G / 2, c.B / 2, 128} }
	cyan, photoshop := swatch(color.RGBA{R: 255}), "8BPS"+strings.Repeat("\x00", 21)
	for name, c := range map[string]struct {
		file, fromFFmpeg []byte
		want             color.RGBA
	}{
		"PNG":                   {file: pngWith(wide, iccp(p3)), want: orange},
		"PNG, half clear":       {file: pngWith(swatch(half(orangeP3)), iccp(p3)), want: half(orange)},
		"PNG with codes":        {file: pngWith(wide, pngChunk("cICP", []byte{12, 13, 0, 1})), want: orange},
		"PNG, linear":           {file: pngWith(grey, pngChunk("gAMA", bigEndian(100_000))), want: color.RGBA{188, 188, 188, 255}},
		"PNG, the usual gamma":  {file: pngWith(swatch(color.RGBA{20, 20, 20, 255}), pngChunk("gAMA", bigEndian(45455))), want: color.RGBA{20, 20, 20, 255}},
		"PNG, a grey profile":   {file: pngWith(grey, iccp(linearGrey())), want: color.RGBA{188, 188, 188, 255}},
		"a profile cut short":   {file: pngWith(wide, iccp(p3[:300])), want: orangeP3},
		"a profile for a press": {file: pngWith(wide, iccp(greyPress())), want: orangeP3},
		"JPEG":                  {file: jpegWith(wide, p3), want: orange},
		"TIFF":                  {file: tiffWith(wide, rgbModel, p3), want: orange},
		"BMP":                   {file: bmpWith(orangeP3, p3), want: orange},
		"CMYK":                  {file: tiffWith(cyan, cmykModel, greyPress()), want: color.RGBA{119, 119, 119, 255}},
		"CMYK with no profile":  {file: tiffWith(cyan, cmykModel, nil), want: color.RGBA{0, 174, 239, 255}},
		"lossy WebP":            {file: lossy, want: color.RGBA{255, 245, 200, 255}},
		"lossy WebP with alpha": {file: withAlpha, want: half(orangeP3)},
		"WebP":                  {file: profiledWebP, want: half(orange)},
		"HEIC":                  {heicWith("prof" + string(p3)), pngWith(wide), orange},
		"HEIC with codes":       {heicWith("nclx\x00\x0c\x00\x0d\x00\x06\x80"), pngWith(wide), orange},
		"JPEG XL":               {[]byte("\xff\x0a"), pngWith(wide, iccp(p3)), orange},
		"JPEG 2000":             {slices.Concat(heifBox("jP  ", bigEndian(0)), heifBox("colr", []byte{2, 0, 0}, p3)), pngWith(wide), orange},
		"Photoshop":             {slices.Concat([]byte(photoshop+"\x038BIM\x04\x0f\x00\x00size"), p3), pngWith(wide), orange},
		"Photoshop, CMYK":       {[]byte(photoshop + "\x04"), pngWith(swatch(color.RGBA{0, 255, 255, 255})), color.RGBA{0, 174, 239, 255}},
	} {
		m, err := DecodeWith(bytes.NewReader(c.file), func([]byte, string, string) ([]byte, error) { return c.fromFFmpeg, nil })
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		want, one := swatch(c.want), image.Rect(0, 0, 1, 1)
		wantAlike(t, name, crop(m, one), crop(want, one), 2)
		wantAlike(t, name+", scaled", Scaled(m, m.Bounds(), image.Pt(5, 5)), want.SubImage(image.Rect(0, 0, 5, 5)), 2)
		if got, want := scale(m, one.Max).values[0], scale(want, one.Max).values[0]; got.difference(want) > 0.01 {
			t.Errorf("%s: a cell is %v, want %v", name, got, want)
		}
	}
}

func TestHDRIsRefused(t *testing.T) {
	_, err := Decode(bytes.NewReader(pngWith(swatch(orange), pngChunk("cICP", []byte{9, 16, 0, 1}))))
	if wantError(t, err, "HDR"); !errors.Is(err, fault.ErrInput) {
		t.Errorf("%v is not bad input", err)
	}
}

func TestAProfileThatClaimsTooMuchIsNotRead(t *testing.T) {
	for _, at := range []int{128, 140, 152} { // the tags, the size of one, and the points of its curve
		profile := linearGrey()
		if profile[at] = 0x7f; isWhole(profile) {
			t.Errorf("the number at %d is believed", at)
		}
	}
}

func FuzzProfile(f *testing.F) {
	for _, profile := range [][]byte{displayP3(), linearGrey(), greyPress()} {
		f.Add(profile, uint32(0x20c060ff))
	}
	f.Fuzz(func(t *testing.T, profile []byte, pixel uint32) {
		for _, printed := range []bool{false, true} {
			m, err := space{profile: profile, printed: printed}.inSRGB(swatch(color.RGBA{uint8(pixel >> 24), uint8(pixel >> 16), uint8(pixel >> 8), 0xff}))
			if err != nil || Scaled(m, m.Bounds(), image.Pt(1, 1)).Pix[3] != 0xff {
				t.Errorf("it is not opaque, or %v", err)
			}
		}
	})
}
