// Package api must compile, as a test in internal/tools/release checks. It has a file
// for each release, which uses every name that its README, manual, example programs
// and Example functions show, and the options that match its flags.
//
// Any other name may change, and so may what a program cannot tell by compiling this:
// the number of a constant, or where a type is declared. A line is taken out only with
// its upgrade step in docs/changelog.md.
package api

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"iter"
	"time"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// A value of each type that a program passes.
var (
	ctx    context.Context
	yes    bool
	n      int
	long   int64
	share  float64
	text   string
	length time.Duration
	point  image.Point
	box    image.Rectangle
	tint   color.Color
	w      io.Writer
	err    error

	seed   *seeds.Seed
	clip   *frames.Clip
	colors palette.Palette
)

// is compiles if values can be used as a T.
func is[T any](...T) {}

// gives compiles if a function's results are a T and an error.
func gives[T any](T, error) {}

// Making seeds.
func _(r io.Reader, ttf []byte, font *seeds.Font, align seeds.Align, symmetry seeds.Symmetry, live iter.Seq[image.Point]) {
	rules := &seeds.RuleFiles{Folders: []string{text}, Open: func(string) (io.ReadCloser, error) { return nil, nil }}
	gives[*seeds.Seed](seeds.Named(text))
	gives[*seeds.Seed](seeds.FromCells(live))
	gives[*seeds.Seed](seeds.Text(text, seeds.TextOptions{Font: font, Size: n, Align: align, Width: n, Compact: yes}))
	gives[*seeds.Seed](seeds.Read(r, seeds.ReadOptions{Rule: text, RuleFiles: rules, MaxMemory: long}))
	gives[*seeds.Seed](seeds.Soup(point, seeds.SoupOptions{Density: share, Symmetry: symmetry, RandomSeed: uint64(n)}))
	gives[*seeds.Seed](seed.In(seeds.World{Rule: text, RuleFiles: rules, Board: point, Wrap: yes, At: &point}))
	is[*seeds.Seed](new(seeds.Seed))
	is(seeds.AlignLeft, seeds.AlignCenter, seeds.AlignRight, align)
	is(seeds.SymmetryNone, seeds.SymmetryMirror, seeds.SymmetryMirror2, seeds.SymmetryRotate2, seeds.SymmetryRotate4,
		seeds.SymmetryAll, seeds.SymmetryRotate6, seeds.SymmetryMirror6, symmetry)

	gives[*seeds.Font](seeds.InstalledFont(text))
	gives[*seeds.Font](seeds.ParseFontFace(ttf, text))
}

// The only ways to fill the options of --font NAME, --image and --hex.
func _(m image.Image) {
	gives[*seeds.Font](seeds.NamedFont(text))
	gives[*seeds.Seed](seeds.Image(m, seeds.ImageOptions{Width: n, Threshold: share, Dither: yes, Invert: yes}))
	gives[*seeds.Seed](seeds.Hex(text))
}

// Changing seeds, and learning about them.
func _(axis seeds.Axis, want seeds.Want) {
	gives[*seeds.Seed](seed.Joined(seed))
	gives[*seeds.Seed](seed.Moved(point))
	gives[*seeds.Seed](seed.Flipped(axis))
	gives[*seeds.Seed](seed.Turned(n))
	gives[*seeds.Seed](seed.Colored(tint))
	gives[*seeds.Seed](seed.Advanced(ctx, long))
	is(seeds.AxisX, seeds.AxisY, axis)
	is[error](seed.WriteRLE(w))
	text, box, n = seed.Info().Rule, seed.Info().Bounds, seed.Info().Population

	fate, err := seed.Fate(ctx, seeds.FateOptions{Generations: n, MaxMemory: long})
	is[error](err)
	is[fmt.Stringer](fate.Outcome)
	is[int](fate.SettlesAt, fate.Escapes)

	found, err := seed.Explore(ctx, seeds.ExploreOptions{
		Smallest: point, Largest: point, Wrap: yes, Soups: n, Soup: seeds.SoupOptions{},
		Want: want, Top: n, Generations: n, Budget: length, Workers: n,
	})
	is[error](err)
	is[*seeds.Seed](found.Finds[0].Seed)
	gives[image.Image](found.Sheet(ctx, colors))
	is(seeds.WantLong, seeds.WantLively, seeds.WantSymmetric, seeds.WantLoop, seeds.WantVanish, want)
}

// Colours.
func _() {
	gives[palette.Palette](palette.Parse(text))
	gives[palette.Palette](palette.New(tint, tint))
	gives[color.NRGBA](palette.ParseColor(text))
	is[palette.Palette](palette.Palette{}.WithBackground(tint))
	is[color.NRGBA](colors.At(share), colors.Trail(share), colors.Background())
	is[palette.Scale](palette.Log, palette.Linear)
	is[float64](palette.Log.Position(n, n))
}

