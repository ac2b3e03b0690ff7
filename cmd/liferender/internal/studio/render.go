package studio

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/fit"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// A workshop does the jobs that the page asks for, wherever it runs.
type workshop struct {
	ffmpeg string
	limits limits
}

// A job answers a form with events. It leaves an error for its caller to send.
type job func(context.Context, form, *reply) error

// render takes the same steps as the command, and sends the preview on the way.
func (w *workshop) render(ctx context.Context, f form, out *reply) error {
	o, err := newOrder(f)
	if err != nil {
		return err
	}
	// The command is the way out of a limit, so it is sent before those apply.
	if err := cmp.Or(out.send(event{Equivalent: new(o.equivalent())}), checkOrder(o)); err != nil {
		return err
	}
	subject, err := o.subject(w.ffmpeg)
	if err != nil {
		return err
	}
	o.Options.Progress = func(int, int) { giveWay() }
	clip, err := o.plan(ctx, subject, w.limits.blank, out)
	if err != nil {
		return err
	}
	if err := o.checkClip(clip, o.format); err != nil {
		return err
	}
	notes := slices.Concat(o.Values.Doubts(), subject.Notes)
	if o.format == frames.GIF && o.Options.Palette.Background().A == 0 {
		notes = append(notes, "each pixel of a GIF is solid or clear, so its edges and light are harder than in the preview; WebP and APNG keep them soft")
	}
	if o.soundApart() {
		notes = append(notes, fmt.Sprintf("the file has no sound, as %v cannot hold any; mp4 and webm can", o.format))
	}
	outline := o.outlineOf(clip, notes)
	outline.Warnings = subject.Bare.Info().Warnings
	if err := cmp.Or(out.send(event{Auto: autoOf(scriptOf(clip))}), out.send(event{Clip: outline})); err != nil {
		return err
	}
	steps := []func(context.Context, *frames.Clip, *order, *reply) error{w.sendPreview, w.sendFile}
	if o.isFitted() { // and so was made while it was planned
		slices.Reverse(steps)
	}
	for _, send := range steps {
		if err := send(ctx, clip, o, out); err != nil {
			return err
		}
	}
	if auto := w.autoOfPicture(ctx, o); auto != nil {
		return out.send(event{Auto: auto})
	}
	return nil
}

func (o *order) outlineOf(clip *frames.Clip, notes []string) *outline {
	info, file := clip.Info(), clip.Encoding(o.format)
	notes = slices.Concat(notes, info.Notes)
	for i, note := range notes {
		notes[i] = fault.WithFlags(note)
	}
	c := &outline{
		Width: info.Size.X, Height: info.Size.Y, Frames: clip.Encoding(frames.APNG).Frames, Seconds: info.Duration.Seconds(), FPS: info.FPS,
		Summary: info.Summary, Notes: notes, Loop: info.Loop,
		File: extent{file.Size.X, file.Size.Y, file.Duration.Seconds()},
	}
	c.KeyTimes = map[string]float64{}
	for i, key := range o.Options.Keys {
		c.KeyTimes[o.Values["key"][i]] = key.Time.Seconds()
	}
	for s := range clip.Views() {
		c.Stage, c.Hexagons = box{s.Stage.Min.X, s.Stage.Min.Y, s.Stage.Dx(), s.Stage.Dy()}, s.Hexagons
		c.Views = append(c.Views, view{Time: s.Time.Seconds(), Generation: s.Generation, Left: s.Left, Top: s.Top, CellSize: s.CellSize})
	}
	if o.Values.Has("label") && !o.Options.Counts {
		c.addWritings(scriptOf(clip))
	}
	return c
}

func scriptOf(clip *frames.Clip) *script.Script { return fit.Handle(*clip).Clip().Script }

// addWritings tells where the labels stand, in the views in which that changes.
func (c *outline) addWritings(s *script.Script) {
	const most = 20_000
	var last []writing
	i, count, widths := 0, 0, map[string]float64{}
	for f := range s.Frames() {
		if i == len(c.Views) || count > most {
			return
		}
		all := writingsOf(s, f, widths)
		if !slices.Equal(all, last) {
			c.Views[i].Writings = append([]writing{}, all...)
		}
		i, count, last = i+1, count+len(all), all
	}
}

