// Package target has the destinations, and what each asks of a file.
package target

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/codec/format"
)

// A Target is a destination. The zero value is none.
type Target struct {
	Name, Description string
	// What is made for it, unless the options say otherwise. A zero is free.
	Format format.Format
	Canvas image.Point
	FPS    int

	// Limits are what open choices must meet. For sets them.
	Limits
	accepts []acceptance
}

// Limits are what a destination asks of a file. A zero is no limit.
type Limits struct {
	// Bytes is met by giving up detail. NotedBytes and NotedBitRate only get a note.
	Bytes, NotedBytes, NotedBitRate int64

	Exact, Most image.Point // the canvas
	LongSide    int         // exact
	Area        int         // the most pixels in a picture

	Frames, Pixels    int // the most pictures, and pixels in all of them together
	MostFPS           int
	Shortest, Longest time.Duration
}

// An acceptance is the limits on some formats.
type acceptance struct {
	formats format.Set
	Limits
}

// What GitHub, Discord, X and Mastodon all accept.
const (
	UsualBytes  = 10_000_000
	UsualFrames = 350
)

var (
	// UsualCanvas is the largest that we choose.
	UsualCanvas = image.Pt(1280, 720)
	emoji       = image.Pt(128, 128)
	sticker     = image.Pt(512, 512)
)

// An ID names a row of the table. 0 is none.
type ID int

// The destinations.
const (
	GitHub ID = iota + 1
	Discord
	DiscordEmoji
	X
	Mastodon
	SlackEmoji
	Email
	Story
	YouTube
	WhatsAppSticker
	TelegramSticker
	DiscordSticker
	Bluesky
)

// All is the table.
var All = [...]Target{
	GitHub: {Name: "github", Description: "GIF, 10 MB", accepts: []acceptance{
		{format.Set{format.GIF, format.PNG, format.MP4, format.WebM, format.MOV}, Limits{Bytes: 10_000_000}},
	}},
	Discord: {Name: "discord", Description: "GIF, 10 MiB", accepts: []acceptance{
		{format.Set{format.GIF, format.APNG, format.WebP, format.PNG, format.MP4, format.WebM, format.MOV}, Limits{Bytes: 10 << 20}},
	}},
	DiscordEmoji: {Name: "discord-emoji", Description: "GIF, 128x128, 256 KiB", Canvas: emoji, accepts: []acceptance{
		{format.Set{format.GIF, format.WebP, format.PNG}, Limits{Bytes: 256 << 10, Most: emoji}},
	}},
	X: {Name: "x", Description: "GIF, 15 MB, up to 1280x1080, 350 frames and 300 million pixels in all", accepts: []acceptance{
		{format.Set{format.GIF}, Limits{Bytes: 15_000_000, Most: image.Pt(1280, 1080), Frames: 350, Pixels: 300_000_000}},
		{format.Set{format.PNG}, Limits{NotedBytes: 5_000_000}},
		{format.Set{format.MP4, format.MOV}, Limits{
			Bytes: 512_000_000, Most: image.Pt(1280, 1024), MostFPS: 60, Shortest: time.Second / 2, Longest: 140 * time.Second,
		}},
	}},
	Mastodon: {Name: "mastodon", Description: "GIF, 16 MB, up to the area of 1280x720", accepts: []acceptance{
		{format.Set{format.GIF}, Limits{Bytes: 16_000_000, Area: 1280 * 720}},
		{format.Set{format.WebP, format.PNG}, Limits{Bytes: 16_000_000}},
		{format.Set{format.MP4, format.WebM, format.MOV}, Limits{Bytes: 99_000_000, Area: 3840 * 2160, MostFPS: 120}},
	}},
	SlackEmoji: {Name: "slack-emoji", Description: "GIF, 128x128, 128 KB, 50 frames", Canvas: emoji, accepts: []acceptance{
		{format.Set{format.GIF, format.PNG}, Limits{Bytes: 128_000, Most: emoji, Frames: 50}},
	}},
	Email: {Name: "email", Description: "GIF, 600 pixels wide, 1 MB; old Outlook shows only the first frame", Canvas: image.Pt(600, 0), accepts: []acceptance{
		{format.Set{format.GIF, format.PNG}, Limits{Bytes: 1_000_000, Most: image.Pt(600, 0)}},
	}},
	Story: {Name: "story", Description: "MP4, 1080x1920, 30 frames a second, 3 to 60 s", Format: format.MP4, Canvas: image.Pt(1080, 1920), FPS: 30, accepts: []acceptance{
		{format.Set{format.MP4, format.MOV}, Limits{
			NotedBytes: 100_000_000, NotedBitRate: 25_000_000, Shortest: 3 * time.Second, Longest: time.Minute,
		}},
		{format.Set{format.PNG}, Limits{}},
	}},
	YouTube: {Name: "youtube", Description: "MP4, 1920x1080, 60 frames a second", Format: format.MP4, Canvas: image.Pt(1920, 1080), FPS: 60, accepts: []acceptance{
		{format.Set{format.MP4, format.WebM, format.MOV, format.PNG}, Limits{}}, // a PNG is its thumbnail
	}},
	WhatsAppSticker: {Name: "whatsapp-sticker", Description: "WebP, 512x512, 500 KB, 10 s", Format: format.WebP, Canvas: sticker, accepts: []acceptance{
		{format.Set{format.WebP}, Limits{Bytes: 500_000, Exact: sticker, Longest: 10 * time.Second}},
	}},
	TelegramSticker: {Name: "telegram-sticker", Description: "WebM, 512x512, 256 KB, 3 s, up to 30 frames a second", Format: format.WebM, Canvas: sticker, accepts: []acceptance{
		{format.Set{format.WebM}, Limits{Bytes: 256_000, LongSide: 512, MostFPS: 30, Longest: 3 * time.Second}},
		{format.Set{format.PNG}, Limits{LongSide: 512}},
	}},
	DiscordSticker: {Name: "discord-sticker", Description: "APNG, 320x320, 512 KiB, 5 s", Format: format.APNG, Canvas: image.Pt(320, 320), accepts: []acceptance{
		{format.Set{format.APNG, format.GIF, format.PNG}, Limits{Bytes: 512 << 10, Exact: image.Pt(320, 320), Longest: 5 * time.Second}},
	}},
	Bluesky: {Name: "bluesky", Description: "MP4, 50 MB", Format: format.MP4, accepts: []acceptance{
		{format.Set{format.MP4}, Limits{Bytes: 50_000_000}},
		{format.Set{format.PNG}, Limits{}},
	}},
}

