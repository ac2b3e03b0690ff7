package main

import (
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

func TestHelpFitsOneScreenAndLeadsToEveryFlag(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	show := func(words ...string) string {
		out, err := d.command(words...).Output()
		if err != nil {
			t.Fatalf("%v: %v", words, err)
		}
		return string(out)
	}
	for _, c := range commands() {
		text := show(c.name, "--help")
		if lines := strings.Count(text, "\n"); lines > 50 {
			t.Errorf("the help of %s has %d lines", c.name, lines)
		}
		for name := range strings.FieldsSeq(usualFlags[c.settings]) {
			if s, _ := settings.Find(name); s.For&c.settings == 0 {
				t.Errorf("the help of %s offers --%s, which it does not take", c.name, name)
			}
		}
		if _, abridged := usualFlags[c.settings]; abridged {
			text = show("help", c.name, allTopics)
		}
		for _, s := range settings.Of(c.settings) {
			if !strings.Contains(text, s.Spelling()) {
				t.Errorf("no help of %s has --%s", c.name, s.Name)
			}
		}
	}
}
