package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/seeds"
)

// withRecipe lays the flags over the recipe that they name, if any.
func withRecipe(c settings.Command, flags settings.Values) (settings.Values, error) {
	path := flags.Get("recipe")
	if path == "" {
		return flags, nil
	}
	recipe, err := settings.ReadRecipe(path)
	if err != nil {
		return nil, err
	}
	if out := flags.Get("output"); out != "" {
		// The recipe's format yields to a name that tells its own, but not to -o -.
		_, told := output.FormatOf(out)
		if untold := !told && trailingSlash(out) == ""; untold && recipe.Has("format") && !flags.Has("format") {
			flags.Set("format", recipe.Get("format"))
		}
		dropUnsuited(recipe, flags)
	} else {
		for _, out := range recipe["output"] {
			if err := checkRecipeOutput(out); err != nil {
				return nil, fmt.Errorf("%s: %w; name the output yourself with -o", path, err)
			}
		}
	}
	if c != settings.Render && c != settings.Card { // only those read a list
		delete(recipe, "each")
		delete(recipe, "encoding")
	}
	merged := flags.Over(recipe)
	untyped := maps.Clone(merged)
	maps.DeleteFunc(untyped, func(name string, _ []string) bool { return flags.Has(name) })
	if reason := whyRefused(untyped, path); reason != "" {
		return nil, fmt.Errorf("%s: %s", path, reason)
	}
	return merged, nil
}

// whyRefused says which files a recipe may not read, and how to allow them, or else "".
func whyRefused(values settings.Values, recipe string) string {
	strays, first := values.Strays(filepath.Dir(recipe))
	if first == "" {
		return ""
	}
	return fmt.Sprintf("%s is outside the recipe's folder, or hidden; to allow it, render the recipe with: %s", first, strays.Flags())
}

// dropUnsuited takes out of a recipe what the outputs in the flags have no use for.
func dropUnsuited(recipe, flags settings.Values) {
	var format *frames.Format
	if f, err := settings.ParseFormat(flags.Get("format")); err == nil {
		format = &f
	}
	places, _ := output.Choose(flags["output"], format, frames.Y4M) // the render reports any error
	var formats []frames.Format
	for _, place := range places {
		formats = append(formats, place.Format)
	}
	for name, o := range map[string]frames.Options{"quality": {Quality: 1}, "max-size": {MaxSize: 1}, "sound": {Sound: frames.LifeSound()}} {
		if o.Formats = formats; fault.FlagOf(o.Check()) == name {
			delete(recipe, name)
		}
	}
}

// checkRecipeOutput refuses an output that a stranger's recipe could do harm
// with: one outside the current folder, or one that is no picture or pattern.
func checkRecipeOutput(path string) error {
	if err := output.CheckInside(path); err != nil {
		return err
	}
	places, err := output.Choose([]string{path}, nil, frames.Y4M)
	if err != nil || path != output.Stdout && places[0].Format == frames.Text {
		return fmt.Errorf("a recipe may only write pictures, video and patterns, not %s", path)
	}
	return nil
}

// keepRecipe drafts the recipe, if one is asked for.
func (j *job) keepRecipe(c *clipJob) error {
	if j.SaveRecipe == "" {
		return nil
	}
	if err := checkRecipeName(j.SaveRecipe); err != nil {
		return err
	}
	draft, err := j.drafts.Open(j.recipePlace()[0])
	if err != nil {
		return err
	}
	return j.saveRecipe(draft.Output().Writer, c.subject.Bare, c.places)
}

// checkRecipeName refuses to save a recipe as, or over, a file of another kind.
func checkRecipeName(path string) error {
	if format, told := output.FormatOf(path); told && format != frames.Text {
		return fault.Errorf("save-recipe", "writes TOML, not %v; end its name in .toml, and name the picture with -o", format)
	}
	if older := contentOf(path, settings.LargestRecipe); len(bytes.TrimSpace(older)) > 0 {
		if _, err := settings.ParseRecipe(older); err != nil {
			return fault.Errorf("save-recipe", "only replaces a recipe, and %s does not read as one; choose another name, or delete it", path)
		}
	}
	return nil
}

// saveRecipe writes the recipe that renders the job's seed to its places again.
func (j *job) saveRecipe(w io.Writer, bare *seeds.Seed, places []output.Place) error {
	values := maps.Clone(j.Values)
	if source := values.Source(); (source == "seed" || source == "image") && output.IsStream(values.Get(source)) {
		// What came down a pipe cannot be read again, so keep the cells.
		if bare.Info().Source == "image" {
			return fault.Errorf("save-recipe", "cannot keep a picture that came down a pipe; save it as a file first")
		}
		var rle strings.Builder
		if err := bare.WriteRLE(&rle); err != nil {
			return err
		}
		values = settings.Values{"pattern": {rle.String()}}.Over(values)
	}
	// A recipe may be used from its own folder, so it only keeps outputs there.
	folder := filepath.Dir(j.SaveRecipe)
	for _, path := range j.Outputs {
		allowed := checkRecipeOutput(filepath.Base(path)+trailingSlash(path)) == nil
		if !allowed || !output.Within(folder, path) || output.IsStream(path) {
			delete(values, "output")
			if places[0].Format == frames.PNGSequence {
				values.Set("output", filepath.Join(folder, j.Name())+"/")
			} else {
				values.Set("format", places[0].Format.String())
			}
		}
	}
	if reason := whyRefused(values, j.SaveRecipe); reason != "" {
		j.warn("%s: %s", j.SaveRecipe, reason)
	}
	_, err := w.Write(values.RelativeTo(folder).Recipe())
	return err
}

func trailingSlash(path string) string { return path[len(strings.TrimRight(path, `/\`)):] }
