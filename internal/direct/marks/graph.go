package marks

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sort"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// A Graph is population against generation.
type Graph struct {
	counts     []count // in order, from one end of the axis to the other
	across, up axis
	// origin is the seed's own generation. If it loops, generations count from lap instead.
	origin, lap int64
	loops       bool
	// grows is true if the curve ends at the generation that shows.
	grows bool
}

// ShareScale gives graphs one axis of populations, so that they can be compared. It is a
// log scale if a plain one would flatten most of the curves.
func ShareScale(all ...*Graph) {
	least, most, flat, length := math.Inf(1), 1.0, 0.0, 0.0
	for _, g := range all {
		for _, c := range g.counts {
			if most = max(most, c.population); c.population > 0 {
				least = min(least, c.population)
			}
		}
	}
	for _, g := range all {
		for i, c := range g.counts[1:] {
			along := g.across.share(c.generation) - g.across.share(g.counts[i].generation)
			if length += along; c.population > 0 && c.population < most/10 {
				flat += along
			}
		}
	}
	up := axis{to: most}
	if most >= logRatio*least && flat > 0.45*length {
		up.from, up.log = math.Pow10(int(math.Log10(least)+1e-9)), true
	}
	for _, g := range all {
		g.up = up
	}
}

// GraphHeight returns the pixels that one takes, beside captions of some size.
func GraphHeight(size float64) int { return int(max(5.4*size, min(8*size, 140))) &^ 1 }

// InBar returns the plot at the foot of a canvas, whose bar has captions of some size.
func InBar(canvas image.Point, size float64, p palette.Palette, counter bool) Plot {
	return Plot{Box: image.Rect(0, canvas.Y-GraphHeight(size), canvas.X, canvas.Y), Size: size, Palette: p, Mat: bandStrength, Counts: !counter}
}

// A Plot says how a graph is drawn.
type Plot struct {
	Box     image.Rectangle
	Size    float64 // that of captions
	Palette palette.Palette
	// Mat is the strength of the ink behind it.
	Mat float64
	// Name follows its heading. Counts is true if the population does.
	Name   string
	Counts bool
	// Still draws all of the curve at once. Dots are the generations, from the seed, to mark on it.
	Still bool
	Dots  []int64
}

// The strengths of a graph's inks. A GIF's hard edges must keep the axis, and drop the area.
const gridStrength, axisStrength, areaStrength = 0.15, 0.58, 0.46

// colors returns those of the curve and of the area under it, and the shades of them that a palette should have.
func (p Plot) colors() (line, area color.NRGBA, shades []color.NRGBA) {
	const steps = 16
	line, area = p.Palette.At(0.2), p.Palette.At(0.85)
	var ground color.NRGBA
	if page := p.Palette.Background(); page.A == 0 {
		line, area = script.OnAnyPage(line), script.OnAnyPage(area)
	} else {
		ground = script.Ink(page, p.Mat)
	}
	faded := func(c color.NRGBA, share float64) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, uint8(share * 0xff)} }
	for step := 1.0; step <= steps; step++ {
		shades = append(shades, script.Over(ground, faded(area, areaStrength*step/steps)), script.Over(ground, faded(line, math.Ceil(step/3)/math.Ceil(steps/3.0))))
	}
	return line, faded(area, areaStrength), shades
}

// Layer returns the graph, with a dot that follows some cells unless they are nil.
func (g *Graph) Layer(of *script.Life, p Plot) script.Layer {
	page := p.Palette.Background()
	accent, shade, inks := p.colors()
	size := math.Round(min(max(0.54*p.Size, min(p.Size, 15)), max(float64(p.Box.Dx())/20, smallestType)))
	area, fixed, heading := g.axes(p, size)
	width := max(size/9, 1.5)
	line := g.line(area, width)
	outline := append(slices.Clone(line), script.PointAt(area.Max), script.PointAt(image.Pt(area.Min.X, area.Max.Y)))
	curve, under := script.Mark{Kind: script.CurveMark, Path: &line, Size: width, Color: accent}, script.Mark{Kind: script.AreaMark, Path: &outline, Color: shade}
	spot := script.Ink(page, 1)
	if page.A == 0 { // its grey would be the faintest thing on the curve
		spot = color.NRGBA{shade.R, shade.G, shade.B, 0xff}
	}
	dot := func(generation float64) script.Mark {
		if generation += float64(g.origin); g.loops {
			generation = math.Mod(generation-float64(g.origin+g.lap), g.across.to)
		}
		at := pointAt(line, float64(area.Min.X)+float64(area.Dx())*g.across.share(generation))
		return script.Mark{Kind: script.CurveMark, From: at, Size: math.Round(max(0.52*size, 7)), Color: spot}
	}
	var dots []script.Mark
	for _, generation := range p.Dots {
		dots = append(dots, dot(float64(generation)))
	}
	m := &script.Marks{Of: of, Page: page, Inks: inks}
	m.Draw = func(f script.Facts) []script.Mark {
		all := append(slices.Clone(fixed), under, curve)
		if of == nil {
			return append(all, dots...)
		}
		now := dot(f.Generation)
		if g.grows && !p.Still {
			past := image.Rect(0, 0, int(math.Round(now.From.X)), p.Box.Dy())
			all[len(all)-2].Within, all[len(all)-1].Within = past, past
		}
		if p.Counts {
			all = append(all, text(grouped(int64(f.Count.Population)), heading.X, heading.Y, 0, size, accent))
		}
		return append(all, now)
	}
	return script.Layer{Content: m, Box: p.Box}
}

