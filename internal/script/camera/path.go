package camera

import (
	"image"
	"math"
	"sort"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells/quad"
)

// A Pose is what a camera that zooms freely looks at: so many cells across, about
// a centre that counts from Base.
type Pose struct {
	Base        image.Point
	X, Y, Width float64
}

// Fit returns the pose in which r just fits a stage.
func Fit(r image.Rectangle, stage image.Point) Pose {
	w, h := float64(r.Dx()), float64(r.Dy())
	return Pose{r.Min, w / 2, h / 2, max(w, h*float64(stage.X)/float64(stage.Y))}
}

// poseOf returns the pose of a view.
func poseOf(v View, stage image.Point) Pose {
	return Pose{v.Anchor, (float64(stage.X)/2 - v.X) / v.Scale(), (float64(stage.Y)/2 - v.Y) / v.Scale(), float64(stage.X) / v.Scale()}
}

// from returns p with another base.
func (p Pose) from(base image.Point) Pose {
	d := p.Base.Sub(base)
	return Pose{base, p.X + float64(d.X), p.Y + float64(d.Y), p.Width}
}

// Grid is a corner of the bins of every size in a zoom. Bins that line up with it
// are the quickest to read from a quadtree.
var Grid = image.Pt(quad.Margin, quad.Margin)

// corner returns the top left of the bin that holds a cell, among those that line up with Grid.
func corner(cell image.Point, bin int) image.Point {
	cell = cell.Sub(Grid)
	return image.Pt(whole.FloorDiv(cell.X, bin), whole.FloorDiv(cell.Y, bin)).Mul(bin).Add(Grid)
}

// LeastBin returns the fewest pixels along a bin in a zoom. Finer bins would cost
// much on a large stage, and show little.
func LeastBin(stage image.Point) float64 { return max(float64(max(stage.X, stage.Y))/1280, 1) }

// View returns p on a stage. Its bins double as it widens, and its anchor is also
// a corner of the next larger ones.
func (p Pose) View(stage image.Point) View {
	scale := float64(stage.X) / p.Width
	v := View{Pixels: scale, Bin: 1, Free: true}
	for v.Pixels < LeastBin(stage) {
		v.Pixels, v.Bin = 2*v.Pixels, 2*v.Bin
	}
	v.Anchor = corner(p.Base.Add(image.Pt(int(p.X), int(p.Y))), 2*v.Bin)
	p = p.from(v.Anchor)
	v.X, v.Y = float64(stage.X)/2-p.X*scale, float64(stage.Y)/2-p.Y*scale
	return v
}

// A Stop is a pose at a tick.
type Stop struct {
	Tick int
	Pose
}

// A Path goes through its Stops, whose ticks rise. Between two it zooms by the same
// factor each tick, about the one point that has the same place on screen in both.
// It comes to rest at a stop, unless the next leg goes on about the same point.
type Path struct {
	Stops []Stop
	// Ease is the ticks in which it changes its speed.
	Ease float64
}

// Camera returns one that goes along p.
func (p Path) Camera(stage image.Point) Camera {
	return func(tick float64) View { return p.At(tick).View(stage) }
}

// Keeping returns a camera that goes along p for so many ticks, but is never much wider than the subject of
// a tick, and shows no more to one side of it than to the other. It ends where p does.
func (p Path) Keeping(stage image.Point, ticks int, subject func(tick int) image.Rectangle) Camera {
	// It eases how far it is from p, in widths, so that what is near is as steady as what is far.
	offsets, shape := make([]box, ticks), float64(stage.Y)/float64(stage.X)
	for tick := range offsets {
		at, r := p.At(float64(tick)), subject(tick)
		fit := Fit(r, stage).from(at.Base)
		width := min(at.Width, max(fit.Width, p.Stops[0].Width))
		// A view that is much smaller than the subject may look past its edge.
		within := func(v, middle, spare float64) float64 {
			reach := max(spare, 0)/2 + min(max(spare, 0), width)/2
			return min(max(v, middle-reach), middle+reach)
		}
		offsets[tick] = box{
			(within(at.X, fit.X, float64(r.Dx())-width) - at.X) / at.Width,
			(within(at.Y, fit.Y, float64(r.Dy())-width*shape) - at.Y) / at.Width, math.Log(width / at.Width),
		}
	}
	smoother, last := Pursuit{Targets: make([]image.Rectangle, ticks)}, float64(max(ticks-1, 1))
	offsets = smoother.eased(offsets, max(int(p.Ease), 1))
	left := smoother.between(offsets, last)
	return func(tick float64) View {
		// It comes to rest, and what is left of the offset by then is made up all along the way.
		done := progress(min(tick/last, 1), 0.15, 1, 0)
		at, d := p.At(tick), smoother.between(offsets, done*last)
		d.add(left, -done)
		return Pose{at.Base, at.X + d[0]*at.Width, at.Y + d[1]*at.Width, at.Width * math.Exp(d[2])}.View(stage)
	}
}

