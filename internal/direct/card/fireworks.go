package card

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
)

// riseTime is the generations before a firework blooms, and fadeTime the last of its life.
const riseTime, fadeTime = 7, 9

// shells are eightfold seeds that spread wide and round under B3/S23, and vanish within 45
// generations: the best of 18 million. Each has a bit for each cell x,y with y ≤ x < 7, x by x.
var shells = [...]uint32{
	0x10df632, 0x18d5570, 0x168ceea, 0x14d48e8, 0x02ed08f, 0x1ac7088, 0x06be41f, 0x0cad07c, 0x1ad9144, 0x069d653, 0x1e62c9a, 0x16c00a9, 0x0e93c60, 0x0aea260,
}

// A bloom is the generations of a shell on the open plane, round the cell 0,0.
type bloom struct {
	generations []*cells.Set
	radius      int
}

// bloomOf runs a shell until it has vanished, or for so many generations at most.
func bloomOf(shell uint32, most int) (b bloom) {
	const side, reach = 7, 26
	middle := image.Pt(reach, reach)
	sky := newBoard(middle.Mul(2).Add(image.Pt(1, 1)), func(image.Point) bool { return true })
	for x := range side {
		for y := range x + 1 {
			for _, o := range cells.Orientations() {
				sky.live[sky.place(o.Point(image.Pt(x, y)).Add(middle))] = uint8(shell & 1)
			}
			shell >>= 1
		}
	}
	for live := sky.cells(); live.Len() > 0 && len(b.generations) < most; live = sky.cells() {
		b.generations, b.radius = append(b.generations, live.Moved(middle.Mul(-1))), max(b.radius, live.Bounds().Dx()/2)
		sky.step(conway)
	}
	return b
}

// A spot is where something appears, how far it reaches, and when.
type spot struct {
	at            image.Point
	radius, start int
}

// scatter gives each spot the place, of some that are tried, that is clearest of the
// boxes, of the stage's edges, and of the others that show with it for some length of a period.
func (l *loop) scatter(spots []spot, boxes []image.Rectangle, length int, overhang float64) {
	const tries, rounds = 100, 6
	// The first frame is the thumbnail, and so counts most.
	opening := func(s spot) bool { return whole.Mod(-s.start, l.period) < length-fadeTime/2 }
	merit := func(i int, p image.Point, others []spot) float64 {
		own := spots[i]
		r := float64(own.radius)
		sum := min(float64(min(p.X, p.Y, l.stage.Max.X-p.X, l.stage.Max.Y-p.Y))/r-1+overhang, 0) * 9
		for _, box := range boxes {
			sum += min((distance(p, box)-float64(l.pixels(haloReach)))/r-1, 0) * 9
		}
		for k, other := range others {
			if k != i {
				apart := distance(p, image.Rectangle{other.at, other.at}) / (r + float64(other.radius))
				together := max(1-float64(min(whole.Mod(own.start-other.start, l.period), whole.Mod(other.start-own.start, l.period)))/float64(length), 0.1)
				if opening(own) && opening(other) {
					together = 1.5
				}
				sum -= math.Sqrt(together) * (5*max(1-apart, 0) + math.Exp(-apart/1.5))
			}
		}
		return sum
	}
	for round := range rounds {
		for i := range spots {
			others, best := spots[:i], math.Inf(-1)
			if round > 0 {
				others, best = spots, merit(i, spots[i].at, spots)
			}
			for try := round * tries; try < (round+1)*tries; try++ {
				p := image.Pt(int(whole.Noise(l.RandomSeed, 1, i, try)*float64(l.stage.Dx())), int(whole.Noise(l.RandomSeed, 2, i, try)*float64(l.stage.Dy())))
				if m := merit(i, p, others); m > best {
					spots[i].at, best = p, m
				}
			}
		}
	}
}

// sky lays the words out in the middle of the sheet, with as much open sky around them as they can
// spare. Many words leave it all on one side, where it is of more use than a strip all round.
func (s *sheet) sky(st stack, cell int) (p *page) {
	all := s.margins(0.075, cell)
	wide := 2*all.Dx() > 3*all.Dy()
	for _, share := range []float64{0.4, 0.56} {
		inset := image.Pt(0, max(all.Dy()-int(share*float64(s.stage.Dy())), 0)/2)
		if wide {
			inset = image.Pt(int(float64(all.Dx())*0.34*(1-share)), int(float64(all.Dy())*0.3*(1-share)))
		}
		if s.isEmoji() || s.pictureShape() != (image.Point{}) {
			inset = inset.Div(3)
		}
		p = s.lay(st, room{box: image.Rectangle{all.Min.Add(inset), all.Max.Sub(inset)}}, s.pictureShape())
		if p != nil && p.rest.ease > 0.8 && p.greeting.sizes[hero] > 0.075*s.unit {
			return p
		}
	}
	low := all
	if low.Min.Y = max(all.Min.Y, s.shorterSide()*31/100); wide {
		low = all
		low.Min.X, low.Max.X = all.Min.X+all.Dx()/7, all.Max.X-all.Dx()/7
	}
	if p == nil || p.rest.ease < 0.8 {
		p = cmp.Or(s.lay(st, room{box: low}, s.pictureShape()), p)
	}
	if p == nil {
		p = s.lay(st, room{box: all}, s.pictureShape())
	}
	return p
}

