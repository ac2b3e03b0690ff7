package decor

import (
	"context"
	"errors"
	"image"
	"image/color"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/script"
)

// A bare director writes an empty picture of some size.
type bare struct {
	direct.Director
	size image.Point
}

func (b bare) Write(context.Context, direct.Economy) (*script.Script, error) {
	layer := script.Flat(color.NRGBA{}, image.Rectangle{Max: b.size})
	return &script.Script{Size: b.size, Scenes: []script.Scene{{Ticks: 1, Layers: []script.Layer{layer}}}}, nil
}

func TestATitleAtTheSideCannotMakeTheCanvasTooWide(t *testing.T) {
	var o option.Clip
	o.Decor.Titles = []option.Title{{Text: "Hi", At: option.Left}}
	o.Aside = Aside(&o.Decor, false)
	d, err := Around(bare{size: image.Pt(direct.MaxSide, 200)}, o, Ground{})
	if err == nil {
		_, err = d.Write(t.Context(), direct.Economy{})
	}
	if !errors.Is(err, fault.ErrTooLarge) {
		t.Errorf("the error is %v", err)
	}
}
