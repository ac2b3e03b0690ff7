package frames

import (
	"github.com/liferender/liferender/internal/codec/format"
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

// String returns the target's name, such as "discord-emoji".
func (t Target) String() string { return t.limits().Name }

// Format returns the format that the destination takes.
func (t Target) Format() Format { return Format(t.limits().Format) }

// limits returns the destination, with the limits on its own format.
func (t Target) limits() target.Target {
	if t < 0 || int(t) >= len(target.All) {
		return target.Target{}
	}
	return target.All[t].For(format.Set{target.All[t].Format})
}
