package decor

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/internal/source/font"
)

const (
	fadeTime = 500 * time.Millisecond
	// leastCapital is the height in pixels below which words cannot be read.
	leastCapital = 6
	// bandShare is how much of the canvas's height a title at its top or bottom may take, with its margin.
	bandShare = 0.27
)

// Free returns the part of a canvas that titles leave.
func Free(titles []option.Title, canvas image.Rectangle) image.Rectangle {
	m, w, h := Aside(&option.Decor{Titles: titles}, true), float64(canvas.Dx()), float64(canvas.Dy())
	canvas.Min, canvas.Max = canvas.Min.Add(image.Pt(int(m.Left*w), int(m.Top*h))), canvas.Max.Sub(image.Pt(int(m.Right*w), int(m.Bottom*h)))
	return canvas
}

// AddTitles lays those of o over the stage of each scene, on a ground and its layers. It returns a
// box for a logo of some size: above a title at a side, or else in a corner.
func AddTitles(s *script.Script, o *option.Decor, stage image.Point, ground Ground, groundLayers []script.Layer, logo image.Point) (logoBox image.Rectangle, err error) {
	if logoBox = Corner(logo, stage); o.Logo == nil && o.Corner != (image.Point{}) {
		logo = o.Corner
		behind := screen(groundLayers, []image.Rectangle{Corner(logo, stage)}, logo.Y/2, stage)
		for k := range s.Scenes {
			s.Scenes[k].Layers = append(s.Scenes[k].Layers, behind...)
		}
	}
	for i, t := range o.Titles {
		// A bar below the cells does not make a title above or below them smaller.
		room, anchor, largest := roomFor(t.At, o.Titles, stage)
		if (t.At == option.Top || t.At == option.Bottom) && float64(stage.Y) > 2*bandShare*float64(s.Size.Y) {
			if room, _, largest = roomFor(t.At, o.Titles, s.Size); t.At == option.Bottom {
				room = room.Sub(image.Pt(0, s.Size.Y-stage.Y))
			}
		}
		beside := o.Logo != nil && (t.At == option.Left || t.At == option.Right && !has(o.Titles, option.Left))
		if beside && logo.Y > 0 {
			room.Min.Y += logo.Y * 14 / 10
		} else if t.At == option.Top {
			room.Min.X, room.Max.X = room.Min.X+logo.X, room.Max.X-logo.X
		}
		layers, size, err := setTitle(t, o, ground, room, anchor, largest)
		if err != nil {
			return logoBox, fault.Wrap("title", err)
		}
		var boxes []image.Rectangle
		for _, l := range layers {
			boxes = append(boxes, l.Box)
		}
		if top := boxes[0].Min.Y - logo.Y*14/10; beside && (i == slices.IndexFunc(o.Titles, func(u option.Title) bool { return u.At == t.At }) || top < logoBox.Min.Y) {
			logoBox = image.Rectangle{Max: logo}.Add(image.Pt(room.Min.X, top))
		}
		if t.At != option.Left && t.At != option.Right {
			layers = append(screen(groundLayers, boxes, int(1.1*size)+6, stage), layers...)
		}
		end := s.Rate.Duration(s.Ticks())
		s.Notes.AddIf(t.From >= end, "the title %q never shows: the clip ends at %v", t.Text, end)
		start := 0
		for k := range s.Scenes {
			for _, l := range layers {
				l.Pose = during(t, s, start)
				s.Scenes[k].Layers = append(s.Scenes[k].Layers, l)
			}
			start += s.Scenes[k].Ticks
		}
	}
	return logoBox, nil
}

// roomFor returns the box of a title, the share of a line that is left of its anchor, and the largest capital.
func roomFor(at option.Place, all []option.Title, canvas image.Point) (room image.Rectangle, anchor, largest float64) {
	w, h := float64(canvas.X), float64(canvas.Y)
	unit := math.Sqrt(w * h)
	aside := Aside(&option.Decor{Titles: all}, false)
	left, right := aside.Left, aside.Right
	box := func(x0, y0, x1, y1 float64) image.Rectangle {
		return image.Rect(int(x0*w), int(y0*h), int(x1*w), int(y1*h))
	}
	// Apps put their own buttons over the ends of a story.
	margin := 0.06
	if h >= 1.6*w {
		margin = 1.0 / 7
	}
	switch at {
	case option.Left:
		return box(0.06, 2*margin, left-0.02, 1-2*margin), 0, min(0.1*unit, 0.05*w)
	case option.Right:
		return box(1-right+0.02, 2*margin, 0.94, 1-2*margin), 0, min(0.1*unit, 0.05*w)
	case option.Top:
		return box(left+0.07, margin, 0.93-right, bandShare), 0.5, 0.058 * unit
	case option.Middle:
		return box(left+0.1, bandShare, 0.9-right, 1-bandShare), 0.5, 0.09 * unit
	}
	return box(left+0.07, 1-bandShare, 0.93-right, 1-margin), 0.5, 0.058 * unit
}

