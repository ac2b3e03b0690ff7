package settings

import (
	"maps"
	"slices"
	"testing"
)

func TestAwkwardTextSurvivesFlagsAndRecipes(t *testing.T) {
	for _, text := range []string{
		"-o", "--loop", "-", "card", `it's "$HOME" \n \\`, "two\nlines\r", "tab\t\x1b[0m\x7f", `"""`, "Zoë ♥", "= # [x]",
	} {
		for _, name := range []string{"text", "pattern"} {
			want := Values{name: {text}, "caption": {text}, "grid": {"false"}, "loop": {"true"}, "glow": {"0.25"}}
			flags, err := ParseFlags(Render, want.Args())
			if err != nil || !maps.EqualFunc(flags, want, slices.Equal) {
				t.Errorf("%q came back as %q, %v", want.Args(), flags, err)
			}
			recipe, err := ParseRecipe(want.Recipe())
			if err != nil || !maps.EqualFunc(recipe, want, slices.Equal) {
				t.Errorf("%s came back as %q, %v", want.Recipe(), recipe, err)
			}
		}
	}
}

func TestTheTableNamesOnlyItsOwnRows(t *testing.T) {
	for _, s := range All() {
		for _, name := range slices.Concat(s.Needs, s.rivals) {
			if _, ok := Find(name); !ok {
				t.Errorf("--%s names --%s", s.Name, name)
			}
		}
	}
}

func TestARecipePastedFromAPage(t *testing.T) {
	got, err := ParseRecipe([]byte("```toml\r\nversion =\u00a01\r\ntext =\u00a0\"Hi\"\r\n```\r\n"))
	if err != nil || len(got) != 1 || got.Get("text") != "Hi" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFlagReplacesARecipesSeedButNotTheOtherHalfOfItsCard(t *testing.T) {
	text := Values{"text": {"Hi"}}
	if got := text.Over(Values{"image": {"a.png"}, "style": {"write"}}); got.Has("image") {
		t.Errorf("got %q", got)
	}
	if got := text.Over(Values{"text": {"Bye"}, "image": {"a.png"}, "style": {"write"}}); !got.Has("image") || got.Get("text") != "Hi" {
		t.Errorf("got %q", got)
	}
}

// A font and a rule file are refused unless they are such, so they can show nothing else.
func TestEveryInputOfARecipeIsConfined(t *testing.T) {
	for _, s := range All() {
		if want := s.Kind == Input && !s.Local && s.Name != "font"; s.Confined != want {
			t.Errorf("--%s: Confined is %v", s.Name, s.Confined)
		}
	}
}
