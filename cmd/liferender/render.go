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
	"github.com/liferender/liferender/internal/base/fault"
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
		name: "card", arguments: "TEXT [flags]", summary: "make a greeting card that Life writes",
		settings: settings.Card, run: render,
		examples: []string{
			`liferender card "Happy 2027" -o card.gif`,
			`liferender card "Thank you" --from Ada --style ignite --palette ember`,
			`liferender card "Get well\nsoon" --style banner --for email`,
		},
	}
}

func render(ctx context.Context, j *job) error {
	places, err := j.places()
	if err != nil {
		return err
	}
	extras, err := j.extraPlaces()
	if err != nil {
		return err
	}
	if err := output.CheckDistinct(slices.Concat(places, extras), j.inputs()); err != nil {
		return err
	}
	for _, place := range places {
		j.Options.Formats = append(j.Options.Formats, place.Format)
	}
	if err := j.Options.Check(); err != nil {
		return err
	}
	// Everything is opened first, so that a bad name fails before the work.
	var drafts []output.Draft
	for _, place := range slices.Concat(places, extras) {
		draft, err := j.drafts.Open(place)
		if err != nil {
			return err
		}
		drafts = append(drafts, draft)
	}
	subject, err := j.subject(ctx)
	if err != nil {
		return err
	}
	// A recipe can be refused, and that should not wait for the render.
	if j.SaveRecipe != "" {
		if err := j.saveRecipe(drafts[len(drafts)-1].Output().Writer, subject.Bare, places); err != nil {
			return err
		}
	}

	bar := j.newProgress()
	defer bar.clear()
	j.Options.Progress = bar.update
	var outputs []frames.Output
	for _, draft := range drafts[:len(places)] {
		out := draft.Output()
		out.Part, out.Parts = j.Part.K, j.Part.N
		outputs = append(outputs, out)
	}
	clip, err := subject.Plan(ctx, j.Options, j.Options.Formats...)
	if err != nil {
		return err
	}
	collectSooner(clip.Info().Size)
	if err := clip.EncodeAll(ctx, outputs...); err != nil {
		return err
	}
	if j.SaveSeed != "" {
		if err := j.saveSeed(ctx, drafts[len(places)].Output(), clip.Seed()); err != nil {
			return err
		}
	}
	if err := j.drafts.Publish(); err != nil {
		return err
	}
	bar.clear()
	j.conclude(clip, places, drafts)
	return nil
}

// collectSooner keeps the heap tight around large frames, where the buffers that
// they outgrow would double it. Small ones are not worth the extra collections.
func collectSooner(canvas image.Point) {
	if canvas.X*canvas.Y > 4_000_000 {
		debug.SetGCPercent(15)
	}
}

// subject reads what is to be shown. That may wait on a terminal or a pipe, and
// cannot be cancelled, so it is left behind if ctx ends first.
func (j *job) subject(ctx context.Context) (*settings.Subject, error) {
	var subject *settings.Subject
	done := make(chan error, 1)
	go func() {
		var err error
		subject, err = j.Subject(settings.OpenFile)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if err != nil {
			return nil, err
		}
	}
	for _, warning := range subject.Bare.Info().Warnings {
		j.warn("%s", warning)
	}
	return subject, nil
}

// places returns where the clip goes.
func (j *job) places() ([]output.Place, error) {
	target := j.Options.Target
	piped, format := frames.Y4M, target.Format()
	if target != 0 {
		piped = format
	}
	if j.Format != nil {
		format = *j.Format
	}
	places := []output.Place{{Path: j.Name() + output.Extension(format), Format: format, Fresh: true}}
	if len(j.Outputs) > 0 {
		var err error
		if places, err = output.Choose(j.Outputs, j.Format, piped); err != nil {
			return nil, err
		}
	}
	for _, place := range places {
		if j.Part.N > 0 && place.Format != frames.PNGSequence {
			return nil, fault.Errorf("part", "is only for PNG sequences, as in -o frames/")
		}
	}
	return places, nil
}

// extraPlaces returns where the seed and the recipe are saved, in that order.
func (j *job) extraPlaces() ([]output.Place, error) {
	var places []output.Place
	if j.SaveSeed != "" {
		format, told := output.FormatOf(j.SaveSeed)
		if !told || format == frames.Text {
			format = frames.RLE
		}
		if !output.IsPattern(format) {
			return nil, fault.Errorf("save-seed", "writes a pattern, not %v; end its name in .rle", format)
		}
		places = append(places, output.Place{Path: j.SaveSeed, Format: format})
	}
	if j.SaveRecipe != "" {
		places = append(places, output.Place{Path: j.SaveRecipe, Format: frames.Text})
	}
	return places, nil
}

// inputs returns the files that no output may replace. A recipe may be updated.
func (j *job) inputs() []string {
	return slices.DeleteFunc(j.Inputs(), func(path string) bool { return path == j.Recipe && path == j.SaveRecipe })
}

func (j *job) saveSeed(ctx context.Context, out frames.Output, seed *seeds.Seed) error {
	still, err := frames.Plan(ctx, seed, frames.Options{Formats: []frames.Format{out.Format}, MaxMemory: j.Options.MaxMemory})
	if err != nil {
		return err
	}
	return still.EncodeAll(ctx, out)
}

// conclude says what was written.
func (j *job) conclude(clip *frames.Clip, places []output.Place, drafts []output.Draft) {
	info := clip.Info()
	for _, note := range info.Notes {
		j.say("liferender: note: %s", note)
	}
	for i, place := range places {
		file := clip.Encoding(place.Format)
		if place.Format == frames.PNGSequence {
			if older := place.Leftovers(file.Frames); len(older) > 0 {
				j.warn("%d older frames remain after the new last one, from %s on; ffmpeg would append them, so delete them", len(older), older[0])
			}
		}
		j.noteWeight(place.Format, drafts[i].Size(), file.Duration)
		line := fmt.Sprintf("%s: %s, ", drafts[i].Name(), bytesize.Format(drafts[i].Size()))
		switch length := plural(file.Frames, "frame"); {
		case output.IsPattern(place.Format):
			line += fmt.Sprintf("generation %d", info.End)
		case place.Format == frames.Text:
			line += fmt.Sprintf("%s; %s", length, info.Summary)
		case j.Part.N > 0:
			line += fmt.Sprintf("part %d of %d of %s, %dx%d pixels", j.Part.K, j.Part.N, length, file.Size.X, file.Size.Y)
		case place.Format == frames.PNG:
			line += fmt.Sprintf("%s, %dx%d pixels", length, file.Size.X, file.Size.Y)
		default:
			line += fmt.Sprintf("%s, %dx%d pixels, %.1f s; %s", length, file.Size.X, file.Size.Y, file.Duration.Seconds(), info.Summary)
		}
		j.say("%s", line)
	}
}
