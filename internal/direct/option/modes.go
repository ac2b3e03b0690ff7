package option

// A Camera is a way to choose the view.
type Camera int

// The cameras.
const (
	CameraFit Camera = iota
	CameraAll
	CameraFollow
	CameraReveal
	CameraAuto
)

// A ColorBy is what decides a cell's colour.
type ColorBy int

// What can decide it.
const (
	ByDefault ColorBy = iota
	ByAge
	ByLineage
	ByFate
	ByHeat
	ByState
)

// A Strip says whether frames stand side by side.
type Strip int

// The kinds of strip.
const (
	NoStrip Strip = iota
	NumberedStrip
	BareStrip
)

// A Place is where a title goes.
type Place int

// The places.
const (
	Bottom Place = iota
	Top
	Middle
	Left
	Right
)
