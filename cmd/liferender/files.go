package main

import (
	"io"
	"os"
	"slices"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/source/picture"
)

// A clipJob is one clip of a job, with its files.
type clipJob struct {
	*job
	subject *settings.Subject
	// places are those of the clip, and seed is that of its seed if that is saved.
	places, seed []output.Place
	files        []output.Draft // for all of them, once they are open
	// These are known once it is made. There is an encoding for each of places.
	info      frames.Info
	encodings []frames.Encoding
}

func (c *clipJob) allPlaces() []output.Place { return slices.Concat(c.places, c.seed) }

func (j *job) open(places []output.Place) (drafts []output.Draft, err error) {
	for _, place := range places {
		draft, err := j.drafts.Open(place)
		if err != nil {
			return nil, err
		}
		drafts = append(drafts, draft)
	}
	return drafts, nil
}

// chooseFiles also gives the options the formats of the files, and checks them.
func (j *job) chooseFiles() (c *clipJob, err error) {
	c = &clipJob{job: j}
	if c.places, err = j.clipPlaces(); err != nil {
		return nil, err
	}
	if c.seed, err = j.seedPlace(); err != nil {
		return nil, err
	}
	for _, place := range c.places {
		j.Options.Formats = append(j.Options.Formats, place.Format)
	}
	return c, j.Options.Check()
}

// clipPlaces returns where the clip goes.
func (j *job) clipPlaces() ([]output.Place, error) {
	target := j.Options.Target
	piped, format := frames.Y4M, target.Format()
	if target != 0 {
		piped = format
	} else if j.Options.Strip != 0 {
		piped, format = frames.PNG, frames.PNG
	}
	if j.Format != nil {
		format = *j.Format
	}
	places := []output.Place{{Path: j.Name() + output.Extension(target, format), Format: format, Clash: output.Number}}
	if len(j.Outputs) > 0 {
		var err error
		if places, err = output.Choose(j.Outputs, j.Format, piped); err != nil {
			return nil, err
		}
	}
	for i, place := range places {
		if len(j.Outputs) > 0 && !j.typedOutput {
			if places[i].Clash = output.NumberIfDifferent; j.Part.N > 0 {
				places[i].Clash = output.FailIfDifferent
			}
		}
		if j.Part.N > 0 && place.Format != frames.PNGSequence {
			return nil, fault.Errorf("part", "is only for PNG sequences, as in -o frames/")
		}
	}
	return places, nil
}

// seedPlace returns where the seed is saved, if it is.
func (j *job) seedPlace() ([]output.Place, error) {
	if j.SaveSeed == "" {
		return nil, nil
	}
	format, told := output.FormatOf(j.SaveSeed)
	if !told || format == frames.Text {
		format = frames.RLE
	}
	if !output.IsPattern(format) {
		return nil, fault.Errorf("save-seed", "writes a pattern, not %v; end its name in .rle", format)
	}
	if picture.Sniff(contentOf(j.SaveSeed, picture.HeadSize)) {
		return nil, fault.Errorf("save-seed", "writes a pattern, and %s is a picture; choose another name", j.SaveSeed)
	}
	return []output.Place{{Path: j.SaveSeed, Format: format}}, nil
}

// contentOf returns the first bytes of the file that a write to path would replace, if any.
func contentOf(path string, most int64) []byte {
	if output.IsStream(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, most))
	return head
}

// recipePlace returns where the recipe is saved, if it is.
func (j *job) recipePlace() []output.Place {
	if j.SaveRecipe == "" {
		return nil
	}
	return []output.Place{{Path: j.SaveRecipe, Format: frames.Text}}
}

// inputs returns the files that no output may replace. A recipe may be updated.
func (j *job) inputs() []string {
	return slices.DeleteFunc(j.Values.Inputs(), func(path string) bool { return path == j.Recipe && path == j.SaveRecipe })
}
