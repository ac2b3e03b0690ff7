package frames

import (
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/target"
)

// A Target is a destination with limits of its own. The zero value is none.
type Target int

// The targets.
const (
	TargetGitHub          = Target(target.GitHub)
	TargetDiscord         = Target(target.Discord)
	TargetDiscordEmoji    = Target(target.DiscordEmoji)
	TargetX               = Target(target.X)
	TargetMastodon        = Target(target.Mastodon)
	TargetSlackEmoji      = Target(target.SlackEmoji)
	TargetEmail           = Target(target.Email)
	TargetStory           = Target(target.Story)
	TargetYouTube         = Target(target.YouTube)
	TargetWhatsAppSticker = Target(target.WhatsAppSticker)
	TargetTelegramSticker = Target(target.TelegramSticker)
	TargetDiscordSticker  = Target(target.DiscordSticker)
	TargetBluesky         = Target(target.Bluesky)
	TargetLinkedIn        = Target(target.LinkedIn)
	TargetInstagram       = Target(target.Instagram)
	TargetTikTok          = Target(target.TikTok)
	TargetWhatsApp        = Target(target.WhatsApp)
)

// Targets returns every target.
func Targets() []Target {
	var all []Target
	for t := TargetGitHub; int(t) < len(target.All); t++ {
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
func (t Target) limits() target.Target {
	if t < 0 || int(t) >= len(target.All) {
		return target.Target{}
	}
	return target.All[t].For(format.Set{target.All[t].Format})
}

// stilled returns c as a still, if its destination takes no more and nothing asks for motion.
func stilled(c option.Clip) option.Clip {
	c.Still = c.Target.Stills(c.Formats) && !c.HasLength() && !c.Loop && !c.Bounce
	return c
}