// writingsOf returns each line of the labels, captions and rulers of a frame. widths has those measured so far.
func writingsOf(s *script.Script, f script.Frame, widths map[string]float64) (all []writing) {
	for i, layer := range s.Scenes[f.Scene].Layers {
		marks, ok := layer.Content.(*script.Marks)
		if !ok || marks.Of == nil || len(marks.Texts) == 0 {
			continue
		}
		entry := f.Cues[i].Entry
		for _, m := range marks.Draw(script.Facts{Generation: marks.Of.GenerationOf(entry), View: marks.Of.ViewOf(entry)}) {
			if m.Kind != script.TextMark {
				continue
			}
			if widths[m.Text] == 0 {
				widths[m.Text], _ = font.LabelWidth(m.Text, m.Font, m.Size) // it was set when the clip was planned
			}
			width := widths[m.Text]
			left, top := layer.Box.Min.X+int(m.From.X-m.Anchor*width), layer.Box.Min.Y+int(m.From.Y-m.Size/2)
			all = append(all, writing{m.Text, box{left, top, int(width), int(m.Size)}})
		}
	}
	return all
}

// subject makes the seed, from no files but those that were sent. It blames an
// error that names no setting on the likeliest.
func (o *order) subject(ffmpeg string) (*settings.Subject, error) {
	o.Options.FFmpeg, o.Options.MaxMemory = ffmpeg, mostMemory
	// Panels are made afresh from the values.
	o.Values.Set("max-memory", strconv.Itoa(mostMemory/max(o.panels, 1)))
	if ffmpeg != "" {
		o.Values.Set("ffmpeg", ffmpeg)
	}
	subject, err := o.Subject(o.open)
	flag := fault.FlagOf(err)
	inPanel := (o.Values.Has("panel") || o.Values.Has("shot")) && !o.Values.Has(flag)
	if err == nil || fault.IsUsage(err) && flag != "" && !inPanel {
		return subject, err
	}
	return nil, &fault.Error{Flag: o.settingBehind(err), Message: err.Error()}
}

// settingBehind returns the setting that names the file with which an error opens.
func (o *order) settingBehind(err error) string {
	file, _, _ := strings.Cut(err.Error(), ": ")
	for _, name := range []string{"logo", "photo", "background"} {
		if value := o.Values.Get(name); value != "" && (value == file || fault.FlagOf(err) == name) {
			return name
		}
	}
	if name := o.firstOf("shot", "panel"); name != "" {
		return name
	}
	for _, name := range []string{"seed", "image", "font", "add"} {
		if slices.ContainsFunc(o.Values[name], func(value string) bool { return value == file || strings.HasPrefix(value, file+" ") }) {
			return name
		}
	}
	return o.Values.Source()
}

// sendPreview sends the frames of the very clip that is downloaded. They are
// cut from an APNG, which has the pixels of a WebP and nearly always of a GIF, is
// the quickest to make, and falls apart into pictures that any browser decodes.
func (w *workshop) sendPreview(ctx context.Context, clip *frames.Clip, o *order, out *reply) error {
	splitter := &splitter{yield: func(p patch) error { return out.send(event{Patch: &p}) }}
	if err := clip.Encode(ctx, &meter{w: splitter, limit: w.limits.output}, frames.APNG); err != nil || !o.Values.Has("sound") {
		return err
	}
	var wav bytes.Buffer
	if err := clip.Encode(ctx, &meter{w: &wav, limit: w.limits.output}, frames.WAV); err != nil {
		return err
	}
	return out.send(event{Sound: wav.Bytes()})
}

func (w *workshop) sendFile(ctx context.Context, clip *frames.Clip, o *order, out *reply) error {
	pieces := bufio.NewWriterSize(out, 256<<10)
	file := &meter{w: pieces, limit: w.limits.output}
	if err := clip.Encode(ctx, file, o.format); err != nil {
		return err
	}
	if err := pieces.Flush(); err != nil {
		return err
	}
	made := clip.Encoding(o.format)
	if note := target.All[o.Options.Target].Overweight(format.Format(o.format), file.written, made.Frames, made.Duration); note != "" {
		if err := out.send(event{Notes: []string{note}}); err != nil {
			return err
		}
	}
	return out.send(event{Size: bytesize.Format(file.written)})
}
