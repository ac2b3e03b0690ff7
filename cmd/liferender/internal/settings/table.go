package settings

import (
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/roster"
	"github.com/liferender/liferender/internal/codec/format"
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

func (r *Request) seedRows() []Setting {
	return []Setting{
		{Name: "seed", Arg: "SEED", Confined: true, isWord: isNamedSeed, For: seeded, Choices: seeds.Names, rivals: sources,
			Help:  "the same as the SEED argument",
			Value: to(&r.source, nonEmpty).as(Input)},
		{Name: "pattern", Arg: "TEXT", For: seeded, rivals: sources,
			Help:  "a pattern file's content, such as 'bo$2bo$3o!'",
			Value: to(&r.source, nonEmpty)},
		{Name: "text", Arg: "S", For: seeded, rivals: sources,
			Help:  `text as the seed; \n starts a new line`,
			Value: to(&r.card.Text, message)},
		{Name: "font", Arg: "NAME|FILE", For: seeded, Choices: fontNames, Needs: forWords,
			Help:  "a built-in or installed font, or a TTF, OTF, TTC or WOFF file; FILE#FACE picks a face",
			Value: to(&r.font, nonEmpty).as(Input)},
		{Name: "font-size", Arg: "N", For: seeded, Needs: forText,
			Help:  "height of a capital in cells, 5 to 500",
			Value: numeric(&r.Lettering.Size, positive)},
		{Name: "align", For: seeded, Needs: forText, Choices: aligns.Words,
			Help:  "how lines of text line up (default center)",
			Value: to(&r.Lettering.Align, align)},
		{Name: "text-width", Arg: "N", For: seeded, Needs: forText,
			Help:  "wrap lines at so many cells (default: long text wraps to a landscape shape)",
			Value: numeric(&r.Lettering.Width, positive)},
		{Name: "soup", Arg: "WxH", For: seeded, rivals: sources,
			Help:  "a rectangle of random cells",
			Value: to(&r.SoupSize, size)},
		{Name: "density", Arg: "F", For: seeded, Needs: forSoup,
			Help:  "share of live cells in a soup, up to 1 (default 0.35)",
			Value: numeric(&r.Soup.Density, positiveNumber)},
		{Name: "symmetry", For: seeded, Needs: forSoup, Choices: symmetries.Words,
			Help:  "symmetry of a soup; rotate6 and mirror6 are for hexagons; from rotate4 on, it must be square",
			Value: to(&r.Soup.Symmetry, symmetries.Parse)},
		{Name: "random-seed", Arg: "N", For: seeded, Needs: append(forSoup, forCard...),
			Help:  "which soup, or which arrangement of a card; the same on every machine (default 0)",
			Value: numeric(&r.Soup.RandomSeed, unsigned)},
		{Name: "image", Arg: "FILE", Confined: true, For: seeded, rivals: sources,
			Help:  "a PNG, JPEG, GIF, WebP, BMP, TIFF or SVG picture as the seed",
			Value: to(&r.source, nonEmpty).as(Input)},
		{Name: "image-width", Arg: "N", For: seeded, Needs: forPicture,
			Help:  "width of the picture in cells, up to 4096 (default about 120, or fewer for a card)",
			Value: numeric(&r.image.Width, positive)},
		{Name: "threshold", Arg: "F", For: seeded, Needs: forPicture,
			Help:  "brightness, up to 1, that parts subject from background (default: found from the picture)",
			Value: numeric(&r.image.Threshold, positiveNumber)},
		{Name: "dither", For: seeded, Needs: forPicture,
			Help:  "show the picture's shades as densities of cells",
			Value: toggle(&r.image.Dither)},
		{Name: "invert", For: seeded, Needs: forPicture,
			Help:  "exchange the picture's live and dead cells",
			Value: toggle(&r.image.Invert)},
		{Name: "hex", Arg: "DIGITS:WIDTH", For: seeded, rivals: sources,
			Help:  "the bits of a hexadecimal number, in rows of WIDTH",
			Value: to(&r.source, nonEmpty)},
		{Name: "flip", For: composed, Choices: axes.Words,
			Help:  "mirror the seed: x exchanges left and right",
			Value: to(&r.pose.flip, optional(axes.Parse))},
		{Name: "turn", Arg: "90|180|270", For: composed, Choices: listed("90", "180", "270"),
			Help:  "turn the seed clockwise, after any flip; its top left stays; hexagons turn by 60s",
			Value: numeric(&r.pose.turn, degrees)},
		{Name: "add", places: true, Arg: "'SEED at X,Y [after N] [flip x|y] [turn A] [color C]'", For: composed,
			Help:  "add a seed, run alone for N generations, with its top left at X,Y; may be repeated",
			Value: each(&r.additions, parseAddition)},
	}
}

func (r *Request) cardRows() []Setting {
	return []Setting{
		{Name: "style", Arg: "NAME", For: shows, Choices: styles.Words,
			Help:  "make a card: " + strings.Join(styles.Words()[1:], ", ") + ", or auto (the default for card)",
			Value: to(&r.card.Style, styles.Parse)},
		{Name: "light", For: shows, Needs: forCard, Choices: lights.Words,
			Help:  "what a block lights: sharp type, or a dot of a tube, a bulb or nothing (default type; tube for a bitmap font)",
			Value: to(&r.card.Light, lights.Parse)},
		{Name: "occasion", Arg: "NAME", For: shows, Needs: forCard, Choices: occasions.Words,
			Help:  "style, type and colours, from list occasions",
			Value: to(&r.card.Occasion, occasions.Parse)},
		{Name: "note", Arg: "TEXT", For: shows, Needs: forCard,
			Help:  "a few sentences in small type below the greeting",
			Value: to(&r.card.Note, message)},
		{Name: "photo", Arg: "FILE", Confined: true, isWord: isColumn, For: shows,
			Help:  "a photograph, placed sharp; alone it means --style photo",
			Value: to(&r.photo, nonEmpty).as(Input)},
		{Name: "from", Arg: "NAME", For: shows, Needs: forCard,
			Help:  "add a signature line to the card",
			Value: to(&r.card.From, message)},
		{Name: "then", Arg: "TEXT", For: shows, Needs: forCard,
			Help:  "a further message, which gliders write after erasing the one before; may be repeated",
			Value: each(&r.card.Then, message)},
		{Name: "each", Arg: "FILE", Confined: true, For: films,
			Help:  "one render for each row of a CSV file or list; {name} or another {column} is filled in",
			Value: to(&r.Each, nonEmpty).as(Input)},
		{Name: "encoding", Arg: "NAME", For: films, Needs: []string{"each"}, Choices: roster.Encodings,
			Help:  "of an --each list that is not Unicode, such as windows-1252, windows-1250, macintosh or shift_jis",
			Value: to(&r.encoding, nonEmpty)},
	}
}

func (r *Request) worldRows() []Setting {
	return []Setting{
		{Name: "rule", Arg: "R|FILE", For: seeded, Choices: ruleNames,
			Help:  "a rule such as B36/S23, its name, or a .rule file; overrides the pattern's",
			Value: to(&r.World.Rule, ruleText)},
		{Name: "rule-path", Arg: "DIR", For: seeded,
			Help:  "a folder in which to look for the .rule file that a pattern or --rule names; may be repeated",
			Value: each(&r.rulePath, nonEmpty).as(Folder)},
		{Name: "board", Arg: "WxH", For: shows | Info,
			Help:  "a bounded board, dead outside (default: the unbounded plane)",
			Value: to(&r.World.Board, size)},
		{Name: "wrap", For: seeded,
			Help:  "join the board's opposite edges",
			Value: toggle(&r.World.Wrap)},
		{Name: "at", Arg: "X,Y", For: shows | Info,
			Help:  "where the seed's top left goes (default: the middle of a board)",
			Value: to(&r.World.At, optional(point))},
	}
}

func (r *Request) searchRows() []Setting {
	return []Setting{
		{Name: "boards", Arg: "WxH..WxH", For: Explore, Local: true,
			Help:  "the sizes of board to try, such as 20x7..40x14, or one size (default: a little larger than the seed)",
			Value: to(&r.Search.boards, spanOf(size, "20x7..40x14"))},
		{Name: "random-seeds", Arg: "N..N", For: Explore, Local: true, Needs: forSoup,
			Help:  "the soups to try (default 1..1000, unless --random-seed picks one)",
			Value: to(&r.Search.soups, spanOf(unsigned, "1..5000"))},
		{Name: "want", For: Explore, Local: true, Choices: wants.Words,
			Help:  "which runs are the best (default long)",
			Value: to(&r.Search.want, wants.Parse)},
		{Name: "budget", Arg: "D", For: Explore, Local: true,
			Help:  "stop after so long, with the best so far (default 10s)",
			Value: to(&r.Search.budget, positiveDuration)},
		{Name: "top", Arg: "N", For: Explore, Local: true,
			Help:  "the most finds to list, up to 1000 (default 10)",
			Value: numeric(&r.Search.top, positive)},
	}
}

func (r *Request) timeRows() []Setting {
	pauses := []string{"hold", "hold-end", "ramp"}
	return []Setting{
		{Name: "start", Arg: "G", For: Render | Play,
			Help:  "first generation shown",
			Value: numeric(&r.Options.Start, integer[int64])},
		{Name: "until", Arg: "G", For: Render | Play, rivals: []string{"loop", "endless"},
			Help:  "last generation shown; with --duration or --frames, the run is fitted to that length",
			Value: numeric(&r.Options.Until, lastGeneration)},
		{Name: "key", places: true, Arg: "'TIME [gen G] [view X,Y,WxH|all|fit]'", For: Render | Play,
			rivals: []string{"frames", "duration", "until", "loop", "reverse", "bounce", "hold", "ramp", "endless"},
			Help:   "the frame at TIME shows that generation and view; may be repeated, and the clip ends on the last",
			Value:  each(&r.Options.Keys, key)},
		{Name: "frames", Arg: "N", For: shows, rivals: []string{"duration", "loop"},
			Help:  "number of generations shown (default: one loop, or until it settles)",
			Value: numeric(&r.Options.Frames, positive)},
		{Name: "duration", Arg: "D", For: shows, rivals: []string{"frames"},
			Help:  "length of the whole, such as 10s",
			Value: to(&r.Options.Duration, positiveDuration)},
		{Name: "step", Arg: "K", For: shows,
			Help:  "generations from one frame to the next",
			Value: numeric(&r.Options.Step, positive)},
		{Name: "fps", Arg: "F", For: shows,
			Help:  "frames a second, 0.1 to 240 (default 25 with a length, else to suit the seed)",
			Value: numeric(&r.Options.FPS, frameRate)},
		{Name: "hold", Arg: "D", For: shows, rivals: []string{"loop", "endless"},
			Help:  "how long the first frame stays",
			Value: to(&r.Options.Hold, optional(duration))},
		{Name: "hold-end", Arg: "D", For: shows, rivals: []string{"loop", "endless"},
			Help:  "how long the last frame stays",
			Value: to(&r.Options.HoldEnd, optional(duration))},
		{Name: "ramp", Arg: "D", For: shows, rivals: []string{"loop", "endless"},
			Help:  "start slowly, and reach full speed after so long",
			Value: to(&r.Options.Ramp, optional(duration))},
		{Name: "tween", Arg: "N", For: shows,
			Help:  "cross-faded frames between generations, up to 60",
			Value: numeric(&r.Options.Tween, optional(integer[int]))},
		{Name: "loop", For: shows, rivals: append(pauses, "frames", "bounce", "endless"),
			Help:  "demand a seamless loop of one period, or fail",
			Value: toggle(&r.Options.Loop)},
		{Name: "endless", For: Render | Play, rivals: append(pauses, "loop", "reverse", "bounce", "until", "key"),
			Help:  "a lively forward loop of any seed or soup (default 8s)",
			Value: toggle(&r.Options.Endless)},
		{Name: "reverse", For: Render | Play, rivals: []string{"bounce", "endless"},
			Help:  "play backwards",
			Value: toggle(&r.Options.Reverse)},
		{Name: "bounce", For: Render | Play, rivals: []string{"reverse", "loop", "endless"},
			Help:  "play forwards, then backwards",
			Value: toggle(&r.Options.Bounce)},
		{Name: "plays", Arg: "N", For: shows,
			Help:  "how often it plays; 0 is for ever (default)",
			Value: numeric(&r.Options.Plays, integer[int])},
	}
}

func (r *Request) viewRows() []Setting {
	return []Setting{
		{Name: "size", Arg: "WxH", For: shows, whole: true,
			Help:  "the exact canvas in pixels",
			Value: to(&r.Options.Size, pixels(size))},
		{Name: "cell", Arg: "PX", For: shows,
			Help:  "pixels along the side of a cell, gap included",
			Value: numeric(&r.Options.Cell, pixels(positive))},
		{Name: "view", places: true, Arg: "X,Y,WxH", For: shows, rivals: []string{"camera"},
			Help:  "the cells to show (default: the board, or the camera's choice)",
			Value: to(&r.Options.View, rectangle)},
		{Name: "margin", Arg: "N", For: shows,
			Help:  "cells of space around the subject",
			Value: numeric(&r.Options.Margin, optional(integer[int]))},
		{Name: "camera", For: Render | Play | Card, rivals: []string{"view"}, Choices: cameras.Words,
			Help:  "frame the action, all that ever lives, pan and zoom, or pull back from a few cells (default auto: fit, or pull back as it grows)",
			Value: to(&r.Options.Camera, cameras.Parse)},
	}
}

func (r *Request) lookRows() []Setting {
	return []Setting{
		{Name: "palette", Arg: "NAME|C1,C2,...", For: shows | Explore, Choices: palette.Names,
			Help:  "a palette, or colours from newborn to oldest",
			Value: to(&r.Options.Palette, palette.Parse)},
		{Name: "color-by", For: shows, Choices: colorings.Words,
			Help:  "a cell's age, the mean colour of its parents, its fate, how often it has changed, or its state (default age; state under a rule table; on a card lineage)",
			Value: to(&r.Options.ColorBy, colorings.Parse)},
		{Name: "background", Arg: "C|C1,C2|FILE", Confined: true, isWord: isColors, For: shows,
			Help:  "a colour or transparent, a gradient from top to bottom, or a picture that covers the canvas",
			Value: to(&r.background, parseBackground).as(Input)},
		{Name: "logo", Arg: "FILE", Confined: true, isWord: isColumn, For: shows, whole: true,
			Help:  "a picture, placed sharp and in its own colours",
			Value: to(&r.logo, nonEmpty).as(Input)},
		{Name: "title", Arg: "'TEXT [at top|middle|bottom|left|right] [during T1..T2]'", For: films, whole: true,
			Help:  "type over the picture (default at bottom); at a side the cells make room; may be repeated",
			Value: each(&r.Options.Titles, title)},
		{Name: "ink", Arg: "C", For: shows, Needs: append([]string{"title"}, forCard...), whole: true,
			Help:  "one flat colour for the words of a title or a card",
			Value: to(&r.Options.Ink, opaqueColor)},
		{Name: "max-age", Arg: "N", For: shows,
			Help:  "age that gets the last colour, up to 10000 (default 32)",
			Value: numeric(&r.Options.MaxAge, positive)},
		{Name: "age-scale", For: shows, Choices: scales.Words,
			Help:  "how ages spread over the colours (default log)",
			Value: to(&r.Options.AgeScale, optional(scales.Parse))},
		{Name: "trail", Arg: "N", For: shows,
			Help:  "generations over which a dead cell fades, up to 1000 (default 6)",
			Value: numeric(&r.Options.Trail, optional(integer[int]))},
		{Name: "shape", For: shows, Choices: shapes.Words,
			Help:  "outline of a cell (default: round, square when small, or hex under such a rule)",
			Value: to(&r.Options.Shape, shapes.Parse)},
		{Name: "gap", Arg: "PX", For: shows,
			Help:  "pixels between cells (default: up to 2, by cell size)",
			Value: numeric(&r.Options.Gap, optional(pixels(integer[int])))},
		{Name: "grid", For: shows,
			Help:  "draw lines between cells (default: only behind a spaceship; --grid=false for none)",
			Value: to(&r.Options.Grid, optional(truth)).as(Switch)},
		{Name: "glow", Arg: "F", For: shows,
			Help:  "strength of a soft bloom, 0 to 1",
			Value: numeric(&r.Options.Glow, number)},
		{Name: "caption", Arg: "S", For: shows,
			Help:  "text in a bar below the cells",
			Value: to(&r.Options.Caption, lines)},
		{Name: "counter", For: shows,
			Help:  "show generation and population in that bar",
			Value: toggle(&r.Options.Counter)},
		{Name: "graph", For: films,
			Help:  "draw population against generation in that bar, as the clip plays",
			Value: toggle(&r.Options.Graph)},
		{Name: "counts", For: Render,
			Help:  "write each cell's live neighbours in it",
			Value: toggle(&r.Options.Counts)},
		{Name: "rulers", places: true, For: Render,
			Help:  "show coordinates along the top and the left",
			Value: toggle(&r.Options.Rulers)},
	}
}

func (r *Request) figureRows() []Setting {
	return []Setting{
		{Name: "label", places: true, Arg: "'TEXT at X,Y[,WxH] [during G1..G2] [moving DX,DY/P]'", For: Render,
			Help:  "an arrow to a cell, or an outline round a region; may be repeated",
			Value: each(&r.Options.Labels, label)},
		{Name: "panel", Arg: "'FLAGS'", For: Render,
			Help:  "one of several worlds side by side, with flags of seed, world, view and look over the common ones",
			Value: each(&r.panels, verbatim)},
		{Name: "strip", For: Render,
			Help:  "the frames side by side in one still, numbered; with --counter=false, a bare sprite sheet",
			Value: toggle(&r.strip)},
		{Name: "columns", Arg: "N", For: Render, Needs: []string{"strip", "panel"},
			Help:  "columns of a strip or of panels",
			Value: numeric(&r.Options.Columns, positive)},
	}
}

func (r *Request) filmRows() []Setting {
	return []Setting{
		{Name: "shot", Arg: "'FLAGS'", For: Render,
			Help:  "one stretch of a film, with its own flags over the common ones: a seed, panels, card TEXT, or only a --title; may be repeated",
			Value: each(&r.shots, verbatim)},
		{Name: "transition", Arg: "'cut|fade|life [D]'", For: Render | CardShot, Needs: []string{"shot"}, Choices: transitions.Words,
			Help:  "into a shot; life breaks the picture into living cells (default fade 0.5s)",
			Value: to(&r.transition, transition)},
	}
}

func (r *Request) outputRows() []Setting {
	return []Setting{
		{Name: "output", Short: "o", Arg: "PATH", For: films | Explore, rivals: []string{"format"},
			Help:  "the file to write; for a render also DIR/ or DIR/%05d.png for PNG frames, or - for stdout, and may be repeated",
			Value: each(&r.Outputs, nonEmpty).as(Output)},
		{Name: "format", Arg: "NAME", For: films, Choices: format.Names,
			Help:  strings.Join(format.Names(), " ") + " (default: by extension)",
			Value: to(&r.Format, optional(ParseFormat))},
		{Name: "max-size", Arg: "SIZE", For: films,
			Help:  "give up detail until the file fits, such as 8MB",
			Value: to(&r.Options.MaxSize, byteCount)},
		{Name: "for", Arg: "TARGET", For: films, Choices: targets.Words,
			Help:  "meet the limits of a place in list targets",
			Value: to(&r.Options.Target, targets.Parse)},
		{Name: "quality", Arg: "N", For: films,
			Help:  "of mp4, webm, mov and jpg, from 1 (smallest) to 100",
			Value: numeric(&r.Options.Quality, positive)},
		{Name: "sound", Arg: "life|FILE", Confined: true, isWord: isLife, For: films, Choices: listed(lifeSound),
			Help:  "music that the cells play, or a track of your own, for mp4, webm, mov and wav",
			Value: to(&r.Options.Sound, sound).as(Input)},
		{Name: "part", Arg: "K/N", For: films, Local: true,
			Help:  "write only the Kth of N slices of a PNG sequence",
			Value: to(&r.Part, part)},
		{Name: "ffmpeg", Arg: "PROGRAM", For: films | Studio, Local: true,
			Help:  "the ffmpeg to run for video and rarer pictures (default: found on PATH)",
			Value: to(&r.Options.FFmpeg, nonEmpty).as(Input)},
	}
}

func (r *Request) otherRows() []Setting {
	return []Setting{
		{Name: "recipe", Arg: "FILE", For: shows | Info, Local: true,
			Help:  "read settings from a recipe; flags override them",
			Value: to(&r.Recipe, nonEmpty).as(Input)},
		{Name: "save-recipe", Arg: "FILE", For: films, Local: true,
			Help:  "store the settings, to render the same again",
			Value: to(&r.SaveRecipe, nonEmpty).as(Output)},
		{Name: "save-seed", places: true, Arg: "FILE", For: films, Local: true,
			Help:  "write generation 0, as RLE unless the extension says otherwise",
			Value: to(&r.SaveSeed, nonEmpty).as(Output)},
		{Name: "generations", Arg: "N", For: Info | Explore, Local: true,
			Help:  "give up on a run after so many generations",
			Value: numeric(&r.Generations, positive)},
		{Name: "json", For: Info | Explore, Local: true,
			Help:  "print JSON",
			Value: toggle(&r.JSON)},
		{Name: "port", Arg: "N", For: Studio, Local: true,
			Help:  "port on 127.0.0.1; 0 picks a free one (default)",
			Value: numeric(&r.Port, port)},
		{Name: "no-open", For: Studio, Local: true,
			Help:  "do not open the browser",
			Value: toggle(&r.NoOpen)},
		{Name: "workers", Arg: "N", For: shows | Explore, Local: true,
			Help:  "threads to use; never changes the result (default: one a core)",
			Value: numeric(&r.Options.Workers, positive)},
		{Name: "engine", For: Render | Play, Choices: engines.Words,
			Help:  "what runs the cells; never changes which of them live (default auto)",
			Value: to(&r.Options.Engine, engines.Parse)},
		{Name: "max-memory", Arg: "SIZE", For: shows | Info, Local: true,
			Help:  "the most for the world and its copies (default 2GiB)",
			Value: to(&r.Options.MaxMemory, byteCount)},
		{Name: "quiet", Short: "q", For: seeded, Local: true,
			Help:  "print nothing to stderr but errors",
			Value: toggle(&r.Quiet)},
	}
}