// Planning.
func _(format frames.Format, camera frames.Camera, by frames.ColorBy, shape frames.Shape, strip frames.Strip, target frames.Target, engine frames.Engine) {
	o := frames.Options{
		Start: long, Step: n, Until: long, Frames: n, Duration: length, FPS: share,
		Keys: []frames.Key{{Time: length, Generation: &long, View: box, All: yes}},
		Hold: &length, HoldEnd: &length, Ramp: &length, Tween: &n, Loop: yes, Reverse: yes, Bounce: yes, Plays: n,
		Size: point, Cell: n, View: box, Margin: &n, Camera: camera,
		Palette: colors, ColorBy: by, MaxAge: n, AgeScale: new(palette.Linear), Trail: &n, Shape: shape, Gap: &n, Grid: &yes, Glow: share,
		Caption: text, Counter: yes, Counts: yes, Rulers: yes, Strip: strip, Columns: n,
		Labels:  []frames.Label{{Text: text, At: point, Size: point, From: long, To: long, Shift: point, Period: n}},
		Formats: []frames.Format{format}, Target: target, MaxSize: long, Quality: n, FFmpeg: text,
		Workers: n, Engine: engine, MaxMemory: long,
	}
	gives[*frames.Clip](frames.Plan(ctx, seed, o))
	gives[*frames.Clip](frames.PlanPanels(ctx, []frames.Panel{{Seed: seed, Options: o}}, o))

	is(frames.GIF, frames.APNG, frames.WebP, frames.MP4, frames.WebM, frames.MOV, frames.Y4M, frames.RGBA, frames.PNG, frames.PNGSequence,
		frames.Text, frames.RLE, frames.Cells, frames.Life105, frames.Life106, frames.Hex, frames.Macrocell, frames.SVG, format)
	is(frames.CameraFit, frames.CameraAll, frames.CameraFollow, frames.CameraReveal, frames.CameraAuto, camera)
	is(frames.ColorByAge, frames.ColorByLineage, frames.ColorByFate, frames.ColorByHeat, frames.ColorByState, by)
	is(frames.ShapeSquare, frames.ShapeRound, frames.ShapeDot, frames.ShapeHex, shape)
	is(frames.StripNumbered, frames.StripBare, strip)
	is(frames.TargetGitHub, frames.TargetDiscord, frames.TargetDiscordEmoji, frames.TargetDiscordSticker, frames.TargetX,
		frames.TargetMastodon, frames.TargetBluesky, frames.TargetSlackEmoji, frames.TargetEmail, frames.TargetStory,
		frames.TargetYouTube, frames.TargetWhatsAppSticker, frames.TargetTelegramSticker, target)
	is(frames.EngineAuto, frames.EngineTiles, frames.EngineHash, engine)
}

// Cards.
func _(m image.Image, style frames.Style, light frames.Light, occasion frames.Occasion) {
	gives[*frames.Clip](frames.Card{
		Text: text, Then: []string{text}, From: text, Lettering: seeds.TextOptions{},
		Image: m, ImageOptions: seeds.ImageOptions{}, Seed: seed,
		Style: style, Light: light, Occasion: occasion, World: seeds.World{},
	}.Plan(ctx, frames.Options{}))

	is(frames.StyleWrite, frames.StyleIgnite, frames.StyleDissolve, frames.StyleGather, frames.StyleBanner, style)
	is(frames.LightTube, frames.LightLamp, frames.LightNone, light)
	is(frames.OccasionNewYear, frames.OccasionChristmas, frames.OccasionBirthday, frames.OccasionWedding, frames.OccasionThanks,
		frames.OccasionValentine, frames.OccasionEid, frames.OccasionDiwali, frames.OccasionLunarNewYear, frames.OccasionHalloween, occasion)
	is[[]frames.Occasion](frames.Occasions())
	is[string](occasion.String(), occasion.Description())
	gives[frames.Occasion](frames.ParseOccasion(text))
}

// Using a clip.
func _(format frames.Format, create func(int) (io.WriteCloser, error)) {
	is[error](clip.Encode(ctx, w, format))
	is[error](clip.EncodeAll(ctx, frames.Output{Format: format, Writer: w}, frames.Output{Create: create, Part: n, Parts: n}))
	n, seed = clip.Encoding(format).Frames, clip.Seed()
	info := clip.Info()
	point, n, length, long, text = info.Size, info.Frames, info.Duration, info.End, info.Summary

	for m, err := range clip.Images(ctx) {
		gives[image.Image](m, err)
	}
	for frame, err := range clip.Frames(ctx) {
		gives[frames.Frame](frame, err)
		is[image.Image](frame.Image)
		n, length, long, share = frame.Index, frame.Time, frame.Generation, frame.CellSize
		for cell := range frame.Cells() {
			n, box = frame.Age(cell), frame.CellBounds(cell)
		}
	}

	is[error](frames.ErrInput, frames.ErrTooLarge, frames.ErrMemory, frames.ErrNoLoop, frames.ErrOptions)
	is[string](frames.OptionAtFault(err))
}
