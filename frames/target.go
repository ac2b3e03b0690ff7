package frames

import (
	"fmt"
	"image"
	"strings"

	"github.com/liferender/liferender/internal/suggest"
)

// A Target is a destination with limits of its own. The zero value is none.
type Target int

// The targets.
const (
	TargetGitHub Target = iota + 1
	TargetDiscord
	TargetDiscordEmoji
	TargetX
	TargetMastodon
	TargetSlackEmoji
	TargetEmail
	TargetStory
	TargetYouTube
)

type limits struct {
	name, description string
	format            Format
	bytes             int64
	// canvas is exact, where a side is not 0; most bounds the others.
	canvas, most image.Point
	frames       int // the most pictures; 0 is the usual
	pixels       int // the most in all pictures together; 0 is any
	fps          int // fixed; 0 is free
}

// What GitHub, Discord, X and Mastodon all accept.
const (
	usualBytes  = 10_000_000
	usualFrames = 350
)

var usualCanvas = image.Pt(1280, 720)

var targets = [...]limits{
	TargetGitHub:  {name: "github", description: "GIF, 10 MB", bytes: 10_000_000},
	TargetDiscord: {name: "discord", description: "GIF, 10 MiB", bytes: 10 << 20},
	TargetDiscordEmoji: {name: "discord-emoji", description: "GIF, 128x128, 256 KiB",
		bytes: 256 << 10, canvas: image.Pt(128, 128)},
	TargetX: {name: "x", description: "GIF, 15 MB, up to 1280x1080, 350 frames and 300 million pixels in all",
		bytes: 15_000_000, most: image.Pt(1280, 1080), frames: 350, pixels: 300_000_000},
	TargetMastodon: {name: "mastodon", description: "GIF, 16 MB, up to 1280x720", bytes: 16_000_000},
	TargetSlackEmoji: {name: "slack-emoji", description: "GIF, 128x128, 128 KB, 50 frames",
		bytes: 128_000, canvas: image.Pt(128, 128), frames: 50},
	TargetEmail: {name: "email", description: "GIF, 600 pixels wide, 1 MB; old Outlook shows only the first frame",
		bytes: 1_000_000, canvas: image.Pt(600, 0), most: image.Pt(600, 600)},
	TargetStory: {name: "story", description: "MP4, 1080x1920, 30 frames a second",
		format: MP4, canvas: image.Pt(1080, 1920), fps: 30},
	TargetYouTube: {name: "youtube", description: "MP4, 1920x1080, 60 frames a second",
		format: MP4, canvas: image.Pt(1920, 1080), fps: 60},
}

// Targets returns every target.
func Targets() []Target {
	var all []Target
	for t := TargetGitHub; int(t) < len(targets); t++ {
		all = append(all, t)
	}
	return all
}

// ParseTarget returns the target with the given name, in any case.
func ParseTarget(name string) (Target, error) {
	var names []string
	for _, t := range Targets() {
		if strings.EqualFold(name, t.String()) {
			return t, nil
		}
		names = append(names, t.String())
	}
	return 0, fmt.Errorf("no target is called %q; %s", name, suggest.Hint(name, names, "use "+strings.Join(names, ", ")))
}

// String returns the target's name, such as "discord-emoji".
func (t Target) String() string { return t.limits().name }

// Description states the target's format and limits in one line.
func (t Target) Description() string { return t.limits().description }

// Format returns the format that the destination takes.
func (t Target) Format() Format { return t.limits().format }

func (t Target) limits() limits {
	if t < 0 || int(t) >= len(targets) {
		return limits{}
	}
	return targets[t]
}