// limitsOf returns the limits on a format, and whether the destination takes it.
// One that it does not take gets those of its own, which it may yet become.
func (t *Target) limitsOf(f format.Format) (l Limits, taken bool) {
	for _, a := range slices.Backward(t.accepts) {
		if l = a.Limits; slices.Contains(a.formats, f) {
			return l, true
		}
	}
	return l, false
}

// For returns t with the Limits of a clip that must suit it in all the formats.
func (t Target) For(formats format.Set) Target {
	t.Limits = Limits{}
	uploads := formats.Any(format.Sized)
	for _, f := range formats {
		// Beside a file to upload, raw frames and patterns are for something else.
		if f.Is(format.Sized) || !uploads {
			l, _ := t.limitsOf(f)
			t.Limits = t.and(l)
		}
	}
	return t
}

// and returns the stricter of each limit that a choice can meet.
func (l Limits) and(m Limits) Limits {
	return Limits{
		Bytes: stricter(l.Bytes, m.Bytes), Most: image.Pt(stricter(l.Most.X, m.Most.X), stricter(l.Most.Y, m.Most.Y)),
		Frames: stricter(l.Frames, m.Frames), Pixels: stricter(l.Pixels, m.Pixels), MostFPS: stricter(l.MostFPS, m.MostFPS),
		Shortest: max(l.Shortest, m.Shortest), Longest: stricter(l.Longest, m.Longest),
	}
}

func stricter[T ~int | ~int64](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// BytesOf returns the size that a file of format f is made to fit, or 0.
func (t *Target) BytesOf(f format.Format) int64 {
	l, _ := t.limitsOf(f)
	return l.Bytes
}

// Largest returns the largest canvas that we choose.
func (t *Target) Largest() image.Point {
	width := cmp.Or(t.Most.X, UsualCanvas.X)
	return image.Pt(width, cmp.Or(t.Most.Y, min(width, UsualCanvas.Y)))
}

const (
	// A loop in a video plays for at least this long, as players do not loop.
	watchableSeconds = 6
	// Some sites refuse video with fewer frames a second than this.
	leastVideoFPS = 24
)

// Brief reports whether the destination has no time for flourishes.
func (t *Target) Brief() bool { return t.Longest > 0 && t.Longest.Seconds() < 2*watchableSeconds }

// VideoFloors returns the least seconds and frames a second that video is brought
// to by repeating. That can nearly double either, so a tight limit rules it out.
func (t *Target) VideoFloors() (seconds, fps float64) {
	if !t.Brief() {
		seconds = watchableSeconds
	}
	if t.MostFPS == 0 || t.MostFPS >= 2*leastVideoFPS {
		fps = leastVideoFPS
	}
	return seconds, fps
}
