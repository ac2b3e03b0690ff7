package target

import (
	"image"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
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
	LinkedIn
	Instagram
	TikTok
	WhatsApp
)

var (
	emoji   = image.Pt(128, 128)
	sticker = image.Pt(512, 512)
	phone   = image.Pt(1080, 1920)

	stills    = format.Set{format.PNG, format.JPEG}
	gifStills = format.Set{format.GIF, format.PNG, format.JPEG}
	h264      = format.Set{format.MP4, format.MOV}
	videos    = format.Set{format.MP4, format.WebM, format.MOV}

	instagram = codec.Decoder{BitRate: 25_000_000}
)

// All is the table.
var All = [...]Target{
	GitHub: {Name: "github", Description: "GIF, 10 MB", accepts: []acceptance{
		{gifStills, Limits{Bytes: 10_000_000}},
		{videos, Limits{Bytes: 10_000_000}},
	}},
	Discord: {Name: "discord", Description: "GIF, 10 MiB", accepts: []acceptance{
		{format.Set{format.GIF, format.WebP, format.PNG, format.JPEG}, Limits{Bytes: 10 << 20}},
		{videos, Limits{Bytes: 10 << 20}},
	}},
	DiscordEmoji: {Name: "discord-emoji", Description: "GIF, 128x128, 256 KiB", Canvas: emoji, accepts: []acceptance{
		{format.Set{format.GIF, format.WebP, format.PNG, format.JPEG}, Limits{Bytes: 256 << 10, Most: emoji}},
	}},
	X: {Name: "x", Description: "GIF, 15 MB, up to 1280x1080, 350 frames and 300 million pixels in all", accepts: []acceptance{
		{format.Set{format.GIF}, Limits{Bytes: 15_000_000, Most: image.Pt(1280, 1080), Frames: 350, Pixels: 300_000_000}},
		{format.Set{format.PNG, format.JPEG, format.WebP}, Limits{Bytes: 5_000_000, Frames: 1}},
		{h264, Limits{
			Bytes: 512_000_000, Least: image.Pt(32, 32), Most: image.Pt(1280, 1024), Upright: image.Pt(720, 1280), Tallest: 1.0 / 3, Widest: 3,
			MostFPS: 60, Shortest: time.Second / 2, Longest: 140 * time.Second,
		}},
	}},
	Mastodon: {Name: "mastodon", Description: "GIF, 16 MB, up to the area of 1280x720", accepts: []acceptance{
		{format.Set{format.GIF}, Limits{Bytes: 16_000_000, Area: 1280 * 720}},
		{format.Set{format.WebP, format.PNG, format.JPEG}, Limits{Bytes: 16_000_000}},
		{videos, Limits{Bytes: 99_000_000, Area: 3840 * 2160, MostFPS: 120}},
	}},
	SlackEmoji: {Name: "slack-emoji", Description: "GIF, 128x128, 128 KB, 50 frames", Canvas: emoji, accepts: []acceptance{
		{gifStills, Limits{Bytes: 128_000, Most: emoji, Frames: 50}},
	}},
	Email: {Name: "email", Description: "GIF, 600 pixels wide, 1 MB; old Outlook shows only the first frame", Canvas: image.Pt(600, 0), accepts: []acceptance{
		{gifStills, Limits{Bytes: 1_000_000, Most: image.Pt(600, 0)}},
	}},
	Story: {Name: "story", Description: "MP4, 1080x1920, 30 frames a second, 3 to 60 s, 100 MB", Format: format.MP4, Canvas: phone, FPS: 30, accepts: []acceptance{
		{h264, Limits{Bytes: 100_000_000, Decoder: instagram, LeastFPS: 23, MostFPS: 60, Shortest: 3 * time.Second, Longest: time.Minute}},
		{stills, Limits{Bytes: 8_000_000}},
	}},
	YouTube: {Name: "youtube", Description: "MP4, 1920x1080, 60 frames a second", Format: format.MP4, Canvas: image.Pt(1920, 1080), FPS: 60, accepts: []acceptance{
		{videos, Limits{}},
		{stills, Limits{}}, // its thumbnail
	}},
	WhatsAppSticker: {Name: "whatsapp-sticker", Description: "WebP, 512x512, 500 KB, 10 s; a still, 100 KB", Format: format.WebP, Canvas: sticker, accepts: []acceptance{
		{format.Set{format.WebP}, Limits{Bytes: 500_000, StillBytes: 100_000, Exact: sticker, Longest: 10 * time.Second}},
	}},
	TelegramSticker: {Name: "telegram-sticker", Description: "WebM, 512x512, 256 KB, 3 s, up to 30 frames a second", Format: format.WebM, Canvas: sticker, Silent: true, accepts: []acceptance{
		{format.Set{format.WebM}, Limits{Bytes: 256_000, LongSide: 512, MostFPS: 30, Longest: 3 * time.Second}},
		{format.Set{format.PNG, format.WebP}, Limits{Bytes: 512_000, LongSide: 512, Frames: 1}},
	}},
	DiscordSticker: {Name: "discord-sticker", Description: "APNG named .png, 320x320, 512 KiB, 5 s", Format: format.APNG, Canvas: image.Pt(320, 320), apngAsPNG: true, accepts: []acceptance{
		{format.Set{format.APNG, format.GIF, format.PNG}, Limits{Bytes: 512 << 10, Exact: image.Pt(320, 320), Longest: 5 * time.Second}},
	}},
	Bluesky: {Name: "bluesky", Description: "MP4, 300 MB, 10 minutes", Format: format.MP4, accepts: []acceptance{
		{format.Set{format.MP4}, Limits{Bytes: 300_000_000, Longest: 10 * time.Minute}},
		{format.Set{format.PNG, format.JPEG, format.WebP}, Limits{Bytes: 2_000_000, Frames: 1}},
	}},
	LinkedIn: {Name: "linkedin", Description: "GIF, 250 frames", accepts: []acceptance{
		{gifStills, Limits{Area: 36_152_320 - 1, Frames: 250}},
		{format.Set{format.MP4}, Limits{Bytes: 500_000_000, Tallest: 1 / 2.4, Widest: 2.4, Shortest: 3 * time.Second, Longest: 30 * time.Minute}},
	}},
	Instagram: {Name: "instagram", Description: "MP4, 1080x1350, 30 frames a second, 3 s to 15 minutes, 300 MB", Format: format.MP4, Canvas: image.Pt(1080, 1350), FPS: 30, accepts: []acceptance{
		{h264, Limits{
			Bytes: 300_000_000, Decoder: instagram, Most: image.Pt(1920, 0), LeastFPS: 23, MostFPS: 60, Shortest: 3 * time.Second, Longest: 15 * time.Minute,
		}},
		{format.Set{format.JPEG}, Limits{Bytes: 8_000_000, Tallest: 0.8, Widest: 1.91}},
	}},
	TikTok: {Name: "tiktok", Description: "MP4, 1080x1920, 30 frames a second, 3 minutes", Format: format.MP4, Canvas: phone, FPS: 30, accepts: []acceptance{
		{videos, Limits{Least: image.Pt(360, 360), Most: image.Pt(4096, 4096), LeastFPS: 23, MostFPS: 60, Longest: 3 * time.Minute}},
	}},
	WhatsApp: {Name: "whatsapp", Description: "MP4, 16 MB", Format: format.MP4, accepts: []acceptance{
		{format.Set{format.MP4}, Limits{Bytes: 16_000_000, Decoder: codec.Decoder{Simple: true}}},
		{stills, Limits{Bytes: 5_000_000}},
	}},
}
