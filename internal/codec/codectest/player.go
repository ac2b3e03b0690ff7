package codectest

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"
	"time"

	"golang.org/x/image/webp"
)

// A Showing is an animation as a player shows it, decoded by Go's own packages.
type Showing struct {
	Screens []*image.NRGBA
	Delays  []time.Duration
}

func (s *Showing) add(screen *image.NRGBA, delay time.Duration) {
	s.Screens = append(s.Screens, &image.NRGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
	s.Delays = append(s.Delays, delay)
}

// Pictures returns the screens as plain images.
func (s Showing) Pictures() []image.Image {
	pictures := make([]image.Image, len(s.Screens))
	for i, screen := range s.Screens {
		pictures[i] = screen
	}
	return pictures
}

// Length returns how long one play lasts.
func (s Showing) Length() (length time.Duration) {
	for _, delay := range s.Delays {
		length += delay
	}
	return length
}

// At returns the screen that shows at a time within the first play.
func (s Showing) At(t time.Duration) *image.NRGBA {
	i := 0
	for ; len(s.Screens) > 1 && t >= s.Delays[i]; i++ { // a still has no delay
		t -= s.Delays[i]
	}
	return s.Screens[i]
}

// PlayGIF plays a GIF, and fails on a delay that a browser would lengthen.
func PlayGIF(tb testing.TB, file []byte) (s Showing) {
	tb.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		tb.Fatal(err)
	}
	screen := image.NewNRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for i, m := range g.Image {
		if g.Delay[i] < 2 {
			tb.Errorf("frame %d has a delay of %d", i, g.Delay[i])
		}
		// draw.Draw takes ten times as long over a paletted picture.
		var colors [256]color.NRGBA
		for index, c := range m.Palette {
			colors[index] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
			for x, index := range m.Pix[m.PixOffset(m.Rect.Min.X, y):][:m.Rect.Dx()] {
				if colors[index].A != 0 {
					screen.SetNRGBA(m.Rect.Min.X+x, y, colors[index])
				}
			}
		}
		s.add(screen, time.Duration(g.Delay[i])*10*time.Millisecond)
		if g.Disposal[i] == gif.DisposalBackground {
			draw.Draw(screen, m.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return s
}

// A WebPFrame is what an ANMF chunk says.
type WebPFrame struct {
	Bounds image.Rectangle
	Delay  int // in milliseconds
	Blends bool
	VP8L   []byte // the whole chunk
}

// SplitWebP takes an animation apart, as Go's decoder reads only stills.
func SplitWebP(tb testing.TB, file []byte) (frames []WebPFrame) {
	tb.Helper()
	if size := int(binary.LittleEndian.Uint32(file[4:])); size != len(file)-8 {
		tb.Fatalf("the RIFF size is %d in a file of %d bytes", size, len(file))
	}
	if string(file[12:16]) == "VP8L" { // a still
		size := int(binary.LittleEndian.Uint32(file[21:]))
		return []WebPFrame{{Bounds: image.Rect(0, 0, size&0x3fff+1, size>>14&0x3fff+1), VP8L: file[12:]}}
	}
	for rest := file[12:]; len(rest) > 0; {
		name, data := string(rest[:4]), rest[8:8+binary.LittleEndian.Uint32(rest[4:])]
		rest = rest[8+len(data):]
		if name != "ANMF" {
			continue
		}
		field := func(i int) int { return int(binary.LittleEndian.Uint32(data[3*i:]) & 0xffffff) }
		bounds := image.Rect(0, 0, field(2)+1, field(3)+1).Add(image.Pt(2*field(0), 2*field(1)))
		frames = append(frames, WebPFrame{bounds, field(4), data[15]&2 == 0, data[16:]})
	}
	return frames
}

// Still wraps the frame's bitstream as a WebP of its own.
func (f WebPFrame) Still() []byte {
	size := binary.LittleEndian.AppendUint32(nil, uint32(4+len(f.VP8L)))
	return slices.Concat([]byte("RIFF"), size, []byte("WEBP"), f.VP8L)
}

// ComposeWebP plays frames whose pixels come from decode.
func ComposeWebP(frames []WebPFrame, decode func(i int) image.Image) (s Showing) {
	screen := image.NewNRGBA(frames[0].Bounds)
	for i, f := range frames {
		op := draw.Src
		if f.Blends {
			op = draw.Over
		}
		draw.Draw(screen, f.Bounds, decode(i), image.Point{}, op)
		s.add(screen, time.Duration(f.Delay)*time.Millisecond)
	}
	return s
}

// PlayWebP plays an animated WebP.
func PlayWebP(tb testing.TB, file []byte) Showing {
	tb.Helper()
	frames := SplitWebP(tb, file)
	return ComposeWebP(frames, func(i int) image.Image {
		m, err := webp.Decode(bytes.NewReader(frames[i].Still()))
		if err != nil {
			tb.Fatalf("frame %d: %v", i, err)
		}
		return m
	})
}
