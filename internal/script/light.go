package script

import (
	"image"
	"image/color"
	"math"

	"github.com/liferender/liferender/internal/script/camera"
)

// Light is what shines around cells. It lies behind them, and changes only when
// a lamp goes on or off.
type Light struct {
	Lamps []Lamp
	// View is the one in which the lamps are drawn. Any other only moves them.
	View camera.View
	// The lamps move by Shift cells every Period generations, if that is not 0.
	Shift  image.Point
	Period int
	// Reach scales how far their halos go, from 1 down to 0 for none.
	Reach float64
}

// A Point is a place on the plane, in cells. The cell 0,0 has its middle at ½,½.
type Point struct{ X, Y float64 }

// A Lamp is a coloured body with a halo. Bodies that touch look like one.
type Lamp struct {
	Color color.NRGBA
	// The halo is round Centre, and suits lamps that are Spacing cells apart.
	Centre  Point
	Spacing float64
	// The body is all within Radius of the Lines, and of the convex Areas.
	Lines, Areas [][]Point
	Radius       float64
	// Matte keeps the body flat, and the cells on it faint, for a picture.
	Matte bool

	// It is lit from generation On, counted from the seed, until just before Off;
	// and if Period is not 0, only in those phases whose bits are set.
	On, Off int64
	Period  int
	Phases  uint32
}

// Never is the Off of a lamp that stays lit.
const Never = math.MaxInt64

// Lit reports whether l shines in a generation.
func (l *Lamp) Lit(generation int64) bool {
	return l.On <= generation && generation < l.Off && (l.Period == 0 || l.Phases>>(generation%int64(l.Period))&1 != 0)
}
