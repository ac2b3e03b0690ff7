package marks

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/source/font"
)

// A Label is what frames.Label describes.
type Label struct {
	Text     string
	At, Size image.Point
	From, To int64
	Shift    image.Point
	Period   int
}

// Target returns the cells that l points at in a generation, but for a fraction of a cell.
func (l Label) Target(generation float64) (r image.Rectangle, rest script.Point) {
	laps := (generation - float64(l.From)) / float64(max(l.Period, 1))
	x, y := laps*float64(l.Shift.X), laps*float64(l.Shift.Y)
	moved := image.Pt(int(math.Floor(x)), int(math.Floor(y)))
	return image.Rectangle{Max: cmp.Or(l.Size, image.Pt(1, 1))}.Add(l.At).Add(moved), script.Point{X: x - float64(moved.X), Y: y - float64(moved.Y)}
}

// A Timing is what labels need to know of a clip.
type Timing struct {
	// First and Last are the generations shown, and Fade how many a label takes to appear.
	First, Last int64
	Fade        float64
	// Period, if not 0, is that of a loop, in which the camera travels by Shift. Labels
	// then speak of its first lap from the seed, and are repeated in the one shown.
	Period int
	Shift  image.Point
}

// When returns where a label points at a generation, and how strongly it shows.
func (t Timing) When(l Label, generation float64) (target image.Rectangle, rest script.Point, strength float64) {
	from, to := float64(l.From), float64(cmp.Or(l.To, math.MaxInt64))
	fadesIn, fadesOut, laps := l.From > t.First, l.To > 0 && l.To < t.Last, 0.0
	if period := float64(t.Period); period > 0 {
		laps = math.Floor((generation - from) / period)
		generation, to = generation-laps*period, min(to, from+period-1)
		// One that does not keep up with the loop must go before it jumps back.
		fadesIn = to < from+period-1 || l.Shift.Mul(t.Period) != t.Shift.Mul(max(l.Period, 1))
		fadesOut = fadesIn
	}
	target, rest = l.Target(generation)
	fade := max(min(t.Fade, (to-from+1)/3), 1)
	if strength = 1; fadesIn {
		strength = min(strength, (generation-from+1)/fade)
	}
	if fadesOut {
		strength = min(strength, (to-generation+1)/fade)
	}
	return target.Add(t.Shift.Mul(int(laps))), rest, max(strength, 0)
}

// A box is a rectangle of pixels, by its centre and half its size.
type box struct{ x, y, rx, ry float64 }

// boxOf returns the one that holds some cells.
func boxOf(cells image.Rectangle, v camera.View) box {
	x, y := v.Centre(cells)
	// A hexagon is taller than its row, by about a third of what the rows lean.
	across, down := float64(cells.Dx())+float64(cells.Dy()-1)*v.Lattice.Lean(), float64(cells.Dy())*v.Lattice.Rise()+0.58*v.Lattice.Lean()
	return box{x, y, across * v.Scale() / 2, down * v.Scale() / 2}
}

// leaning returns the outline of a target of so many cells, which its box holds.
func leaning(target box, cells image.Point, v camera.View) (outline box, lean float64) {
	if lean = v.Lattice.Lean() / v.Lattice.Rise(); lean != 0 {
		// The corners of hexagons reach a sixth of a cell beyond a line along their sides.
		target.rx += (1.0/6 - float64(cells.Y-1)*v.Lattice.Lean()/2) * v.Scale()
	}
	return target, lean
}

func (b box) grown(by float64) box { return box{b.x, b.y, b.rx + by, b.ry + by} }

// exit returns where a ray from the centre of b towards that of other leaves it.
func (b box) exit(other box) script.Point { return b.leaningExit(other, 0) }

// leaningExit is exit for a box that leans as an outline may.
func (b box) leaningExit(other box, lean float64) script.Point {
	dx, dy := other.x-b.x, other.y-b.y
	t := 1 / max(math.Abs(dx+lean*dy)/b.rx, math.Abs(dy)/b.ry, 1e-9)
	return script.Point{X: b.x + t*dx, Y: b.y + t*dy}
}

func (b box) overlap(other box) float64 {
	along := func(p, r, q, s float64) float64 { return max(min(p+r, q+s)-max(p-r, q-s), 0) }
	return along(b.x, b.rx, other.x, other.rx) * along(b.y, b.ry, other.y, other.ry)
}

// A placedLabel has its text measured, and its place found.
type placedLabel struct {
	Label
	lines []string
	font  *font.Font
	size  float64
	// text is where that is, from the edge of the target in the direction away.
	text box
	away script.Point
	gap  float64
}

