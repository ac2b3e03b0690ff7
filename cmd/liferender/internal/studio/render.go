package studio

import (
	"bufio"
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/target"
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
	notes := slices.Concat(o.Values.Doubts(), subject.Bare.Info().Warnings, subject.Notes)
	if o.format == frames.GIF && o.Options.Palette.Background().A == 0 {
		notes = append(notes, "each pixel of a GIF is solid or clear, so its edges and light are harder than in the preview; WebP and APNG keep them soft")
	}
	if err := out.send(event{Clip: outlineOf(clip, o.format, notes)}); err != nil {
		return err
	}
	if err := w.sendPreview(ctx, clip, out); err != nil {
		return err
	}
	return w.sendFile(ctx, clip, o, out)
}

func outlineOf(clip *frames.Clip, f frames.Format, notes []string) *outline {
	info, file := clip.Info(), clip.Encoding(f)
	notes = slices.Concat(notes, info.Notes)
	for i, note := range notes {
		notes[i] = fault.WithFlags(note)
	}
	o := &outline{
		Width: info.Size.X, Height: info.Size.Y, Frames: clip.Encoding(frames.APNG).Frames, Seconds: info.Duration.Seconds(),
		Summary: info.Summary, Notes: notes, Loop: info.Loop,
		File: extent{file.Size.X, file.Size.Y, file.Duration.Seconds()},
	}
	for s := range clip.Views() {
		o.Stage = [4]int{s.Stage.Min.X, s.Stage.Min.Y, s.Stage.Dx(), s.Stage.Dy()}
		o.Hexagons = s.Hexagons
		o.Shots = append(o.Shots, shot{s.Time.Seconds(), s.Generation, s.Left, s.Top, s.CellSize})
	}
	return o
}

// subject makes the seed, from no files but those that were sent. It blames an
// error that names no setting on the likeliest.
func (o *order) subject(ffmpeg string) (*settings.Subject, error) {
	o.Options.FFmpeg, o.Options.MaxMemory = ffmpeg, mostMemory
	// Panels are made afresh from the values.
	o.Values.Set("max-memory", strconv.Itoa(mostMemory/len(o.worlds)))
	if ffmpeg != "" {
		o.Values.Set("ffmpeg", ffmpeg)
	}
	subject, err := o.Subject(o.open)
	flag := fault.FlagOf(err)
	inPanel := o.Values.Has("panel") && !o.Values.Has(flag)
	if err == nil || fault.IsUsage(err) && flag != "" && !inPanel {
		return subject, err
	}
	return nil, &fault.Error{Flag: o.settingBehind(err), Message: err.Error()}
}

// settingBehind returns the setting that names the file with which an error opens.
func (o *order) settingBehind(err error) string {
	file, _, _ := strings.Cut(err.Error(), ": ")
	switch {
	case slices.Contains(o.Values["logo"], file):
		return "logo"
	case o.Values.Has("panel"):
		return "panel"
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
func (w *workshop) sendPreview(ctx context.Context, clip *frames.Clip, out *reply) error {
	splitter := &splitter{yield: func(p patch) error { return out.send(event{Patch: &p}) }}
	return clip.Encode(ctx, &meter{w: splitter, limit: w.limits.output}, frames.APNG)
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