// axes returns the area of the curve, the marks around it, and where the heading ends.
func (g *Graph) axes(p Plot, size float64) (area image.Rectangle, all []script.Mark, heading script.Point) {
	page, width := p.Palette.Background(), float64(p.Box.Dx())
	ink, margin, hair := script.QuietInk(page), math.Round(max(width/32, size/2)), max(int(size/20), 1)
	area.Min.Y, area.Max.Y = int(2.4*size), p.Box.Dy()-int(max(2*size, 0.24*float64(p.Box.Dy())))
	ups, gutter := g.up.ticks(max(float64(area.Dy())/(1.3*size), 2.5)), 0.0
	for _, t := range ups {
		gutter = max(gutter, widthOf(t.text, size))
	}
	// The axis of generations is named before its first number.
	name, below := "generation", float64(area.Max.Y)+1.1*size
	if width < 30*size {
		name = "gen"
	}
	start := margin + widthOf(name, size) + 0.4*size
	area.Min.X, area.Max.X = int(max(margin+gutter+size/2, start+size/2)), int(width-margin)
	area.Min.X = min(area.Min.X, area.Max.X-1)
	words := []script.Mark{text(name, margin, below, 0, size, ink)}
	for _, t := range ups {
		y := area.Max.Y - int(math.Round(t.share*float64(area.Dy())))
		words = append(words, text(t.text, float64(area.Min.X)-size/2, float64(y), 1, size, ink))
		if y < area.Max.Y {
			all = append(all, script.Box(image.Rect(area.Min.X, y, area.Max.X, y+hair), script.Ink(page, gridStrength)))
		}
	}
	rule := script.Ink(page, axisStrength)
	all = append(all, script.Box(image.Rect(area.Min.X, area.Max.Y, area.Max.X, area.Max.Y+hair), rule))

	free := start - 1
	const fewest, most = 3, 10
	for _, t := range g.across.ticks(min(max(float64(area.Dx())/(size*(0.6*float64(len(short(g.across.to)))+1.6)), fewest), most)) {
		x, half := area.Min.X+int(math.Round(t.share*float64(area.Dx()-hair))), widthOf(t.text, size)/2
		all = append(all, script.Box(image.Rect(x, area.Max.Y+hair, x+hair, area.Max.Y+int(0.35*size)), rule))
		if middle := min(max(float64(x), start+half), width-margin/4-half); middle-half >= free {
			words, free = append(words, text(t.text, middle, below, 0.5, size, ink)), middle+half+0.7*size
		}
	}

	title := "population"
	if p.Name != "" {
		title += ": " + p.Name
	}
	heading = script.Point{X: margin + widthOf(title, size) + 0.45*size, Y: 1.05 * size}
	words = append(words, text(title, margin, heading.Y, 0, size, ink))
	if note := g.scaleNote(); note != "" && heading.X+0.6*size*float64(len(grouped(int64(g.up.to))))+widthOf(note, size) < width-margin {
		words = append(words, text(note, width-margin, heading.Y, 1, size, ink))
	}
	return area, append(all, words...), heading
}

func (g *Graph) scaleNote() string {
	switch {
	case g.up.log && g.across.log:
		return "log scales"
	case g.up.log || g.across.log:
		return "log scale"
	}
	return ""
}

// line returns the curve in an area. Counts that are nearer than a pitch give their mean, or they would blot it.
func (g *Graph) line(area image.Rectangle, pitch float64) (points []script.Point) {
	var sum script.Point
	var n, start float64
	for i, c := range g.counts {
		p := script.Point{
			X: float64(area.Min.X) + float64(area.Dx())*g.across.share(c.generation),
			Y: float64(area.Max.Y) - float64(area.Dy())*max(g.up.share(c.population), 0),
		}
		if n > 0 && (p.X-start >= pitch || i == 1 || i == len(g.counts)-1) {
			points, sum, n = append(points, script.Point{X: sum.X / n, Y: sum.Y / n}), script.Point{}, 0
		}
		if n == 0 {
			start = p.X
		}
		sum, n = sum.Plus(p), n+1
	}
	return append(points, sum)
}

// pointAt returns that of a line at some x, or else its nearer end.
func pointAt(line []script.Point, x float64) script.Point {
	i := sort.Search(len(line), func(i int) bool { return line[i].X > x })
	if i == 0 || i == len(line) {
		return line[max(i-1, 0)]
	}
	a, b := line[i-1], line[i]
	return script.Point{X: x, Y: a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)}
}
