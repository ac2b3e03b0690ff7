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
	"github.com/liferender/liferender/seeds"
)

func renderCommand() command {
	return command{
		name: "render", arguments: "SEED [flags]", summary: "write an animation, frames or a pattern",
		settings: settings.Render, run: render,
		examples: []string{
			"liferender gosper-gun",
			"liferender --text 2021 -o 2021.gif",
			`liferender card "Happy 2027" --from Ada -o card.gif`,
			"liferender acorn --frames 300 -o frames/",
			"liferender --soup 160x90 --board 160x90 --wrap --duration 10s -o soup.mp4",
			"liferender r-pentomino --cell 4 -o - | ffmpeg -i - r.mkv",
		},
	}
}

func cardCommand() command {
	return command{
		name: "card", arguments: "TEXT [flags]", summary: "make a greeting card",
		settings: settings.Card, run: render,
		examples: []string{
			`liferender card "Happy New Year 2027" --occasion new-year --from "Ada & Tom"`,
			`liferender card "Thank you, Sam" --note "It would not have shipped without you."`,
			`liferender card "Get well\nsoon" --style wreath --for email`,
		},
	}
}

func render(ctx context.Context, j *job) error {
	if j.Each != "" {
		return renderEach(ctx, j)
	}
	f, err := j.chooseFiles()
	if err != nil {
		return err
	}
	if err := output.CheckDistinct(slices.Concat(f.all(), j.recipePlace()), j.inputs()); err != nil {
		return err
	}
	// The files are opened first, so that a bad name fails before the work.
	if err := f.open(j.drafts); err != nil {
		return err
	}
	subject, err := j.subject(ctx)
	if err != nil {
		return err
	}
	// A recipe can be refused, and that should not wait for the render.
	if err := j.keepRecipe(subject, f.places); err != nil {
		return err
	}
	ctx, bar := j.newProgress(ctx)
	defer bar.clear()
	j.Options.Progress = bar.update
	made, err := j.produce(ctx, subject, f)
	if err != nil {
		return err
	}
	if err := j.drafts.Publish(); err != nil {
		return err
	}
	bar.clear()
	j.conclude(made, f)
	return nil
}

// An outcome is what there is to say of a clip. It has an encoding for each place.
type outcome struct {
	frames.Info
	encodings []frames.Encoding
}

// produce plans the clip, and writes it to files that are open.
func (j *job) produce(ctx context.Context, subject *settings.Subject, f clipFiles) (outcome, error) {
	formats := j.Options.Formats
	if j.IsCard() && j.SaveSeed != "" { // which needs the gliders that a still does not
		formats = append(slices.Clip(formats), frames.RLE)
	}
	clip, err := subject.Plan(ctx, j.Options, formats...)
	if err != nil {
		return outcome{}, err
	}
	made := outcome{Info: clip.Info()}
	var outputs []frames.Output
	for _, draft := range f.drafts[:len(f.places)] {
		out := draft.Output()
		out.Part, out.Parts = j.Part.K, j.Part.N
		out.Done = func(e frames.Encoding) { made.encodings = append(made.encodings, e) }
		outputs = append(outputs, out)
	}
	collectSooner(made.Size)
	if err := clip.EncodeAll(ctx, outputs...); err != nil || j.SaveSeed == "" {
		return made, err
	}
	return made, j.saveSeed(ctx, f.drafts[len(f.places)].Output(), clip.Seed())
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

// subject reads what is to be shown.
func (j *job) subject(ctx context.Context) (*settings.Subject, error) {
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

func (j *job) saveSeed(ctx context.Context, out frames.Output, seed *seeds.Seed) error {
	still, err := frames.Plan(ctx, seed, frames.Options{Formats: []frames.Format{out.Format}, MaxMemory: j.Options.MaxMemory})
	if err != nil {
		return err
	}
	return still.EncodeAll(ctx, out)
}

// conclude says what was written.
func (j *job) conclude(made outcome, f clipFiles) {
	info, drafts := made.Info, f.drafts
	for _, note := range info.Notes {
		j.note(note)
	}
	for i, place := range f.places {
		file := made.encodings[i]
		if place.Format == frames.PNGSequence {
			if older := drafts[i].Place().Leftovers(file.Frames); len(older) > 0 {
				j.warn("%d older frames remain after the new last one, from %s on; ffmpeg would append them, so delete them", len(older), older[0])
			}
		}
		j.noteWeight(place.Format, drafts[i].Size(), file)
		line := fmt.Sprintf("%s: %s, ", drafts[i].Name(), bytesize.Format(drafts[i].Size()))
		switch length := plural(file.Frames, "frame"); {
		case output.IsPattern(place.Format):
			line += fmt.Sprintf("generation %d", info.End)
		case place.Format == frames.WAV:
			line += fmt.Sprintf("%.1f s; %s", file.Duration.Seconds(), info.Summary)
		case place.Format == frames.Text:
			line += fmt.Sprintf("%s; %s", length, info.Summary)
		case j.Part.N > 0:
			line += fmt.Sprintf("part %d of %d of %s, %dx%d pixels", j.Part.K, j.Part.N, length, file.Size.X, file.Size.Y)
		case place.Format == frames.PNG || place.Format == frames.SVG || place.Format == frames.JPEG:
			line += fmt.Sprintf("%s, %dx%d pixels", length, file.Size.X, file.Size.Y)
			if j.Options.Strip != 0 {
				line += "; " + info.Summary
			}
		default:
			line += fmt.Sprintf("%s, %dx%d pixels, %.1f s; %s", length, file.Size.X, file.Size.Y, file.Duration.Seconds(), info.Summary)
		}
		j.say("%s", line)
	}
}
