package direct

import (
	"testing"

	"github.com/liferender/liferender/internal/script"
)

func TestAFilmIsNotSaidToLoseGlowThatItMayNotHave(t *testing.T) {
	film := script.Script{Scenes: []script.Scene{{Ticks: 1, Layers: []script.Layer{{Content: new(script.Film)}}}}}
	if lost := GivenUp(&film, new(film), Economy{Trail: 3, Bands: 12, Halo: 0.5}); lost != "plainer cells" {
		t.Errorf("it gives up %q", lost)
	}
}