// Staged returns a camera that rests on each view until it moves to the next, which
// takes so many ticks and is over at the arrival of the same number.
func Staged(views []View, arrivals []int, move int, stage image.Point) Camera {
	return func(tick float64) View {
		i := min(sort.SearchInts(arrivals, int(tick)+1), len(views)-1)
		if i == len(views)-1 || int(tick) <= arrivals[i]-move {
			return views[i]
		}
		stops := []Stop{{arrivals[i] - move, poseOf(views[i], stage)}, {arrivals[i], poseOf(views[i+1], stage)}}
		return Path{stops, float64(move)}.At(tick).View(stage)
	}
}

// At returns the pose at a time in ticks.
func (p Path) At(tick float64) Pose {
	i := sort.Search(len(p.Stops), func(i int) bool { return float64(p.Stops[i].Tick) >= tick })
	if i == 0 || i == len(p.Stops) || float64(p.Stops[i].Tick) == tick {
		return p.Stops[min(i, len(p.Stops)-1)].Pose
	}
	from, to := p.Stops[i-1], p.Stops[i]
	length := float64(to.Tick - from.Tick)
	share := progress((tick-float64(from.Tick))/length, min(p.Ease/length, 0.5), p.through(i-1, i), p.through(i, i))
	// Floats are finest at the closer end, if they count from there.
	a, b := from.Pose, to.Pose
	if b.Width < a.Width {
		a, b, share = b, a, 1-share
	}
	b = b.from(a.Base)
	width := a.Width * math.Pow(b.Width/a.Width, share)
	if b.Width > a.Width*(1+1e-9) {
		share = (width - a.Width) / (b.Width - a.Width)
	}
	return Pose{a.Base, a.X + (b.X-a.X)*share, a.Y + (b.Y-a.Y)*share, width}
}

// zoom returns the logarithm of how much the leg that ends at stop i widens in a tick.
func (p Path) zoom(i int) float64 {
	return math.Log(p.Stops[i].Width/p.Stops[i-1].Width) / float64(p.Stops[i].Tick-p.Stops[i-1].Tick)
}

// through returns the speed at a stop, as a share of the mean speed of a leg beside it.
func (p Path) through(stop, leg int) float64 {
	if stop == 0 || stop == len(p.Stops)-1 || p.zoom(stop)*p.zoom(stop+1) <= 0 {
		return 0
	}
	here := p.Stops[stop].Pose
	drift := func(other Pose) (x, y float64) { // of the centre, for each cell of width
		other = other.from(here.Base)
		return (other.X - here.X) / (other.Width - here.Width), (other.Y - here.Y) / (other.Width - here.Width)
	}
	x0, y0 := drift(p.Stops[stop-1].Pose)
	x1, y1 := drift(p.Stops[stop+1].Pose)
	if math.Hypot(x1-x0, y1-y0) > 0.04 {
		return 0
	}
	return min(math.Abs(p.zoom(stop)), math.Abs(p.zoom(stop+1))) / math.Abs(p.zoom(leg))
}

// progress returns the share of a leg that is done at a share t of its time. The speed
// goes from first to a steady one, and then to last, each within a share ease.
func progress(t, ease, first, last float64) float64 {
	steady := (1 - ease*(first+last)/2) / (1 - ease)
	// gained is the distance at time t, as the speed rises from 0 to 1 by half a cosine.
	gained := func(t float64) float64 {
		if t >= ease {
			return t - ease/2
		}
		return (t - ease/math.Pi*math.Sin(math.Pi*t/ease)) / 2
	}
	if t <= 0.5 {
		return first*t + (steady-first)*gained(t)
	}
	return 1 - last*(1-t) - (steady-last)*gained(1-t)
}
