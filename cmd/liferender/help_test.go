package main

import (
	"slices"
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
		rows := 0
		for line := range strings.Lines(text) {
			rows += 1 + max(len(line)-2, 0)/80
		}
		if rows > 50 {
			t.Errorf("the help of %s takes %d rows of 80 columns", c.name, rows)
		}
		if c.settings != settings.Render && strings.Contains(text, "DIR/") {
			t.Errorf("the help of %s describes folders of frames", c.name)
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
	for _, s := range settings.Of(settings.Render) {
		if group := strings.ToLower(s.Group); group != "card" && !slices.Contains(topicNames(), group) {
			t.Errorf("no topic has --%s", s.Name)
		}
	}
}