// setTitle returns its first typed line as a heading, any more in smaller type below, and the heading's size.
func setTitle(t option.Title, o *option.Decor, ground Ground, room image.Rectangle, anchor, largest float64) (layers []script.Layer, size float64, err error) {
	const smaller, gap = 0.36, 0.42 // in capitals of the heading
	heading, rest, _ := strings.Cut(strings.TrimSpace(t.Text), "\n")
	width, height := float64(room.Dx()), float64(room.Dy())
	shaped, err := font.Shape(heading, cmp.Or(o.Font, font.MustNamed("serif-bold")))
	if err != nil {
		return nil, 0, err
	}
	blocks, sizes := make([]layout.Block, 1, 2), make([]float64, 1, 2)
	if rest = strings.TrimSpace(rest); rest != "" {
		height *= 0.62
	}
	blocks[0], sizes[0] = layout.Fitted(shaped, layout.DisplayLeading, width, height, largest)
	if sizes[0] < leastCapital {
		return nil, 0, fmt.Errorf("%q is too long to be read in %dx%d pixels; shorten it, or use a larger canvas", shortened(heading), room.Dx(), room.Dy())
	}
	used := sizes[0] * heightOf(blocks[0])
	if rest != "" {
		if shaped, err = font.Shape(rest, cmp.Or(o.Font, font.MustNamed("roboto"))); err != nil {
			return nil, 0, err
		}
		used += gap * sizes[0]
		b, size := layout.Fitted(shaped, layout.TextLeading, width, float64(room.Dy())-used, max(smaller*sizes[0], min(10, sizes[0])))
		if size < leastCapital {
			return nil, 0, fmt.Errorf("%q is too long to be read below its heading; shorten it, or use a larger canvas", shortened(rest))
		}
		blocks, sizes, used = append(blocks, b), append(sizes, size), used+size*heightOf(b)
	}
	y := float64(room.Min.Y) + (float64(room.Dy())-used)*map[option.Place]float64{option.Top: 0, option.Bottom: 1, option.Middle: 0.5, option.Left: 0.5, option.Right: 0.5}[t.At]
	for i, b := range blocks {
		l, words := b.Layer(font.Pen{X: float64(room.Min.X) + anchor*width, Y: y + b.Extent().Ascent*sizes[i], Size: sizes[i]}, anchor)
		words.Ink, l.Halo = titleInk(o.Ink, ground, i > 0, sizes[i])
		layers, y = append(layers, l), y+heightOf(b)*sizes[i]+gap*sizes[0]
	}
	return layers, sizes[0], nil
}

func shortened(text string) string {
	const most = 40
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}

// heightOf leaves room for tails, so that titles with and without them keep to one baseline.
func heightOf(b layout.Block) float64 {
	const tail = 0.3
	return b.Extent().Height() + max(tail-b.Lines[len(b.Lines)-1].Descent, 0)
}

// titleInk returns the colour of words, and a halo if that alone would not part them from the ground.
func titleInk(given color.NRGBA, ground Ground, quiet bool, size float64) (script.Gradient, script.Halo) {
	c := given
	if c.A == 0 {
		if c = ink.RGB(0xffffff); len(ground.Tones) > 0 && ink.WantsDark(ground.Middle()) {
			c = ink.RGB(0x15161c)
		}
		if quiet && len(ground.Tones) > 0 {
			c = ink.Readable(ink.Mix(c, ground.Middle(), 0.22), 7, ground.Tones...)
		}
	}
	if len(ground.Tones) > 0 && ink.Contrast(c, ground.Tones...) >= ink.ForText {
		return script.Solid(c), script.Halo{}
	}
	behind := ink.RGB(0xffffff)
	if ink.WantsDark(c) {
		behind = ink.RGB(0)
	}
	return script.Solid(c), script.Halo{Reach: int(0.3*size) + 4, Strength: 2.4, Color: behind}
}

// during returns the pose of a title in a scene that starts at some tick, or nil if it always shows.
func during(t option.Title, s *script.Script, start int) func(int, timeline.Entry) script.Pose {
	if t.To == 0 && (t.From == 0 || t.From <= -fadeTime) {
		return nil
	}
	from, to := pace.Ticks(t.From, s.Rate), cmp.Or(pace.Ticks(t.To, s.Rate), math.MaxInt32)
	fade := float64(max(min(pace.Ticks(fadeTime, s.Rate), (to-from)/3), 1))
	return func(tick int, _ timeline.Entry) script.Pose {
		rise, fall := float64(start+tick-from+1)/fade, float64(to-start-tick)/fade
		if from == 0 { // the first frame is the thumbnail
			rise = 1
		}
		return script.Pose{Opacity: max(min(rise, fall, 1), 0)}
	}
}
