package main

import (
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

func TestASeedNamedLikeACommandIsGivenAsAFlag(t *testing.T) {
	for _, c := range commands() {
		if got, want := (settings.Values{"seed": {c.name}}).Command(), "liferender --seed "+c.name; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
