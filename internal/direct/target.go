package direct

import (
	"cmp"
	"fmt"
	"image"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
)

// A Target is what a destination accepts. The zero value is no destination.
type Target struct {
	Name, Description string
	Format            format.Format
	Bytes             int64
	// Canvas is exact, where a side is not 0; Most bounds the others.
	Canvas, Most image.Point
	Frames       int // the most pictures; 0 is the usual
	Pixels       int // the most in all pictures together; 0 is any
	FPS          int // fixed; 0 is free
}

// What GitHub, Discord, X and Mastodon all accept.
const (
	usualBytes  = 10_000_000
	usualFrames = 350
)

var usualCanvas = image.Pt(1280, 720)

// Targets is numbered as frames.Target is.
var Targets = [...]Target{
	{},
	{Name: "github", Description: "GIF, 10 MB", Bytes: 10_000_000},
	{Name: "discord", Description: "GIF, 10 MiB", Bytes: 10 << 20},
	{Name: "discord-emoji", Description: "GIF, 128x128, 256 KiB",
		Bytes: 256 << 10, Canvas: image.Pt(128, 128)},
	{Name: "x", Description: "GIF, 15 MB, up to 1280x1080, 350 frames and 300 million pixels in all",
		Bytes: 15_000_000, Most: image.Pt(1280, 1080), Frames: 350, Pixels: 300_000_000},
	{Name: "mastodon", Description: "GIF, 16 MB, up to 1280x720", Bytes: 16_000_000},
	{Name: "slack-emoji", Description: "GIF, 128x128, 128 KB, 50 frames",
		Bytes: 128_000, Canvas: image.Pt(128, 128), Frames: 50},
	{Name: "email", Description: "GIF, 600 pixels wide, 1 MB; old Outlook shows only the first frame",
		Bytes: 1_000_000, Canvas: image.Pt(600, 0), Most: image.Pt(600, 600)},
	{Name: "story", Description: "MP4, 1080x1920, 30 frames a second",
		Format: format.MP4, Canvas: image.Pt(1080, 1920), FPS: 30},
	{Name: "youtube", Description: "MP4, 1920x1080, 60 frames a second",
		Format: format.MP4, Canvas: image.Pt(1920, 1080), FPS: 60},
}

func (t *Target) most() image.Point { return cmp.Or(t.Most, usualCanvas) }

// excess names the limit that s breaks, if any.
func (t *Target) excess(s *script.Script) string {
	switch size := s.Size(); {
	case t.Name == "":
	case t.Frames > 0 && s.Shots > t.Frames:
		return fmt.Sprintf("%d frames", s.Shots)
	case t.Pixels > 0 && s.Shots*size.X*size.Y > t.Pixels:
		return fmt.Sprintf("%d million pixels", s.Shots*size.X*size.Y/1e6)
	case size.X > max(t.most().X, t.Canvas.X) || size.Y > max(t.most().Y, t.Canvas.Y):
		return fmt.Sprintf("%dx%d", size.X, size.Y)
	}
	return ""
}
