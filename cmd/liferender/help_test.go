package main

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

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
	fits := func(name, page string, rows int) {
		for line := range strings.Lines(page) {
			if rows--; utf8.RuneCountInString(line) > 80+len("\n") {
				t.Errorf("the help of %s has the long line %q", name, line)
			}
		}
		if rows < 0 {
			t.Errorf("the help of %s has %d rows too many", name, -rows)
		}
	}
	if strings.Contains(show("help", "card", allTopics), "--transition") {
		t.Error("the help of card offers --transition, which only a film takes")
	}
	for _, c := range commands() {
		text := show(c.name, "--help")
		fits(c.name, text, 50)
		for _, topic := range topics() {
			if page := show("help", c.name, topic.name); topic.name == allTopics {
				fits(c.name+" all", page, 500)
			} else {
				fits(c.name+" "+topic.name, page, 50)
			}
		}
		if c.settings != settings.Render && strings.Contains(text, "DIR/") {
			t.Errorf("the help of %s describes folders of frames", c.name)
		}
		for name := range strings.FieldsSeq(c.usual) {
			if s, _ := settings.Find(name); s.For&c.settings == 0 {
				t.Errorf("the help of %s offers --%s, which it does not take", c.name, name)
			}
		}
		if c.usual != "" {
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