// planFireworks has symmetric seeds rise, bloom and fade around the words, each in a world of its own.
func planFireworks(_ context.Context, s *sheet) (writer, error) {
	st := s.stack(0.3)
	cell := s.finestCell(1)
	p := s.sky(st, cell)
	if p == nil {
		return nil, s.tooLong(st.measures)
	}
	words, mask, shade := s.words(p, 0.3), s.clearOf(p.boxes(), haloReach, 0.02), s.clearOf(p.boxes(), haloReach, 0.13)
	return s.looping(5.8, 12.5, func(l *loop) *script.Script {
		const atOnce, lifeTime = 5, 42
		length := min(lifeTime+3, l.period-riseTime-2)
		area := float64(s.stage.Dx()*s.stage.Dy()) / float64(s.shorterSide()*s.shorterSide())
		spots, first := make([]spot, int(atOnce*math.Sqrt(min(area, 3))*float64(l.period)/float64(length)+0.5)), int(s.RandomSeed%uint64(len(shells)))
		blooms := make([]bloom, len(spots))
		for i := range spots {
			blooms[i] = bloomOf(shells[(first+i)%len(shells)], length)
			spots[i] = spot{radius: blooms[i].radius * cell, start: whole.Mod(i*l.period/len(spots)-length*2/3, l.period)}
		}
		l.scatter(spots, p.boxes(), length, 0)
		var lights, sparks []script.Layer
		for i, at := range spots {
			// One that the words would cut is better left out, unless the sky would be empty.
			if slices.ContainsFunc(p.boxes(), func(box image.Rectangle) bool { return distance(at.at, box) < 0.9*float64(at.radius) }) && i%3 > 0 {
				continue
			}
			c := s.theme.cells[i%len(s.theme.cells)]
			sparks = append(sparks, l.firework(blooms[i], at, cell, c))
			if sparks[len(sparks)-1].Mask = mask; s.theme.glows && l.e.Halo == 0 {
				lights = append(lights, l.flash(at, len(blooms[i].generations), c, shade))
			}
		}
		return l.scriptOf(append(lights, sparks...), words, "fireworks", true)
	}), nil
}

// firework returns the layer of a bloom that opens at a spot. Its rise is drawn, and the rest is Life.
func (l *loop) firework(b bloom, at spot, cell int, c color.NRGBA) script.Layer {
	climb := b.radius * 7 / 5
	generations := slices.Repeat([]*cells.Set{new(cells.Set)}, l.period)
	height := func(g int) int { return int(float64(climb) * math.Pow(1-float64(g)/riseTime, 1.5)) }
	for g := range riseTime {
		streak := new(cells.Set)
		for y := height(g + 1); y < height(g); y++ {
			streak.Add(image.Pt(0, y))
		}
		generations[whole.Mod(at.start-riseTime+g, l.period)] = streak
	}
	for g, live := range b.generations {
		generations[(at.start+g)%l.period] = live
	}
	hot := ink.Mix(c, ink.RGB(0xffffff), 0.62)
	if l.theme.light {
		hot = ink.Mix(c, ink.RGB(0), 0.15)
	}
	style := cellStyle{
		cell: cell, shape: script.Circle, trail: 8,
		live: []script.CellInk{{Color: hot, Size: 1}}, dead: fading(c, 2, [2]float64{0.75, 0.42}, [2]float64{1, 1}),
	}
	reach := (b.radius + 2) * cell
	box := image.Rect(-reach, -reach, reach, (climb+1)*cell).Add(at.at)
	layer := l.layer(generations, box, image.Pt(reach-cell/2, reach-cell/2), style)
	layer.Content.Follows().Blooms = func(take int) bool { return take%l.period == at.start }
	layer.Pose = func(_ int, e timeline.Entry) script.Pose {
		if age := l.position(e, at.start); age < float64(l.period-riseTime) {
			return script.Pose{Opacity: min(max(float64(min(len(b.generations)+fadeTime/2, l.period-riseTime-1))-age, 0)/fadeTime, 1)}
		}
		return script.Pose{Opacity: 1}
	}
	return layer
}

// flash returns the light that a firework casts on the sky. It changes in few steps, as each costs a GIF bytes.
func (l *loop) flash(at spot, length int, c color.NRGBA, mask *image.Alpha) script.Layer {
	reach := at.radius * 13 / 10
	// A pale light would turn grey as it thins.
	c = ink.Mix(ink.Vivid(c), l.theme.tones[0], 0.1)
	fill := &script.Fill{Gradient: script.Gradient{From: script.PointAt(image.Pt(reach, reach)), To: script.PointAt(image.Pt(reach, 0)), Radial: true}}
	for i := range 17 {
		t := 1 - float64(i)/16
		fill.Colors = append(fill.Colors, ink.Faded(c, 0.24*t*t*(3-2*t)))
	}
	return script.Layer{Content: fill, Box: image.Rect(-reach, -reach, reach, reach).Add(at.at), Mask: mask, Pose: func(_ int, e timeline.Entry) script.Pose {
		steps := 3 * float64(1+l.line.Tween)
		return script.Pose{Opacity: math.Ceil(steps*min(max(float64(length)-2-l.position(e, at.start), 0)/(1.5*fadeTime), 1)) / steps}
	}}
}
