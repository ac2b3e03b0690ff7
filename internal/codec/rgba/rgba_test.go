package rgba

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/liferender/liferender/internal/codec/codectest"
)

func TestFramesAreRawAndRepeatedByTicks(t *testing.T) {
	for _, s := range append(codectest.WithSoft(), codectest.TrueColor()...) {
		var file bytes.Buffer
		if err := s.Encode(NewCompressor(s.Stream), NewWriter(&file, s.Stream)); err != nil {
			t.Fatal(err)
		}
		for i, ticks := range s.Ticks {
			want := s.Picture(i)
			for range ticks {
				got := *want
				if got.Pix = file.Next(len(want.Pix)); len(got.Pix) < len(want.Pix) {
					t.Fatalf("%s ends within frame %d", s.Name, i)
				}
				if err := codectest.Compare(&got, want); err != nil {
					t.Fatalf("%s, frame %d: %v", s.Name, i, err)
				}
			}
		}
		if file.Len() > 0 {
			t.Errorf("%s has %d bytes after its last frame", s.Name, file.Len())
		}
	}
}

func TestWriteErrorIsReturned(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	for _, side := range []int{2, 300} { // within the buffer, and beyond it
		s := codectest.Noise("noise", side, side, 3, 1)
		if err := s.Encode(NewCompressor(s.Stream), NewWriter(w, s.Stream)); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("side %d: got %v, want the writer's error", side, err)
		}
	}
}
