package option

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
)

// A Clip has the groups that direct one world.
type Clip struct {
	Time
	Framing
	Look
	Marks
	Tiles
	Output
}

// A Given is an option, and whether it is set.
type Given struct {
	Name string
	Set  bool
}

// Names returns those of the options that are set, as a list in a sentence.
func Names(all ...Given) string {
	var names []string
	for _, g := range all {
		if g.Set && !slices.Contains(names, "--"+g.Name) {
			names = append(names, "--"+g.Name)
		}
	}
	return strings.Join(names, ", ")
}

// A Use is what the formats make of a clip.
type Use struct{ Drawn, Moving bool }

func (Use) unless(used bool, all ...Given) []Given {
	if used {
		return nil
	}
	return all
}

// Notes says where a Script differs from what the options might suggest.
func (o *Clip) Notes(s *script.Script, decor *Decor) (notes []string) {
	for _, f := range o.Formats {
		if fastest := f.Fastest(); fastest > 0 && (o.FPS > float64(fastest) || o.FPS == 0 && o.Target.FPS > fastest) {
			notes = append(notes, fmt.Sprintf("%v plays at most %d frames a second, so it runs at that rate", f, fastest))
		}
	}
	if s.Film() != nil { // the rest is for its shots
		return append(notes, o.Target.Notes(s, o.Formats)...)
	}
	u := Use{Drawn: o.Makes(format.Pictorial), Moving: o.Makes(format.Moving) && o.Strip == NoStrip}
	if unused := Names(slices.Concat(o.unusedInTime(u, s), o.Look.unused(u), o.Marks.unused(u), decor.unused(u))...); unused != "" {
		notes = append(notes, fmt.Sprintf("the %v has no use for %s", o.Formats[0], unused))
	}
	length, timed, fixed := s.Rate.Duration(s.Ticks()), u.Drawn && u.Moving, s.Lead().Fixed
	switch {
	case u.Drawn && !u.Moving && o.Strip == NoStrip && (o.Frames > 1 || o.Duration > 0 || len(o.Keys) > 1):
		notes = append(notes, "a still shows only the first frame of --frames, --duration or --key; --strip lays them all side by side")
	case timed && o.Duration > 0 && (length-o.Duration).Abs() > max(o.Duration/20, s.Rate.Duration(1)):
		notes = append(notes, fmt.Sprintf("it lasts %v, not the --duration of %v, as a loop is whole periods at this rate and within its limits",
			length.Round(10*time.Millisecond), o.Duration))
	}
	if timed && o.Camera == CameraFollow && fixed {
		notes = append(notes, "the seed stays where it is, so --camera follow does not move")
	}
	if u.Moving && !u.Drawn && (o.Camera == CameraReveal || len(o.Keys) > 0) && !fixed {
		notes = append(notes, "text has one view throughout, whatever --camera or --key says")
	}
	return append(notes, o.Target.Notes(s, o.Formats)...)
}

// unusedInTime returns the options of time and view that can do nothing in this clip.
func (o *Clip) unusedInTime(u Use, s *script.Script) []Given {
	var (
		framed, timed = u.Drawn || u.Moving, u.Drawn && u.Moving
		// A still of several takes is of the first, and a pattern of the last.
		several = s.Lead().Timeline.Takes > 1
		ordered = u.Moving || several && (o.Strip != NoStrip || o.Reverse)
	)
	return slices.Concat(
		u.unless(ordered || several && !u.Drawn, Given{"step", o.Step > 0}),
		u.unless(ordered, Given{"reverse", o.Reverse}),
		u.unless(u.Moving || several && !u.Drawn, Given{"bounce", o.Bounce}),
		u.unless(timed || o.Duration > 0 && (ordered || !u.Drawn), Given{"fps", o.FPS > 0}),
		u.unless(timed, Given{"plays", o.Plays > 0}, Given{"tween", Or(o.Tween, 0) > 0},
			Given{"hold", o.Hold != nil}, Given{"hold-end", o.HoldEnd != nil}, Given{"ramp", o.Ramp != nil}),
		u.unless(framed, Given{"view", o.HasView()}, Given{"margin", o.Margin != nil}),
		u.unless(o.Camera == CameraAll && framed || timed || u.Drawn && several, Given{"camera", !o.FitsAction()}),
		u.unless(framed, Given{"for", o.Target.Name != ""}),
		u.unless(u.Drawn, Given{"size", o.Size != image.Point{}}, Given{"cell", o.Cell > 0}),
	)
}
