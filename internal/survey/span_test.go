package survey

import (
	"image"
	"os"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/source/patfile"
	"github.com/liferender/liferender/internal/survey/fate"
)

// spans returns what a survey from some start makes of a wanted span, for each view in turn.
func spans(t *testing.T, p *pattern.Pattern, start int64, limits engine.Limits, wanted Span, views ...image.Rectangle) (all []Span) {
	t.Helper()
	w, err := Skip(t.Context(), p, start, limits)
	if err != nil {
		t.Fatal(err)
	}
	s := New(p, w, cells.Squares)
	f, err := s.Fate(t.Context(), fate.Budget{Generations: 20, Work: 1_000_000})
	if err != nil {
		t.Fatal(err)
	}
	for _, view := range views {
		span, err := s.Span(t.Context(), f, wanted, 31, view)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, span)
	}
	return all
}

func TestAGunGetsTheSpanThatIsWanted(t *testing.T) {
	p, _ := named(t, "gosper-gun")
	for _, start := range []int64{0, 1e12} {
		if wanted := (Span{Generations: 600, Takes: 300}); spans(t, p, start, engine.Limits{}, wanted, image.Rectangle{})[0] != wanted {
			t.Errorf("from %d it gets another", start)
		}
	}
}

func TestTheGalaxyTurns(t *testing.T) {
	file, err := os.Open(testenv.GollyPattern(t, "HashLife/metapixel-galaxy.mc.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	p, err := patfile.Read(file, patfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const turn = 8 * 35328
	wanted := Span{Generations: 600, Takes: 300}
	both := spans(t, p, 0, engine.Limits{}, wanted, image.Rect(0, 0, 99, 99), image.Rectangle{})
	if got := both[1]; got.Generations < turn || got.Leap != 1024 || got.Takes != 300 {
		t.Errorf("got %+v", got)
	}
	if got := both[0]; got != wanted {
		t.Errorf("close up: got %+v", got)
	}
	if got := spans(t, p, 0, engine.Limits{Engine: engine.OnTiles}, wanted, image.Rectangle{})[0]; got.Generations > 50 || got.Leap != 0 {
		t.Errorf("on tiles: got %+v", got)
	}
}

func TestAViewIsFoundOverAnyDistance(t *testing.T) {
	_, s := named(t, "gosper-gun")
	subject, errSubject := subjectOf(t, s, MaxSkip)
	all, err := s.Everything(t.Context(), MaxSkip)
	if err != nil || errSubject != nil || !s.Extent.In(subject) || !subject.In(s.Extent.Inset(-20)) {
		t.Errorf("the subject is %v: %v, %v", subject, errSubject, err)
	}
	if head := image.Pt(MaxSkip/4, MaxSkip/4); all.Min != s.Extent.Min || !head.In(image.Rectangle{all.Max, all.Max}.Inset(-40)) {
		t.Errorf("everything is %v", all)
	}
}
