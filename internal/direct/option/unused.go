package option

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
)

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

func unless(used bool, all ...Given) []Given {
	if used {
		return nil
	}
	return all
}

// Notes says where a Script differs from what the options might suggest.
func (o *Clip) Notes(s *script.Script) []string {
	var notes script.Notes
	for _, f := range o.Formats {
		fastest := f.Fastest()
		notes.AddIf(fastest > 0 && cmp.Or(o.FPS, float64(o.Target.FPS)) > float64(fastest), "%v plays at most %d frames a second, so it runs at that rate", f, fastest)
	}
	if s.Film() != nil { // the rest is for its shots
		return append(notes, o.Target.Notes(s, o.Formats)...)
	}
	drawn, moving := o.Makes(format.Pictorial), o.Makes(format.Moving) && o.Strip == NoStrip
	unused := Names(slices.Concat(o.unusedInTime(drawn, moving, s), unless(drawn, o.forPictures()...))...)
	notes.AddIf(unused != "", "the %v has no use for %s", o.Formats[0], unused)
	length, timed, fixed := s.Rate.Duration(s.Ticks()), drawn && moving, s.Lead().Fixed
	notes.AddIf(drawn && !moving && o.Strip == NoStrip && (o.Frames > 1 || o.Duration > 0 || len(o.Keys) > 1),
		"a still shows only the first frame of --frames, --duration or --key; --strip lays them all side by side")
	notes.AddIf(timed && o.Duration > 0 && (length-o.Duration).Abs() > max(o.Duration/20, s.Rate.Duration(1)),
		"it lasts %v, not the --duration of %v, as a loop is whole periods at this rate and within its limits", length.Round(10*time.Millisecond), o.Duration)
	notes.AddIf(timed && o.Camera == CameraFollow && fixed, "the seed stays where it is, so --camera follow does not move")
	notes.AddIf(moving && !drawn && (o.Camera == CameraReveal || len(o.Keys) > 0) && !fixed, "text has one view throughout, whatever --camera or --key says")
	return append(notes, o.Target.Notes(s, o.Formats)...)
}

// forPictures returns the options that do nothing unless cells are drawn.
func (o *Clip) forPictures() []Given {
	d := &o.Decor
	return []Given{
		{"palette", o.HasPalette()}, {"background", o.Palette.WithBackground(nil) != o.Palette},
		{"color-by", o.ColorBy != ByDefault}, {"max-age", o.MaxAge > 0}, {"age-scale", o.AgeScale != nil},
		{"trail", o.Trail != nil}, {"shape", o.Shape != 0}, {"gap", o.Gap != nil}, {"grid", o.Grid != nil}, {"glow", o.Glow > 0},
		{"caption", o.Caption != ""}, {"counter", o.Counter}, {"graph", o.Graph}, {"counts", o.Counts}, {"rulers", o.Rulers}, {"label", len(o.Labels) > 0},
		{"background", d.Gradient != nil || d.Background != nil}, {"logo", d.Logo != nil}, {"title", len(d.Titles) > 0}, {"ink", d.Ink.A != 0},
	}
}

// unusedInTime returns the options of time and view that can do nothing in this clip.
func (o *Clip) unusedInTime(drawn, moving bool, s *script.Script) []Given {
	var (
		framed, timed = drawn || moving, drawn && moving
		// A still of several takes is of the first, and a pattern of the last.
		several = s.Lead().Timeline.Takes > 1
		ordered = moving || several && (o.Strip != NoStrip || o.Reverse)
	)
	return slices.Concat(
		unless(ordered || several && !drawn, Given{"step", o.Step > 0}),
		unless(ordered, Given{"reverse", o.Reverse}),
		unless(moving || several && !drawn, Given{"bounce", o.Bounce}),
		unless(timed || o.Duration > 0 && (ordered || !drawn), Given{"fps", o.FPS > 0}),
		unless(timed, Given{"plays", o.Plays > 0}, Given{"tween", Or(o.Tween, 0) > 0},
			Given{"hold", o.Hold != nil}, Given{"hold-end", o.HoldEnd != nil}, Given{"ramp", o.Ramp != nil}),
		unless(framed, Given{"view", o.HasView()}, Given{"margin", o.Margin != nil}),
		unless(o.Camera == CameraAll && framed || timed || drawn && several, Given{"camera", !o.FitsAction()}),
		unless(framed, Given{"for", o.Target.Name != ""}),
		unless(drawn, Given{"size", o.Size != image.Point{}}, Given{"cell", o.Cell > 0}),
	)
}