// newPlaced breaks a label's text into lines that suit a stage.
func newPlaced(l Label, f *font.Font, size float64, stage image.Point) (p *placedLabel, err error) {
	p = &placedLabel{Label: l, font: f}
	if p.lines, err = wrapped(strings.TrimSpace(l.Text), f, size, max(0.45*float64(stage.X), min(9*size, 0.9*float64(stage.X)))); err != nil {
		return nil, err
	}
	if p.size, err = fitted(p.lines, f, size, lineShare*float64(stage.X)); err != nil {
		return nil, err
	}
	for _, line := range p.lines {
		width, _ := font.LabelWidth(line, f, p.size) // it has just been set
		p.text.rx = max(p.text.rx, width/2)
	}
	p.text.ry = labelLine * p.size * float64(len(p.lines)) / 2
	return p, nil
}

const labelLine = 1.2 // the height of a line, in sizes of type

// boxes returns the pixels of a label's target and of its text, and how strongly it
// shows. The text stays on the stage, and fades as the target leaves it.
func (p *placedLabel) boxes(t Timing, generation float64, v camera.View, stage image.Point) (target, text box, strength float64) {
	cells, rest, strength := t.When(p.Label, generation)
	dx, dy := v.Lattice.Across(rest.X*v.Scale(), rest.Y*v.Scale())
	target = boxOf(cells, v).grown(p.size / 4)
	target.x, target.y = target.x+dx, target.y+dy
	w, h := float64(stage.X), float64(stage.Y)
	inside := min(target.x+target.rx, w-target.x+target.rx, target.y+target.ry, h-target.y+target.ry)
	text = p.text
	text.x, text.y = target.x+p.away.X*(target.rx+p.gap+text.rx), target.y+p.away.Y*(target.ry+p.gap+text.ry)
	edge := text.grown(min(p.size/3, w/2-text.rx))
	text.x, text.y = math.Round(min(max(text.x, edge.rx), w-edge.rx)), math.Round(min(max(text.y, edge.ry), h-edge.ry))
	return target, text, strength * min(max(inside/(p.size/2), 0), 1)
}

// leader returns the ends of the arrow from a text to its target. From a text that
// had to go within an outline, it points at the middle of that.
func (p *placedLabel) leader(target, text box, lean float64) (from, to script.Point) {
	near := text.grown(p.size / 5)
	if near.overlap(target) == 0 {
		return near.exit(target), target.leaningExit(near, lean)
	}
	if target.x == near.x && target.y == near.y {
		target.y++
	}
	return near.exit(target), near.grown(p.size).exit(target)
}

// Labels are those of a panel.
type Labels struct {
	Timing
	all []*placedLabel
	// Crowded is true if some label found no clear place.
	Crowded bool
}

// Part returns the marks of the labels in a look.
func (ls *Labels) Part(look Sheet) Part {
	page, stage, inset := look.Palette.Background(), look.Stage, look.Inset
	return func(s script.Facts) []script.Mark {
		var lines, texts []script.Mark
		for _, p := range ls.all {
			target, words, strength := p.boxes(ls.Timing, s.Generation, s.View, stage)
			if strength = math.Round(strength*8) / 8; strength == 0 {
				continue
			}
			m := script.Mark{Size: max(math.Round(p.size/10), 1), Color: script.Ink(page, strength), Halo: page, Within: image.Rectangle{Max: stage}}
			m.Halo.A = uint8(float64(page.A) * strength)
			lean := 0.0
			if outline := m; p.Size != (image.Point{}) {
				target, lean = leaning(target, p.Size, s.View)
				outline.Kind, outline.Lean = script.OutlineMark, lean
				outline.From, outline.To = script.Point{X: target.x - target.rx, Y: target.y - target.ry}, script.Point{X: target.x + target.rx, Y: target.y + target.ry}
				lines = append(lines, outline.Moved(inset))
			}
			m.Kind = script.ArrowMark
			m.From, m.To = p.leader(target, words, lean)
			lines = append(lines, m.Moved(inset))
			for i, line := range p.lines {
				m.Kind, m.Text, m.Font, m.Size, m.Anchor = script.TextMark, line, p.font, p.size, 0.5
				m.From, m.To = script.Point{X: words.x, Y: words.y - words.ry + (float64(i)+0.5)*labelLine*p.size}, script.Point{}
				texts = append(texts, m.Moved(inset))
			}
		}
		return slices.Concat(lines, texts)
	}
}
