package frames

import (
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
)

// A Camera is a way to choose the view.
type Camera int

// The cameras.
const (
	// CameraFit is one fixed view of the action, which escaping spaceships leave.
	CameraFit = Camera(option.CameraFit)
	// CameraAll is one fixed view of everything that ever lives.
	CameraAll = Camera(option.CameraAll)
	// CameraFollow pans and zooms with the action. With Options.Cell it only pans.
	CameraFollow = Camera(option.CameraFollow)
	// CameraReveal starts on a few busy cells and pulls back to the whole, while
	// time speeds up to match.
	CameraReveal = Camera(option.CameraReveal)
	// CameraAuto is CameraFit, except in a run with no length given that would leave
	// that view nearly empty for long. There it starts closer, and pulls back in stages.
	CameraAuto = Camera(option.CameraAuto)
)

var cameraNames = words.List[Camera]{CameraFit: "fit", CameraAll: "all", CameraFollow: "follow", CameraReveal: "reveal", CameraAuto: "auto"}

// String returns the camera's name, such as "follow".
func (c Camera) String() string { return cameraNames.String(c) }

// An Engine is a way to run the cells. It never changes which of them live.
type Engine int

// The engines. Only tiles can run a seed on a board.
const (
	EngineAuto  = Engine(engine.Auto)    // whichever is doing less work
	EngineTiles = Engine(engine.OnTiles) // steps what changes; best for chaos
	EngineHash  = Engine(engine.OnHash)  // HashLife; best for regular patterns and the far future
)

var engineNames = words.List[Engine]{EngineAuto: "auto", EngineTiles: "tiles", EngineHash: "hash"}

// String returns the engine's name, such as "hash".
func (e Engine) String() string { return engineNames.String(e) }

// A Shape is the outline of a cell. The zero value is ShapeRound where cells are
// large enough to show it, and otherwise ShapeSquare; or ShapeHex under a hexagonal rule.
type Shape int

// The shapes.
const (
	ShapeSquare = Shape(script.Square)
	ShapeRound  = Shape(script.Round)  // a square with rounded corners
	ShapeDot    = Shape(script.Circle) // a circle
	// ShapeHex is for a hexagonal rule. It and ShapeDot draw the cells on their true
	// lattice, where each row lies half a cell to the left of the one above.
	ShapeHex = Shape(script.Hexagon)
)

var shapeNames = words.List[Shape]{ShapeSquare: "square", ShapeRound: "round", ShapeDot: "dot", ShapeHex: "hex"}

// String returns the shape's name, such as "round", or "" for the zero value.
func (s Shape) String() string { return shapeNames.String(s) }

// A ColorBy is what decides the colour of a cell. The zero value is ColorByAge;
// ColorByState under a rule table, History or Super;
// or ColorByLineage for a seed with a part from Seed.Colored; and on a card, unless
// Options.MaxAge or Options.AgeScale is set.
type ColorBy int

// What can decide it.
const (
	// ColorByAge runs along the palette as a cell grows older.
	ColorByAge = ColorBy(option.ByAge)
	// ColorByLineage gives a newborn the mean colour of its live neighbours, which
	// age then only shades. The cells of the seed have those of its picture, or
	// else the palette spread across it.
	ColorByLineage = ColorBy(option.ByLineage)
	// ColorByFate marks the cells that are about to be born, to live on and to die.
	ColorByFate = ColorBy(option.ByFate)
	// ColorByHeat shows how often each cell has changed since the seed, or in a
	// loop, within a period.
	ColorByHeat = ColorBy(option.ByHeat)
	// ColorByState gives each state a colour: the rule's own, or else one from the palette,
	// which also wins if it is set. The time since a cell changed only shades it.
	ColorByState = ColorBy(option.ByState)
)

var colorByNames = words.List[ColorBy]{ColorByAge: "age", ColorByLineage: "lineage", ColorByFate: "fate", ColorByHeat: "heat", ColorByState: "state"}

// String returns the name of c, such as "lineage", or "" for the zero value.
func (c ColorBy) String() string { return colorByNames.String(c) }
