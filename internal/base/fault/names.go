package fault

import (
	"regexp"
	"strings"
	"sync"
)

// fields has, for each struct of the library, the flags that stand for its fields. A
// field is named like its flag, unless its name follows a colon.
var fields = [...]struct{ owner, flags string }{
	{"Options", "start step until key:Keys frames duration fps:FPS hold hold-end ramp tween loop endless reverse bounce plays " +
		"size cell view margin camera palette color-by max-age age-scale trail shape gap grid glow " +
		"caption counter graph label:Labels counts rulers background logo title:Titles ink font strip columns " +
		"format:Formats for:Target max-size quality sound ffmpeg:FFmpeg workers engine max-memory"},
	{"Output", "part"},
	{"Shot", "transition"},
	{"Card", "text then note from photo image seed style light occasion random-seed"},
	{"World", "rule board wrap at"},
	{"TextOptions", "font-size:Size text-width:Width align"},
	{"ImageOptions", "image-width:Width threshold"},
	{"SoupOptions", "density symmetry"},
	{"ExploreOptions", "boards:Largest random-seeds:Soups want top generations budget"},
	{"RuleFiles", "rule-path:Folders"},
}

// A glossary turns the one way of naming an option into the other.
type glossary struct {
	form  *regexp.Regexp
	names map[string]string
}

func (g glossary) translate(text string) string {
	return g.form.ReplaceAllStringFunc(text, func(name string) string {
		if other, ok := g.names[name]; ok {
			return other
		}
		return name
	})
}

var glossaries = sync.OnceValues(func() (toFields, toFlags glossary) {
	toFields = glossary{regexp.MustCompile(`[\w./\\]*--[a-z-]*[a-z]`), map[string]string{}}
	toFlags = glossary{regexp.MustCompile(`[\w./\\]+\.[A-Z]\w*`), map[string]string{}}
	for _, row := range fields {
		for entry := range strings.FieldsSeq(row.flags) {
			flag, field, named := strings.Cut(entry, ":")
			for word := range strings.SplitSeq(flag, "-") {
				if !named {
					field += strings.ToUpper(word[:1]) + word[1:]
				}
			}
			toFields.names["--"+flag], toFlags.names[row.owner+"."+field] = row.owner+"."+field, "--"+flag
		}
	}
	return toFields, toFlags
})

// WithFields returns a message that names options as a Go program does: Options.MaxAge for --max-age.
func WithFields(message string) string {
	g, _ := glossaries()
	return g.translate(message)
}

// WithFlags undoes WithFields, for the command.
func WithFlags(message string) string {
	_, g := glossaries()
	return g.translate(message)
}
