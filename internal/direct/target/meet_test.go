package target

import (
	"testing"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
)

func TestWhatVideoHasToSuit(t *testing.T) {
	for _, c := range []struct {
		id      ID
		seconds int
		want    codec.Decoder
	}{
		{Story, 10, codec.Decoder{BitRate: 25_000_000}},
		{Story, 50, codec.Decoder{BitRate: 16_000_000}}, // 100 MB
		{Instagram, 600, codec.Decoder{BitRate: 4_000_000}},
		{WhatsApp, 10, codec.Decoder{Simple: true}},
		{YouTube, 10, codec.Decoder{}},
	} {
		// The still's limit of bytes is not the video's.
		target := All[c.id].For(format.Set{format.MP4, format.JPEG})
		s := &script.Script{Rate: codec.Rate{Ticks: 30, Seconds: 1}, Scenes: []script.Scene{{Ticks: 30 * c.seconds}}}
		if got := target.DecoderOf(s); got != c.want {
			t.Errorf("%s for %d s: %+v, want %+v", target.Name, c.seconds, got, c.want)
		}
	}
}
