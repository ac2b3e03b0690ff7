package settings

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/liferender/liferender/frames"
)

// This file is for settings that come from elsewhere, as the studio's do.
// Nothing in it looks at the file system.

// ParseRecipe is like [ReadRecipe], but leaves paths as they are written.
func ParseRecipe(text []byte) (Values, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, err
	}
	return parseRecipe(text)
}

// RemoteRecipe is like [Values.VerbatimRecipe], but settings may be repeated.
func (v Values) RemoteRecipe() []byte {
	single, lists := maps.Clone(v), ""
	for _, s := range All() {
		if len(v[s.Name]) > 1 {
			var items []string
			for _, value := range v[s.Name] {
				items = append(items, s.literal(value))
			}
			lists += fmt.Sprintf("%s = [%s]\n", s.Name, strings.Join(items, ", "))
			delete(single, s.Name)
		}
	}
	return append(single.VerbatimRecipe(), lists...)
}

// Worlds returns the settings of each panel, its own over the common ones, or
// with no panels v alone.
func (v Values) Worlds() ([]Values, error) {
	if !v.Has("panel") {
		return []Values{v}, nil
	}
	var worlds []Values
	for _, flags := range v["panel"] {
		own, err := panelValues(flags)
		if err != nil {
			return nil, err
		}
		delete(own, overruled)
		world := own.Over(v)
		world["add"] = slices.Concat(v["add"], own["add"])
		worlds = append(worlds, world)
	}
	return worlds, nil
}

// Sketch plans a still of s without looking ahead, so a pattern is not framed as
// its clip will be.
func (s *Subject) Sketch(ctx context.Context, o frames.Options) (*frames.Clip, error) {
	o.MaxSize, o.Quality = 0, 0
	if s.card == nil {
		o.Until, o.Frames, o.Duration, o.Loop, o.Camera = 0, 0, 0, false, 0
	}
	return s.Plan(ctx, o, frames.PNG)
}

// HeadStarts returns the generations for which each added seed is run alone.
func (r *Request) HeadStarts() (generations []int64) {
	for _, a := range r.additions {
		generations = append(generations, a.after)
	}
	return generations
}
