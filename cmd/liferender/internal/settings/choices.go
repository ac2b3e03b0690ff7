package settings

import (
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/internal/source/library"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// The modes that are typed by name, each in the order of the help.
var (
	aligns     = menu(seeds.AlignLeft, seeds.AlignCenter, seeds.AlignRight)
	axes       = menu(seeds.AxisX, seeds.AxisY)
	cameras    = menu(frames.CameraFit, frames.CameraAll, frames.CameraFollow, frames.CameraReveal, frames.CameraAuto)
	colorings  = menu(frames.ColorByAge, frames.ColorByLineage, frames.ColorByFate, frames.ColorByHeat, frames.ColorByState)
	engines    = menu(frames.EngineAuto, frames.EngineTiles, frames.EngineHash)
	lights     = menu(frames.LightType, frames.LightTube, frames.LightLamp, frames.LightNone)
	occasions  = menu(frames.Occasions()...)
	places     = menu(frames.PlaceTop, frames.PlaceMiddle, frames.PlaceBottom, frames.PlaceLeft, frames.PlaceRight)
	scales     = menu(palette.Log, palette.Linear)
	shapes     = menu(frames.ShapeSquare, frames.ShapeRound, frames.ShapeDot, frames.ShapeHex)
	styles     = menuOfRows[frames.Style](0, len(card.StyleNames()))
	symmetries = menu(seeds.SymmetryNone, seeds.SymmetryMirror, seeds.SymmetryMirror2, seeds.SymmetryRotate2, seeds.SymmetryRotate4, seeds.SymmetryAll,
		seeds.SymmetryRotate6, seeds.SymmetryMirror6)
	targets     = menuOfRows[frames.Target](1, len(target.All))
	transitions = menu(frames.TransitionCut, frames.TransitionFade, frames.TransitionLife)
	wants       = menu(seeds.WantLong, seeds.WantLively, seeds.WantSymmetric, seeds.WantLoop, seeds.WantVanish)
)

type mode interface {
	~int
	String() string
}

func menu[T mode](values ...T) words.Menu[T] { return values }

// menuOfRows returns the values of a mode that has a table of so many rows, from one on.
func menuOfRows[T mode](first T, rows int) (all words.Menu[T]) {
	for v := first; int(v) < rows; v++ {
		all = append(all, v)
	}
	return all
}

func listed(choices ...string) func() []string { return func() []string { return choices } }

func align(name string) (seeds.Align, error) {
	if strings.EqualFold(strings.TrimSpace(name), "centre") {
		return seeds.AlignCenter, nil
	}
	return aligns.Parse(name)
}

// ParseFormat returns the format with the given name, in any case. JPEG is "jpg" or "jpeg".
func ParseFormat(name string) (frames.Format, error) {
	if strings.EqualFold(strings.TrimSpace(name), "jpeg") {
		return frames.JPEG, nil
	}
	f, err := menu(format.Nameable()...).Parse(name)
	return frames.Format(f), err
}

func fontNames() (all []string) {
	for _, f := range font.Builtin() {
		all = append(all, f.Name)
	}
	return all
}

func ruleNames() (all []string) {
	for _, r := range rule.Named() {
		all = append(all, r.Name)
	}
	return all
}

// Descriptions says in a line what each of the Choices is, for the settings
// whose choices do not speak for themselves.
func (s Setting) Descriptions() map[string]string {
	lines := map[string]string{}
	switch s.Name {
	case "seed":
		for _, p := range library.All() {
			lines[p.Name] = p.Description
		}
	case "font":
		for _, f := range font.Builtin() {
			lines[f.Name] = f.Description
		}
	case "palette":
		for _, name := range palette.Names() {
			p, _ := palette.Parse(name) // a listed name always parses
			lines[name] = p.Description()
		}
	case "for":
		for _, t := range target.All {
			lines[t.Name] = t.Description
		}
	case "occasion":
		for _, o := range occasions {
			lines[o.String()] = o.Description()
		}
	case "light":
		lines["type"] = "a block lights the sharp type around it"
		lines["tube"] = "a neon tube joins the dots of each stroke"
		lines["lamp"] = "each dot is a round bulb"
		lines["none"] = "bare cells"
	case "style":
		lines["auto"] = "the occasion's own, or else write"
		lines["fireworks"] = "symmetric seeds rise, bloom and fade"
		lines["wreath"] = "a living ring or frame around the words"
		lines["snow"] = "sixfold crystals grow and drift"
		lines["inlay"] = "Life runs inside heavy letters"
		lines["photo"] = "an edge of a photograph crumbles into cells"
		lines["write"] = "gliders collide to light the words, and erase them again"
		lines["ignite"] = "the message stands until gliders set fire to it"
		lines["dissolve"] = "the message itself comes alive"
		lines["gather"] = "scattered cells come together as the message"
		lines["banner"] = "the message flies by as spaceships"
	}
	return lines
}
