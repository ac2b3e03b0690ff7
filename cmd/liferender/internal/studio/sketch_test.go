package studio

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"net/http"
	"testing"
	"time"
)

func TestWhatMayBeSlowToPlanIsSketched(t *testing.T) {
	s := start(t, func(s *Server) { s.limits.blank = time.Hour })
	card := ask(t, s, typed{"text": "Hi", "style": "banner", "size": "160x90"}, upload{})
	card.wantFile(t)
	m, err := png.Decode(bytes.NewReader(card.Sketch.PNG))
	check(t, err)
	if got := m.Bounds().Size(); got != image.Pt(160, 90) || got != image.Pt(card.Sketch.Width, card.Sketch.Height) {
		t.Errorf("the sketch is %v, and says %dx%d", got, card.Sketch.Width, card.Sketch.Height)
	}
	if a := ask(t, s, typed{"seed": "pi"}, upload{}); a.Sketch == nil || a.Sketch.Width != a.Clip.Width {
		t.Errorf("a GIF %d pixels wide has the sketch %.40v", a.Clip.Width, a.Sketch)
	}
	if ask(t, s, typed{"seed": "block", "format": "webp"}, upload{}).Sketch != nil {
		t.Error("a file that has no size to fit was sketched")
	}
}

func TestSketchOfACardIsLikeItsFirstFrame(t *testing.T) {
	s := start(t)
	for _, values := range []typed{
		{"text": "Hi", "style": "write", "occasion": "diwali", "from": "Ada"},
		{"text": "Hi", "style": "write", "then": "Bye", "duration": "3s"},
		{"text": "Hi", "style": "ignite", "palette": "ocean"},
	} {
		values["size"], values["format"] = "320x200", "apng"
		a := ask(t, s, values, upload{})
		a.wantFile(t)
		sketched := playPreview(t, answer{event: a.event, patches: []patch{{PNG: a.Sketch.PNG}}})[0].pixels
		unlike := 0
		for i, want := range playPreview(t, a)[0].pixels {
			if max(want, sketched[i])-min(want, sketched[i]) > 24 {
				unlike++
			}
		}
		if share := float64(unlike) / float64(len(sketched)); share > 0.01 {
			t.Errorf("%v: %.1f%% of the sketch differs", values, 100*share)
		}
	}
}

func TestPatternThatIsSlowToPlanShowsAStillMeanwhile(t *testing.T) {
	s := start(t, func(s *Server) { s.limits.blank = 0 })
	values := typed{"seed": "breeder", "engine": "tiles", "until": endless()["start"], "size": "160x90"}
	response, err := http.DefaultClient.Do(renderRequest(t.Context(), t, s, values, upload{}))
	check(t, err)
	defer response.Body.Close()
	var e event
	for events := json.NewDecoder(response.Body); e.Sketch == nil && e.Clip == nil; {
		check(t, events.Decode(&e))
	}
	if e.Sketch == nil || e.Sketch.Width != 160 {
		t.Errorf("the first picture comes with %+v", e)
	}
}
