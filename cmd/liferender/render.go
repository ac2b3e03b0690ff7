package main

import (
	"context"
	"fmt"
	"image"
	"runtime/debug"
	"slices"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/target"
)

func render(ctx context.Context, j *job) error {
	if j.Each != "" {
		return renderEach(ctx, j)
	}
	c, err := j.chooseFiles()
	if err != nil {
		return err
	}
	if err := output.CheckDistinct(slices.Concat(c.allPlaces(), j.recipePlace()), j.inputs()); err != nil {
		return err
	}
	// The files are opened first, so that a bad name fails before the work.
	if c.files, err = j.open(c.allPlaces()); err != nil {
		return err
	}
	if c.subject, err = j.readSubject(ctx); err != nil {
		return err
	}
	// A recipe can be refused, and that should not wait for the render.
	if err := j.keepRecipe(c); err != nil {
		return err
	}
	ctx, bar := j.newProgress(ctx)
	defer bar.clear()
	j.Options.Progress = bar.update
	if err := c.produce(ctx); err != nil {
		return err
	}
	if err := j.drafts.Publish(); err != nil {
		return err
	}
	bar.clear()
	c.conclude()
	return nil
}

// produce plans the clip, and writes it to files that are open.
func (c *clipJob) produce(ctx context.Context) error {
	formats := c.Options.Formats
	if c.IsCard() && c.SaveSeed != "" { // which needs the gliders that a still does not
		formats = append(slices.Clip(formats), frames.RLE)
	}
	clip, err := c.subject.Plan(ctx, c.Options, formats...)
	if err != nil {
		return err
	}
	c.info = clip.Info()
	var outputs []frames.Output
	for _, draft := range c.files[:len(c.places)] {
		out := draft.Output()
		out.Part, out.Parts = c.Part.K, c.Part.N
		out.Done = func(e frames.Encoding) { c.encodings = append(c.encodings, e) }
		outputs = append(outputs, out)
	}
	collectSooner(c.info.Size)
	if err := clip.EncodeAll(ctx, outputs...); err != nil || c.SaveSeed == "" {
		return err
	}
	seed, err := frames.Plan(ctx, clip.Seed(), frames.Options{Formats: []frames.Format{c.seed[0].Format}, MaxMemory: c.Options.MaxMemory})
	if err != nil {
		return err
	}
	return seed.EncodeAll(ctx, c.files[len(c.places)].Output())
}

// collectSooner keeps the heap tight around large frames, where the buffers that
// they outgrow would double it. Small ones are not worth the extra collections.
func collectSooner(canvas image.Point) {
	if canvas.X*canvas.Y > 4_000_000 {
		debug.SetGCPercent(15)
	}
}

// unlessCancelled returns what read does. That may wait on a terminal or a pipe,
// and cannot be cancelled, so it is left behind if ctx ends first.
func unlessCancelled[T any](ctx context.Context, read func() (*T, error)) (*T, error) {
	var result *T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return result, err
	}
}

func (j *job) readSubject(ctx context.Context) (*settings.Subject, error) {
	subject, err := unlessCancelled(ctx, func() (*settings.Subject, error) { return j.Subject(settings.OpenFile) })
	if err != nil {
		return nil, err
	}
	for _, warning := range subject.Bare.Info().Warnings {
		j.warn("%s", warning)
	}
	for _, note := range append(subject.Bare.Info().Notes, subject.Notes...) {
		j.note(note)
	}
	return subject, nil
}

// conclude says what was written.
func (c *clipJob) conclude() {
	info, drafts := c.info, c.files
	for _, note := range info.Notes {
		c.note(note)
	}
	for i, place := range c.places {
		file := c.encodings[i]
		if place.Format == frames.PNGSequence {
			if older := drafts[i].Place().Leftovers(file.Frames); len(older) > 0 {
				c.warn("%d older frames remain after the new last one, from %s on; ffmpeg would append them, so delete them", len(older), older[0])
			}
		}
		c.note(target.All[c.Options.Target].Overweight(format.Format(place.Format), drafts[i].Size(), file.Frames, file.Duration))
		line := fmt.Sprintf("%s: %s, ", drafts[i].Name(), bytesize.Format(drafts[i].Size()))
		switch length := plural(file.Frames, "frame"); {
		case output.IsPattern(place.Format):
			line += fmt.Sprintf("generation %d", info.End)
		case place.Format == frames.WAV:
			line += fmt.Sprintf("%.1f s; %s", file.Duration.Seconds(), info.Summary)
		case place.Format == frames.Text:
			line += fmt.Sprintf("%s; %s", length, info.Summary)
		case c.Part.N > 0:
			line += fmt.Sprintf("part %d of %d of %s, %dx%d pixels", c.Part.K, c.Part.N, length, file.Size.X, file.Size.Y)
		case place.Format == frames.PNG || place.Format == frames.SVG || place.Format == frames.JPEG:
			line += fmt.Sprintf("%s, %dx%d pixels", length, file.Size.X, file.Size.Y)
			if c.Options.Strip != 0 {
				line += "; " + info.Summary
			}
		default:
			line += fmt.Sprintf("%s, %dx%d pixels, %.1f s; %s", length, file.Size.X, file.Size.Y, file.Duration.Seconds(), info.Summary)
		}
		c.say("%s", line)
	}
}
