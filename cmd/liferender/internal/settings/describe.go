package settings

import (
	"fmt"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/internal/source/library"
	"github.com/liferender/liferender/palette"
)

// Needs returns the settings of which one must be present for s to be given.
func (s Setting) Needs() []string { return s.needs }

// Descriptions says in a line what each of the Choices is, for the settings
// whose choices do not speak for themselves.
func (s Setting) Descriptions() map[string]string {
	lines := map[string]string{}
	switch s.Name {
	case "seed":
		for _, p := range library.All() {
			lines[p.Name] = p.Description
		}
	case "font":
		for _, f := range font.Builtin() {
			lines[f.Name] = f.Description
		}
	case "palette":
		for _, name := range palette.Names() {
			p, _ := palette.Parse(name) // a listed name always parses
			lines[name] = p.Description()
		}
	case "for":
		for _, t := range frames.Targets() {
			lines[t.String()] = t.Description()
		}
	case "occasion":
		for _, o := range frames.Occasions() {
			lines[o.String()] = o.Description()
		}
	case "light":
		lines["type"] = "a block lights the sharp type around it"
		lines["tube"] = "a neon tube joins the dots of each stroke"
		lines["lamp"] = "each dot is a round bulb"
		lines["none"] = "bare cells"
	case "style":
		lines["auto"] = "the occasion's own, or else write"
		lines["fireworks"] = "symmetric seeds rise, bloom and fade"
		lines["wreath"] = "a living ring or frame around the words"
		lines["snow"] = "sixfold crystals grow and drift"
		lines["inlay"] = "Life runs inside heavy letters"
		lines["photo"] = "an edge of a photograph crumbles into cells"
		lines["write"] = "gliders collide to light the words, and erase them again"
		lines["ignite"] = "the message stands until gliders set fire to it"
		lines["dissolve"] = "the message itself comes alive"
		lines["gather"] = "scattered cells come together as the message"
		lines["banner"] = "the message flies by as spaceships"
	}
	return lines
}

// VerbatimRecipe is like [Values.Recipe], but keeps paths as they were typed,
// and so never looks at the file system. No setting may be repeated or Local.
func (v Values) VerbatimRecipe() []byte {
	recipe := Values{}.Recipe("")
	for _, s := range All() {
		if v.Has(s.Name) {
			recipe = fmt.Appendf(recipe, "%s = %s\n", s.Name, s.literal(v.Get(s.Name)))
		}
	}
	return recipe
}

// FontSize returns the height of a capital that r asks for, or 0 for the default.
func (r *Request) FontSize() int { return r.text.Size }

// Text returns the text that r asks for, if any.
func (r *Request) Text() string { return r.card.Text }
