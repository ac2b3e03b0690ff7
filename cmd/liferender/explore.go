package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/seeds"
)

func explore(ctx context.Context, j *job) error {
	o, err := j.ExploreOptions()
	if err != nil {
		return err
	}
	sheets, err := j.openSheets()
	if err != nil {
		return err
	}
	seed, values, err := j.seedToExplore(ctx)
	if err != nil {
		return err
	}

	started := time.Now()
	_, bar := j.newProgress(ctx)
	o.Progress = bar.update
	e, err := seed.Explore(ctx, o)
	bar.clear()
	took := time.Since(started)
	if err != nil {
		return err
	}
	if e.Tried == 0 {
		return errors.New("the budget ended before any run did; raise --budget, or lower --generations")
	}
	if err := j.writeSheets(ctx, e, sheets); err != nil {
		return err
	}

	reports := make([]findReport, len(e.Finds))
	for i, f := range e.Finds {
		reports[i] = j.reportFind(f, values, o)
	}
	if j.JSON {
		err = printJSON(reports)
	} else {
		err = printFinds(reports)
	}
	if err == nil {
		j.say("%s", searchSummary(e, took))
	}
	return err
}

// openSheets starts the contact sheets, so that a bad name fails before the work.
func (j *job) openSheets() ([]output.Draft, error) {
	var places []output.Place
	for _, path := range j.Outputs {
		chosen, err := output.Choose([]string{path}, nil, frames.PNG)
		switch {
		case path == output.Stdout || path == "/dev/stdout":
			return nil, fault.Errorf("output", "cannot be standard output, where the finds are listed; name a file such as sheet.png")
		case err != nil || chosen[0].Format != frames.PNG:
			return nil, fault.Errorf("output", "%s cannot hold a contact sheet, which is one PNG; name a file such as sheet.png", path)
		}
		places = append(places, chosen...)
	}
	if err := output.CheckDistinct(places, j.Values.Inputs()); err != nil {
		return nil, err
	}
	return j.open(places)
}

func (j *job) writeSheets(ctx context.Context, e *seeds.Exploration, drafts []output.Draft) error {
	if len(drafts) == 0 {
		return nil
	}
	sheet, err := e.Sheet(ctx, j.Options.Palette)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		return err
	}
	for _, draft := range drafts {
		if _, err := draft.Output().Writer.Write(file.Bytes()); err != nil && !errors.Is(err, output.ErrUnwanted) {
			return err
		}
	}
	if err := j.drafts.Publish(); err != nil {
		return err
	}
	for _, draft := range drafts {
		j.say("%s: %s, %dx%d pixels", draft.Name(), bytesize.Format(draft.Size()), sheet.Bounds().Dx(), sheet.Bounds().Dy())
	}
	return nil
}

// seedToExplore opens the seed, and returns the settings that open it again and
// fit on one line.
func (j *job) seedToExplore(ctx context.Context) (*seeds.Seed, settings.Values, error) {
	j.World.Wrap = false // there is no board to wrap until the search gives one
	subject, err := j.readSubject(ctx)
	if err != nil {
		return nil, nil, err
	}
	values := settings.Values{}
	for _, s := range settings.Of(settings.Explore) {
		if s.For&settings.Info != 0 && !s.Local && j.Values.Has(s.Name) {
			values[s.Name] = j.Values[s.Name]
		}
	}
	if text := values.Get("text"); strings.Contains(text, "\n") && !strings.Contains(text, `\`) {
		values.Set("text", strings.NewReplacer("\r\n", `\n`, "\n", `\n`).Replace(text))
	}
	// What came down a pipe cannot be read again, so spell out the cells.
	if slices.ContainsFunc(j.Values.Inputs(), output.IsStream) || strings.ContainsAny(values.Get("pattern"), "\r\n") {
		return spellOut(subject.Seed)
	}
	return subject.Seed, values, nil
}

// spellOut returns a seed's cells and rule as settings, and the seed that those
// give, which may have lost a blank border.
func spellOut(seed *seeds.Seed) (*seeds.Seed, settings.Values, error) {
	about := seed.Info()
	if about.Population == 0 {
		return seed, nil, nil // for Explore to refuse
	}
	var rle strings.Builder
	if err := seed.WriteRLE(&rle); err != nil {
		return nil, nil, err
	}
	lines := slices.DeleteFunc(strings.Split(rle.String(), "\n"), func(line string) bool {
		return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "x = ")
	})
	cells := strings.Join(lines, "")
	if !strings.Contains(cells, "o") { // the letters of many states are only RLE after a header
		cells = fmt.Sprintf("x=%d,y=%d %s", about.Bounds.Dx(), about.Bounds.Dy(), cells)
	}
	values := settings.Values{"pattern": {cells}}
	rule, _, _ := strings.Cut(about.Rule, ":")
	if rule != new(seeds.Seed).Info().Rule {
		values.Set("rule", rule)
	}
	seed, err := seeds.Read(strings.NewReader(cells), seeds.ReadOptions{Rule: rule})
	return seed, values, err
}
