package settings

import (
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/roster"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// sources are the ways to give a seed, of which a request has exactly one.
var sources = []string{"seed", "pattern", "text", "soup", "image", "hex"}

var (
	forText    = []string{"text"}
	forCard    = []string{"style", "photo"}
	forWords   = []string{"text", "caption", "title", "label", "panel", "style", "photo"}
	forSoup    = []string{"soup"}
	forPicture = []string{"image", "seed"}
)

func seedRows() []Setting {
	return []Setting{
		{Name: "seed", Arg: "SEED", Kind: Input, Confined: true, isWord: isNamedSeed, For: seeded, Choices: seeds.Names, rivals: sources,
			Help: "the same as the SEED argument",
			set:  to(func(r *Request) *string { return &r.source }, nonEmpty)},
		{Name: "pattern", Arg: "TEXT", For: seeded, rivals: sources,
			Help: "a pattern file's content, such as 'bo$2bo$3o!'",
			set:  to(func(r *Request) *string { return &r.source }, nonEmpty)},
		{Name: "text", Arg: "S", For: seeded, rivals: sources,
			Help: `text as the seed; \n starts a new line`,
			set:  to(func(r *Request) *string { return &r.card.Text }, message)},
		{Name: "font", Arg: "NAME|FILE", Kind: Input, For: seeded, Choices: fontNames, needs: forWords,
			Help: "a built-in or installed font, or a TTF, OTF, TTC or WOFF file; FILE#FACE picks a face",
			set:  to(func(r *Request) *string { return &r.font }, nonEmpty)},
		{Name: "font-size", Arg: "N", Kind: Number, For: seeded, needs: forText,
			Help: "height of a capital in cells, 5 to 500",
			set:  to(func(r *Request) *int { return &r.text.Size }, positive)},
		choice(Setting{Name: "align", For: seeded, needs: forText, Help: "how lines of text line up (default center)"},
			to(func(r *Request) *seeds.Align { return &r.text.Align }, seeds.ParseAlign),
			seeds.AlignLeft, seeds.AlignCenter, seeds.AlignRight),
		{Name: "text-width", Arg: "N", Kind: Number, For: seeded, needs: forText,
			Help: "wrap lines at so many cells (default: long text wraps to a landscape shape)",
			set:  to(func(r *Request) *int { return &r.text.Width }, positive)},
		{Name: "soup", Arg: "WxH", For: seeded, rivals: sources,
			Help: "a rectangle of random cells",
			set:  to(func(r *Request) *image.Point { return &r.SoupSize }, size)},
		{Name: "density", Arg: "F", Kind: Number, For: seeded, needs: forSoup,
			Help: "share of live cells in a soup, up to 1 (default 0.35)",
			set:  to(func(r *Request) *float64 { return &r.Soup.Density }, positiveNumber)},
		choice(Setting{Name: "symmetry", For: seeded, needs: forSoup, Help: "symmetry of a soup; rotate6 and mirror6 are for hexagons; from rotate4 on, it must be square"},
			to(func(r *Request) *seeds.Symmetry { return &r.Soup.Symmetry }, seeds.ParseSymmetry),
			seeds.SymmetryNone, seeds.SymmetryMirror, seeds.SymmetryMirror2, seeds.SymmetryRotate2, seeds.SymmetryRotate4, seeds.SymmetryAll,
			seeds.SymmetryRotate6, seeds.SymmetryMirror6),
		{Name: "random-seed", Arg: "N", Kind: Number, For: seeded, needs: append(forSoup, forCard...),
			Help: "which soup, or which arrangement of a card; the same on every machine (default 0)",
			set:  to(func(r *Request) *uint64 { return &r.Soup.RandomSeed }, unsigned)},
		{Name: "image", Arg: "FILE", Kind: Input, Confined: true, For: seeded, rivals: sources,
			Help: "a PNG, JPEG, GIF, WebP, BMP, TIFF or SVG picture as the seed",
			set:  to(func(r *Request) *string { return &r.source }, nonEmpty)},
		{Name: "image-width", Arg: "N", Kind: Number, For: seeded, needs: forPicture,
			Help: "width of the picture in cells, up to 4096 (default about 120, or fewer for a card)",
			set:  to(func(r *Request) *int { return &r.image.Width }, positive)},
		{Name: "threshold", Arg: "F", Kind: Number, For: seeded, needs: forPicture,
			Help: "brightness, up to 1, that parts subject from background (default: found from the picture)",
			set:  to(func(r *Request) *float64 { return &r.image.Threshold }, positiveNumber)},
		{Name: "dither", Kind: Switch, For: seeded, needs: forPicture,
			Help: "show the picture's shades as densities of cells",
			set:  to(func(r *Request) *bool { return &r.image.Dither }, truth)},
		{Name: "invert", Kind: Switch, For: seeded, needs: forPicture,
			Help: "exchange the picture's live and dead cells",
			set:  to(func(r *Request) *bool { return &r.image.Invert }, truth)},
		{Name: "hex", Arg: "DIGITS:WIDTH", For: seeded, rivals: sources,
			Help: "the bits of a hexadecimal number, in rows of WIDTH",
			set:  to(func(r *Request) *string { return &r.source }, nonEmpty)},
		choice(Setting{Name: "flip", For: composed, Help: "mirror the seed: x exchanges left and right"},
			to(func(r *Request) **seeds.Axis { return &r.pose.flip }, optional(seeds.ParseAxis)), seeds.AxisX, seeds.AxisY),
		{Name: "turn", Arg: "90|180|270", Kind: Number, For: composed, Choices: func() []string { return []string{"90", "180", "270"} },
			Help: "turn the seed clockwise, after any flip; its top left stays; hexagons turn by 60s",
			set:  to(func(r *Request) *int { return &r.pose.turn }, degrees)},
		{Name: "add", places: true, Arg: "'SEED at X,Y [after N] [flip x|y] [turn A] [color C]'", For: composed, Repeats: true,
			Help: "add a seed, run alone for N generations, with its top left at X,Y; may be repeated",
			set:  each(func(r *Request) *[]addition { return &r.additions }, parseAddition)},
	}
}

func cardRows() []Setting {
	return []Setting{
		{Name: "style", Arg: "NAME", For: shows, Choices: card.StyleNames,
			Help: "make a card: " + strings.Join(card.StyleNames()[1:], ", ") + ", or auto (the default for card)",
			set:  to(func(r *Request) *frames.Style { return &r.card.Style }, frames.ParseStyle)},
		choice(Setting{Name: "light", For: shows, needs: forCard, Help: "what a block lights: sharp type, or a dot of a tube, a bulb or nothing (default type; tube for a bitmap font)"},
			to(func(r *Request) *frames.Light { return &r.card.Light }, frames.ParseLight),
			frames.LightType, frames.LightTube, frames.LightLamp, frames.LightNone),
		{Name: "occasion", Arg: "NAME", For: shows, needs: forCard, Choices: occasionNames,
			Help: "style, type and colours, from list occasions",
			set:  to(func(r *Request) *frames.Occasion { return &r.card.Occasion }, frames.ParseOccasion)},
		{Name: "note", Arg: "TEXT", For: shows, needs: forCard,
			Help: "a few sentences in small type below the greeting",
			set:  to(func(r *Request) *string { return &r.card.Note }, message)},
		{Name: "photo", Arg: "FILE", Kind: Input, Confined: true, isWord: isColumn, For: shows,
			Help: "a photograph, placed sharp; alone it means --style photo",
			set:  to(func(r *Request) *string { return &r.photo }, nonEmpty)},
		{Name: "from", Arg: "NAME", For: shows, needs: forCard,
			Help: "add a signature line to the card",
			set:  to(func(r *Request) *string { return &r.card.From }, message)},
		{Name: "then", Arg: "TEXT", For: shows, needs: forCard, Repeats: true,
			Help: "a further message, which gliders write after erasing the one before; may be repeated",
			set:  each(func(r *Request) *[]string { return &r.card.Then }, message)},
		{Name: "each", Arg: "FILE", Kind: Input, Confined: true, For: films,
			Help: "one render for each row of a CSV file or list; {name} or another {column} is filled in",
			set:  to(func(r *Request) *string { return &r.Each }, nonEmpty)},
		{Name: "encoding", Arg: "NAME", For: films, needs: []string{"each"}, Choices: roster.Encodings,
			Help: "of an --each list that is not Unicode, such as windows-1252, windows-1250, macintosh or shift_jis",
			set:  to(func(r *Request) *string { return &r.encoding }, nonEmpty)},
	}
}

func worldRows() []Setting {
	return []Setting{
		{Name: "rule", Arg: "R|FILE", For: seeded, Choices: ruleNames,
			Help: "a rule such as B36/S23, its name, or a .rule file; overrides the pattern's",
			set:  to(func(r *Request) *string { return &r.World.Rule }, ruleText)},
		{Name: "rule-path", Arg: "DIR", Kind: Folder, For: seeded, Repeats: true,
			Help: "a folder in which to look for the .rule file that a pattern or --rule names; may be repeated",
			set:  each(func(r *Request) *[]string { return &r.rulePath }, nonEmpty)},
		{Name: "board", Arg: "WxH", For: shows | Info,
			Help: "a bounded board, dead outside (default: the unbounded plane)",
			set:  to(func(r *Request) *image.Point { return &r.World.Board }, size)},
		{Name: "wrap", Kind: Switch, For: seeded,
			Help: "join the board's opposite edges",
			set:  to(func(r *Request) *bool { return &r.World.Wrap }, truth)},
		{Name: "at", Arg: "X,Y", For: shows | Info,
			Help: "where the seed's top left goes (default: the middle of a board)",
			set:  to(func(r *Request) **image.Point { return &r.World.At }, optional(point))},
	}
}

func timeRows() []Setting {
	pauses := []string{"hold", "hold-end", "ramp"}
	return []Setting{
		{Name: "start", Arg: "G", Kind: Number, For: Render | Play,
			Help: "first generation shown",
			set:  to(func(r *Request) *int64 { return &r.Options.Start }, integer[int64])},
		{Name: "until", Arg: "G", Kind: Number, For: Render | Play, rivals: []string{"loop", "endless"},
			Help: "last generation shown; with --duration or --frames, the run is fitted to that length",
			set:  to(func(r *Request) *int64 { return &r.Options.Until }, lastGeneration)},
		{Name: "key", places: true, Arg: "'TIME [gen G] [view X,Y,WxH|all|fit]'", For: Render | Play, Repeats: true,
			rivals: []string{"frames", "duration", "until", "loop", "reverse", "bounce", "hold", "ramp", "endless"},
			Help:   "the frame at TIME shows that generation and view; may be repeated, and the clip ends on the last",
			set:    each(func(r *Request) *[]frames.Key { return &r.Options.Keys }, key)},
		{Name: "frames", Arg: "N", Kind: Number, For: shows, rivals: []string{"duration", "loop"},
			Help: "number of generations shown (default: one loop, or until it settles)",
			set:  to(func(r *Request) *int { return &r.Options.Frames }, positive)},
		{Name: "duration", Arg: "D", For: shows, rivals: []string{"frames"},
			Help: "length of the whole, such as 10s",
			set:  to(func(r *Request) *time.Duration { return &r.Options.Duration }, positiveDuration)},
		{Name: "step", Arg: "K", Kind: Number, For: shows,
			Help: "generations from one frame to the next",
			set:  to(func(r *Request) *int { return &r.Options.Step }, positive)},
		{Name: "fps", Arg: "F", Kind: Number, For: shows,
			Help: "frames a second, 0.1 to 240 (default 25 with a length, else to suit the seed)",
			set:  to(func(r *Request) *float64 { return &r.Options.FPS }, frameRate)},
		{Name: "hold", Arg: "D", For: shows, rivals: []string{"loop", "endless"},
			Help: "how long the first frame stays",
			set:  to(func(r *Request) **time.Duration { return &r.Options.Hold }, optional(duration))},
		{Name: "hold-end", Arg: "D", For: shows, rivals: []string{"loop", "endless"},
			Help: "how long the last frame stays",
			set:  to(func(r *Request) **time.Duration { return &r.Options.HoldEnd }, optional(duration))},
		{Name: "ramp", Arg: "D", For: shows, rivals: []string{"loop", "endless"},
			Help: "start slowly, and reach full speed after so long",
			set:  to(func(r *Request) **time.Duration { return &r.Options.Ramp }, optional(duration))},
		{Name: "tween", Arg: "N", Kind: Number, For: shows,
			Help: "cross-faded frames between generations, up to 60",
			set:  to(func(r *Request) **int { return &r.Options.Tween }, optional(integer[int]))},
		{Name: "loop", Kind: Switch, For: shows, rivals: append(pauses, "frames", "bounce", "endless"),
			Help: "demand a seamless loop of one period, or fail",
			set:  to(func(r *Request) *bool { return &r.Options.Loop }, truth)},
		{Name: "endless", Kind: Switch, For: Render | Play, rivals: append(pauses, "loop", "reverse", "bounce", "until", "key"),
			Help: "a lively forward loop of any seed or soup (default 8s)",
			set:  to(func(r *Request) *bool { return &r.Options.Endless }, truth)},
		{Name: "reverse", Kind: Switch, For: Render | Play, rivals: []string{"bounce", "endless"},
			Help: "play backwards",
			set:  to(func(r *Request) *bool { return &r.Options.Reverse }, truth)},
		{Name: "bounce", Kind: Switch, For: Render | Play, rivals: []string{"reverse", "loop", "endless"},
			Help: "play forwards, then backwards",
			set:  to(func(r *Request) *bool { return &r.Options.Bounce }, truth)},
		{Name: "plays", Arg: "N", Kind: Number, For: shows,
			Help: "how often it plays; 0 is for ever (default)",
			set:  to(func(r *Request) *int { return &r.Options.Plays }, integer[int])},
	}
}

func viewRows() []Setting {
	return []Setting{
		{Name: "size", Arg: "WxH", For: shows, whole: true,
			Help: "the exact canvas in pixels",
			set:  to(func(r *Request) *image.Point { return &r.Options.Size }, pixels(size))},
		{Name: "cell", Arg: "PX", Kind: Number, For: shows,
			Help: "pixels along the side of a cell, gap included",
			set:  to(func(r *Request) *int { return &r.Options.Cell }, pixels(positive))},
		{Name: "view", places: true, Arg: "X,Y,WxH", For: shows, rivals: []string{"camera"},
			Help: "the cells to show (default: the board, or the camera's choice)",
			set:  to(func(r *Request) *image.Rectangle { return &r.Options.View }, rectangle)},
		{Name: "margin", Arg: "N", Kind: Number, For: shows,
			Help: "cells of space around the subject",
			set:  to(func(r *Request) **int { return &r.Options.Margin }, optional(integer[int]))},
		choice(Setting{Name: "camera", For: Render | Play | Card, rivals: []string{"view"},
			Help: "frame the action, all that ever lives, pan and zoom, or pull back from a few cells (default auto: fit, or pull back as it grows)"},
			to(func(r *Request) *frames.Camera { return &r.Options.Camera }, frames.ParseCamera),
			frames.CameraFit, frames.CameraAll, frames.CameraFollow, frames.CameraReveal, frames.CameraAuto),
	}
}

func lookRows() []Setting {
	return []Setting{
		{Name: "palette", Arg: "NAME|C1,C2,...", For: shows | Explore, Choices: palette.Names,
			Help: "a palette, or colours from newborn to oldest",
			set:  to(func(r *Request) *palette.Palette { return &r.Options.Palette }, palette.Parse)},
		choice(Setting{Name: "color-by", For: shows, Help: "a cell's age, the mean colour of its parents, its fate, how often it has changed, or its state (default age; state under a rule table; on a card lineage)"},
			to(func(r *Request) *frames.ColorBy { return &r.Options.ColorBy }, frames.ParseColorBy),
			frames.ColorByAge, frames.ColorByLineage, frames.ColorByFate, frames.ColorByHeat, frames.ColorByState),
		{Name: "background", Arg: "C|C1,C2|FILE", Kind: Input, Confined: true, isWord: isColors, For: shows,
			Help: "a colour or transparent, a gradient from top to bottom, or a picture that covers the canvas",
			set:  to(func(r *Request) *background { return &r.background }, parseBackground)},
		{Name: "logo", Arg: "FILE", Kind: Input, Confined: true, isWord: isColumn, For: shows, whole: true,
			Help: "a picture, placed sharp and in its own colours",
			set:  to(func(r *Request) *string { return &r.logo }, nonEmpty)},
		{Name: "title", Arg: "'TEXT [at top|middle|bottom|left|right] [during T1..T2]'", For: films, Repeats: true, whole: true,
			Help: "type over the picture (default at bottom); at a side the cells make room; may be repeated",
			set:  each(func(r *Request) *[]frames.Title { return &r.Options.Titles }, title)},
		{Name: "ink", Arg: "C", For: shows, needs: append([]string{"title"}, forCard...), whole: true,
			Help: "one flat colour for the words of a title or a card",
			set:  to(func(r *Request) *color.Color { return &r.Options.Ink }, opaqueColor)},
		{Name: "max-age", Arg: "N", Kind: Number, For: shows,
			Help: "age that gets the last colour, up to 10000 (default 32)",
			set:  to(func(r *Request) *int { return &r.Options.MaxAge }, positive)},
		choice(Setting{Name: "age-scale", For: shows, Help: "how ages spread over the colours (default log)"},
			to(func(r *Request) **palette.Scale { return &r.Options.AgeScale }, optional(palette.ParseScale)),
			palette.Log, palette.Linear),
		{Name: "trail", Arg: "N", Kind: Number, For: shows,
			Help: "generations over which a dead cell fades, up to 1000 (default 6)",
			set:  to(func(r *Request) **int { return &r.Options.Trail }, optional(integer[int]))},
		choice(Setting{Name: "shape", For: shows, Help: "outline of a cell (default: round, square when small, or hex under such a rule)"},
			to(func(r *Request) *frames.Shape { return &r.Options.Shape }, frames.ParseShape),
			frames.ShapeSquare, frames.ShapeRound, frames.ShapeDot, frames.ShapeHex),
		{Name: "gap", Arg: "PX", Kind: Number, For: shows,
			Help: "pixels between cells (default: up to 2, by cell size)",
			set:  to(func(r *Request) **int { return &r.Options.Gap }, optional(pixels(integer[int])))},
		{Name: "grid", Kind: Switch, For: shows,
			Help: "draw lines between cells (default: only behind a spaceship; --grid=false for none)",
			set:  to(func(r *Request) **bool { return &r.Options.Grid }, optional(truth))},
		{Name: "glow", Arg: "F", Kind: Number, For: shows,
			Help: "strength of a soft bloom, 0 to 1",
			set:  to(func(r *Request) *float64 { return &r.Options.Glow }, number)},
		{Name: "caption", Arg: "S", For: shows,
			Help: "text in a bar below the cells",
			set:  to(func(r *Request) *string { return &r.Options.Caption }, lines)},
		{Name: "counter", Kind: Switch, For: shows,
			Help: "show generation and population in that bar",
			set:  to(func(r *Request) *bool { return &r.Options.Counter }, truth)},
		{Name: "graph", Kind: Switch, For: films,
			Help: "draw population against generation in that bar, as the clip plays",
			set:  to(func(r *Request) *bool { return &r.Options.Graph }, truth)},
		{Name: "counts", Kind: Switch, For: Render,
			Help: "write each cell's live neighbours in it",
			set:  to(func(r *Request) *bool { return &r.Options.Counts }, truth)},
		{Name: "rulers", places: true, Kind: Switch, For: Render,
			Help: "show coordinates along the top and the left",
			set:  to(func(r *Request) *bool { return &r.Options.Rulers }, truth)},
	}
}

func figureRows() []Setting {
	return []Setting{
		{Name: "label", places: true, Arg: "'TEXT at X,Y[,WxH] [during G1..G2] [moving DX,DY/P]'", For: Render, Repeats: true,
			Help: "an arrow to a cell, or an outline round a region; may be repeated",
			set:  each(func(r *Request) *[]frames.Label { return &r.Options.Labels }, label)},
		{Name: "panel", Arg: "'FLAGS'", For: Render, Repeats: true,
			Help: "one of several worlds side by side, with flags of seed, world, view and look over the common ones",
			set:  each(func(r *Request) *[]string { return &r.panels }, func(s string) (string, error) { return s, nil })},
		{Name: "strip", Kind: Switch, For: Render,
			Help: "the frames side by side in one still, numbered; with --counter=false, a bare sprite sheet",
			set:  to(func(r *Request) *bool { return &r.strip }, truth)},
		{Name: "columns", Arg: "N", Kind: Number, For: Render, needs: []string{"strip", "panel"},
			Help: "columns of a strip or of panels",
			set:  to(func(r *Request) *int { return &r.Options.Columns }, positive)},
	}
}

func filmRows() []Setting {
	return []Setting{
		{Name: "shot", Arg: "'FLAGS'", For: Render, Repeats: true,
			Help: "one stretch of a film, with its own flags over the common ones: a seed, panels, card TEXT, or only a --title; may be repeated",
			set:  each(func(r *Request) *[]string { return &r.shots }, func(s string) (string, error) { return s, nil })},
		{Name: "transition", Arg: "'cut|fade|life [D]'", For: films, needs: []string{"shot"}, Choices: func() []string { return []string{"cut", "fade", "life"} },
			Help: "into a shot; life breaks the picture into living cells (default fade 0.5s)",
			set:  to(func(r *Request) *frames.Transition { return &r.transition }, transition)},
	}
}

func outputRows() []Setting {
	return []Setting{
		{Name: "output", Short: "o", Arg: "PATH", Kind: Output, For: films | Explore, Repeats: true, rivals: []string{"format"},
			Help: "the file to write; for a render also DIR/ or DIR/%05d.png for PNG frames, or - for stdout, and may be repeated",
			set: func(r *Request, path string) error {
				_, err := nonEmpty(path)
				r.Outputs = append(r.Outputs, path)
				return err
			}},
		{Name: "format", Arg: "NAME", For: films, Choices: format.Names,
			Help: strings.Join(format.Names(), " ") + " (default: by extension)",
			set:  to(func(r *Request) **frames.Format { return &r.Format }, optional(frames.ParseFormat))},
		{Name: "max-size", Arg: "SIZE", For: films,
			Help: "give up detail until the file fits, such as 8MB",
			set:  to(func(r *Request) *int64 { return &r.Options.MaxSize }, byteCount)},
		{Name: "for", Arg: "TARGET", For: films, Choices: targetNames,
			Help: "meet the limits of a place in list targets",
			set:  to(func(r *Request) *frames.Target { return &r.Options.Target }, frames.ParseTarget)},
		{Name: "quality", Arg: "N", Kind: Number, For: films,
			Help: "of mp4, webm, mov and jpg, from 1 (smallest) to 100",
			set:  to(func(r *Request) *int { return &r.Options.Quality }, positive)},
		soundRow(),
		{Name: "part", Arg: "K/N", For: films, Local: true,
			Help: "write only the Kth of N slices of a PNG sequence",
			set:  to(func(r *Request) *Part { return &r.Part }, part)},
		{Name: "ffmpeg", Arg: "PROGRAM", Kind: Input, For: films | Studio, Local: true,
			Help: "the ffmpeg to run for video and rarer pictures (default: found on PATH)",
			set:  to(func(r *Request) *string { return &r.Options.FFmpeg }, nonEmpty)},
	}
}

func otherRows() []Setting {
	return []Setting{
		{Name: "recipe", Arg: "FILE", Kind: Input, For: shows | Info, Local: true,
			Help: "read settings from a recipe; flags override them",
			set:  to(func(r *Request) *string { return &r.Recipe }, nonEmpty)},
		{Name: "save-recipe", Arg: "FILE", Kind: Output, For: films, Local: true,
			Help: "store the settings, to render the same again",
			set:  to(func(r *Request) *string { return &r.SaveRecipe }, nonEmpty)},
		{Name: "save-seed", places: true, Arg: "FILE", Kind: Output, For: films, Local: true,
			Help: "write generation 0, as RLE unless the extension says otherwise",
			set:  to(func(r *Request) *string { return &r.SaveSeed }, nonEmpty)},
		{Name: "generations", Arg: "N", Kind: Number, For: Info | Explore, Local: true,
			Help: "give up on a run after so many generations",
			set:  to(func(r *Request) *int { return &r.Generations }, positive)},
		{Name: "json", Kind: Switch, For: Info | Explore, Local: true,
			Help: "print JSON",
			set:  to(func(r *Request) *bool { return &r.JSON }, truth)},
		{Name: "port", Arg: "N", Kind: Number, For: Studio, Local: true,
			Help: "port on 127.0.0.1; 0 picks a free one (default)",
			set:  to(func(r *Request) *uint16 { return &r.Port }, port)},
		{Name: "no-open", Kind: Switch, For: Studio, Local: true,
			Help: "do not open the browser",
			set:  to(func(r *Request) *bool { return &r.NoOpen }, truth)},
		{Name: "workers", Arg: "N", Kind: Number, For: shows | Explore, Local: true,
			Help: "threads to use; never changes the result (default: one a core)",
			set:  to(func(r *Request) *int { return &r.Options.Workers }, positive)},
		choice(Setting{Name: "engine", For: Render | Play,
			Help: "what runs the cells; never changes which of them live (default auto)"},
			to(func(r *Request) *frames.Engine { return &r.Options.Engine }, frames.ParseEngine),
			frames.EngineAuto, frames.EngineTiles, frames.EngineHash),
		{Name: "max-memory", Arg: "SIZE", For: shows | Info, Local: true,
			Help: "the most for the world and its copies (default 2GiB)",
			set:  to(func(r *Request) *int64 { return &r.Options.MaxMemory }, byteCount)},
		{Name: "quiet", Short: "q", Kind: Switch, For: seeded, Local: true,
			Help: "print nothing to stderr but errors",
			set:  to(func(r *Request) *bool { return &r.Quiet }, truth)},
	}
}
