package frames

import (
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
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
	TargetWhatsAppSticker
	TargetTelegramSticker
	TargetDiscordSticker
	TargetBluesky
)

// Targets returns every target.
func Targets() []Target {
	var all []Target
	for t := TargetGitHub; int(t) < len(direct.Targets); t++ {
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
	return 0, fault.Input.Errorf("", "no target is called %q; %s", name, suggest.Hint(name, names, "use "+strings.Join(names, ", ")))
}

// String returns the target's name, such as "discord-emoji".
func (t Target) String() string { return t.limits().Name }

// Description states the target's format and limits in one line.
func (t Target) Description() string { return t.limits().Description }

// Format returns the format that the destination takes.
func (t Target) Format() Format { return Format(t.limits().Format) }

// limits returns the destination, with the limits on its own format.
func (t Target) limits() direct.Target {
	if t < 0 || int(t) >= len(direct.Targets) {
		return direct.Target{}
	}
	return direct.Targets[t].For(format.Set{direct.Targets[t].Format})
}
