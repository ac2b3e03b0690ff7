package frames_test

import (
	"image"
	"testing"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

func TestAClipTellsItsLookAndWhereItsLabelsStand(t *testing.T) {
	seed, err := seeds.Named("block")
	if err != nil {
		t.Fatal(err)
	}
	o := frames.Options{Frames: 1, Trail: new(3), Glow: 0.5, View: image.Rect(-10, -5, 10, 5), Cell: 20, Labels: []frames.Label{{Text: "block"}}}
	clip, err := frames.Plan(t.Context(), seed, o)
	if err != nil {
		t.Fatal(err)
	}
	if look := clip.Look(); look.Trail != 3 || look.Glow != 0.5 {
		t.Errorf("the look is %+v", look)
	}
	var all []frames.Writing
	for writings := range clip.Writings() {
		all = append(all, writings...)
	}
	if near := image.Rect(110, 10, 310, 190); len(all) != 1 || all[0].Text != "block" || all[0].Box.Empty() || !all[0].Box.In(near) {
		t.Errorf("the writings are %v", all)
	}
}
