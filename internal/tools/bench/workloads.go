package main

import (
	"fmt"
	"strings"
	"time"
)

// A section is one table.
type section struct {
	title string
	// a and b head the columns of each side. Without b there is one side.
	a, b      string
	workloads []workload
}

// A workload is one command, or two to be compared, in an empty folder. The
// files that each writes have its letter as their name: a.gif, or b-001.png.
type workload struct {
	name, about string
	setup       []command
	a, b        command
	// files are written before the setup, by name.
	files map[string]string
	// golly, if set, is the path of one of Golly's patterns, which it needs.
	golly string
	// census, if set, is a generation at which liferender and bgolly must
	// find the same population for that, or else for seed.rle.
	census int
	// algorithm, if set, is bgolly's flags for a rule that its usual ones do not run.
	algorithm string
	// fps, if set, is the rate of the pictures in frames/, which a.gif and b.gif are held against.
	fps   float64
	goals []goal
}

const (
	plain = " --gap 0 --shape square --trail 0"
	toY4M = " --format y4m -o /dev/null"
	torus = " --soup 240x135 --board 240x135 --wrap --cell 8"
	mb    = 1_000_000
)

func sections() []section {
	return []section{
		{"Rendering, beside ffmpeg", "liferender", "ffmpeg", rendering()},
		{"Beside an earlier build, on PATH as " + earlier, "liferender", "Earlier", sinceEarlier()},
		{"Films, to Y4M", "liferender", "", films()},
		{"Cards", "liferender", "", cards()},
		{"Designed cards, beside ffmpeg on our PNG frames and gifsicle on its file", "liferender", "Peer", designedCards()},
		{"Fitting a size", "The result", "Finding it", fitting()},
		{"A hundred cards from a list", "The list", "One card", sets()},
		{"Simulation, beside bgolly's QuickLife", "liferender", "bgolly", simulation()},
		{"The far future, beside bgolly's HashLife", "liferender", "bgolly", farFuture()},
		{"Other rules, beside bgolly's RuleLoader and Larger than Life", "liferender", "bgolly", otherRules()},
		{"Vast machines", "liferender", "", vastMachines()},
		{"GIF size, beside gifsicle -O3 on our file", "liferender", "gifsicle", gifSizes()},
		{"WebP, beside gif2webp on our GIF", "liferender", "gif2webp", webP()},
		{"Growth", "Once", "Ten times", growth()},
		{"Limits", "liferender", "", limits()},
	}
}

func rendering() []workload {
	// With the pixel format named here ffmpeg scales and converts in one pass.
	// Given as -pix_fmt it takes two, and five times as long.
	const upscale = ",scale=1920:1080:flags=neighbor,format="
	return []workload{
		{name: "render/gif", about: "200x200 soup, 800x800 GIF, 300 frames",
			a: soup("200x200", 4, 300) + " -o a.gif",
			b: ffmpegLife("200x200", 300) + ",split[a][b];[a]palettegen[p];" +
				"[b]scale=800:800:flags=neighbor[c];[c][p]paletteuse=dither=none b.gif",
			goals: []goal{faster(30)}},
		{name: "render/y4m", about: "480x270 soup, 1080p Y4M, 600 frames, to /dev/null",
			a:     soup("480x270", 4, 600) + toY4M,
			b:     ffmpegLife("480x270", 600) + upscale + "yuv420p -f yuv4mpegpipe -y /dev/null",
			goals: []goal{faster(20)}},
		{name: "render/png", about: "The same as PNG, 120 frames",
			a:     soup("480x270", 4, 120) + " -o a-%05d.png",
			b:     ffmpegLife("480x270", 120) + upscale + "rgb24 b-%05d.png",
			goals: []goal{faster(20), noLarger()}},
		{name: "render/glow", about: "240x135 soup with `--glow 0.6`, 1080p Y4M, 300 frames",
			a: "liferender" + torus + " --glow 0.6 --frames 300 --fps 60" + toY4M,
			b: ffmpegLife("240x135", 300) + ",format=gbrp,split[a][b];[a]scale=1920:1080:flags=neighbor[c];" +
				"[b]gblur=sigma=2,scale=1920:1080:flags=bilinear[d];[c][d]blend=all_mode=screen,format=yuv420p -f yuv4mpegpipe -y /dev/null",
			goals: []goal{faster(4)}},
		{name: "render/dressed", about: "The same over a picture, with a logo and a title",
			setup: []command{
				"liferender --soup 384x216 --board 384x216 --start 9 --cell 5 --glow 1 --color-by lineage -o photo.png",
				"liferender glider --size 200x200 --background transparent -o logo.png",
			},
			a: "liferender" + torus + ` --glow 0.6 --background photo.png --logo logo.png --title "Emergence" --frames 300 --fps 60` + toY4M,
			b: ffmpegLife("240x135", 300) + " -i photo.png -i logo.png -filter_complex " +
				"[0]format=rgba,colorkey=#101018,split[a][b];[a]scale=1920:1080:flags=neighbor[cells];" +
				"[b]gblur=sigma=2,scale=1920:1080:flags=bilinear[glow];[1]format=yuv420p,loop=299:1[photo];[photo][glow]overlay[c];[c][cells]overlay[d];" +
				"[d][2]overlay=W-w-40:H-h-40,drawtext=text=Emergence:fontsize=140:fontcolor=white:x=(w-tw)/2:y=(h-th)/2 -f yuv4mpegpipe -y /dev/null",
			goals: []goal{faster(5)}},
	}
}

// earlier is a build that must not be the faster. Without one its rows are skipped.
const earlier = "liferender-earlier"

func sinceEarlier() []workload {
	race := func(name, about string, c command, goals ...goal) workload {
		theirs := strings.NewReplacer("liferender", earlier, "-o a.", "-o b.").Replace(string(c))
		return workload{name: "earlier/" + name, about: about, a: c, b: command(theirs), goals: goals}
	}
	return []workload{
		race("gif", "200x200 soup, 800x800 GIF, 300 frames", soup("200x200", 4, 300)+" -o a.gif", faster(1.25), noLarger()),
		race("acorn", "`acorn` to generation 100000", "liferender acorn --start 100000 --frames 1 --view 0,0,64x64 -o a.png", faster(1)),
	}
}

// fitting leaves only the cells' size open, so that the result can be asked for outright.
func fitting() (all []workload) {
	for _, c := range []struct {
		format, limit string
		frames, cell  int
	}{{"gif", "10MB", 400, 5}, {"webp", "2MB", 150, 4}} {
		flags := commandf("liferender --soup 120x120 --board 120x120 --wrap --frames %d --fps 5 --trail 6 --max-age 32 --shape round", c.frames)
		all = append(all, workload{
			name: "fit/" + c.format, about: fmt.Sprintf("120x120 soup, %d frames, in %s", c.frames, c.limit),
			a:     commandf("%s --cell %d -o a.%s", flags, c.cell, c.format),
			b:     commandf("%s --max-size %s -o b.%s", flags, c.limit, c.format),
			goals: []goal{growsAtMost(1.5)},
		})
	}
	return all
}

func simulation() []workload {
	race := func(name, seed, engine string, generation int, times float64) workload {
		return workload{
			name: "life/" + name, about: fmt.Sprintf("To generation %d", generation),
			setup:  []command{commandf("liferender %s --frames 1 -o seed.rle", seed)},
			a:      commandf("liferender seed.rle --engine %s --start %d --frames 1 --view 0,0,64x64 -o view.png", engine, generation),
			b:      commandf("bgolly -q -q -m %d seed.rle", generation),
			census: generation,
			goals:  []goal{faster(times)},
		}
	}
	// Chaos must find its own way to tiles. The rest would leap.
	builtIn := func(name string, generation int) workload { return race(name, name, "tiles", generation, 1.5) }
	return []workload{
		race("soup-2048x2048", "--soup 2048x2048 --density 0.35", "auto", 1000, 3),
		race("acorn", "acorn", "auto", 100_000, 1.5),
		builtIn("gosper-gun", 30_000),
		builtIn("simkin-gun", 50_000),
		builtIn("twin-bees-gun", 30_000),
		builtIn("puffer", 500_000),
		builtIn("puffer-train", 30_000),
		builtIn("rake", 30_000),
		builtIn("breeder", 20_000),
		race("spacefiller", "spacefiller", "tiles", 10_000, 2),
		race("spacefiller-auto", "spacefiller", "auto", 10_000, 2),
	}
}

// A clip is one of the kinds of animation whose size matters.
type clip struct{ name, flags string }

// clips returns each kind in the default look and the plain one.
func clips() []clip {
	const board = "--soup 100x100 --board 100x100 --wrap --frames 100"
	var all []clip
	for _, c := range []clip{
		{"busy-soup", board},
		{"settled-soup", board + " --start 10000"},
		{"text", "--text 2021 --board 32x9 --at 9,2"},
		{"gun", "gosper-gun"},
		{"growing", "spacefiller --frames 100"},
	} {
		all = append(all, c, clip{c.name + "-plain", c.flags + plain})
	}
	return all
}

func gifSizes() []workload {
	var all []workload
	for _, c := range clips() {
		all = append(all, workload{
			name: "gif/" + c.name, about: "`" + c.flags + "`",
			a:     commandf("liferender %s -o a.gif", c.flags),
			b:     "gifsicle -O3 a.gif -o b.gif",
			goals: []goal{noLarger()},
		})
	}
	return all
}

func webP() []workload {
	var all []workload
	for _, c := range clips() {
		all = append(all, workload{
			name: "webp/" + c.name, about: "`" + c.flags + "`",
			setup: []command{commandf("liferender %s -o ours.gif", c.flags)},
			a:     commandf("liferender %s -o a.webp", c.flags),
			b:     "gif2webp ours.gif -o b.webp",
			goals: []goal{noLarger(), faster(1)},
		})
	}
	return all
}

func growth() []workload {
	// "About ten times" leaves a fifth for noise, and for caches that fill.
	linear := growsAtMost(12)
	const simulate = "liferender --soup %s --start 1000 --frames 1 --view 0,0,64x64 -o view.png"
	return []workload{
		{name: "growth/frames", about: "1080p GIF, 150 and 1,500 frames",
			a:     soup("480x270", 4, 150) + " -o a.gif",
			b:     soup("480x270", 4, 1500) + " -o b.gif",
			goals: []goal{linear, memoryGrowsAtMost(1.2), memoryUnder(100 * mb)}},
		{name: "growth/cells", about: "Soups of 1024x1024 and 3238x3238, to generation 1000",
			a:     commandf(simulate, "1024x1024"),
			b:     commandf(simulate, "3238x3238"),
			goals: []goal{linear}},
		{name: "growth/pixels", about: "100x100 soup, 300 frames, GIFs of 600x600 and 1900x1900",
			a:     soup("100x100", 6, 300) + " -o a.gif",
			b:     soup("100x100", 19, 300) + " -o b.gif",
			goals: []goal{linear}},
		{name: "growth/endless", about: "An endless soup at 1080p, for 8 s and 80 s",
			a:     "liferender" + torus + " --endless --duration 8s" + toY4M,
			b:     "liferender" + torus + " --endless --duration 80s" + toY4M,
			goals: []goal{linear, memoryGrowsAtMost(1.2)}},
		{name: "growth/shots", about: "A film with sound, of 5 cards and of 50",
			a:     shots(5),
			b:     shots(50),
			goals: []goal{linear, memoryGrowsAtMost(1.2)}},
	}
}

func shots(count int) command {
	return command("liferender --fps 25 --duration 1s --sound life -o a.wav" + strings.Repeat(` --shot "card Hello --style fireworks"`, count) + toY4M)
}

func limits() []workload {
	return []workload{
		{name: "limit/start-up", about: "`--version`",
			a:     "liferender --version",
			goals: []goal{timeUnder(10 * time.Millisecond)}},
		{name: "limit/4k", about: "960x540 soup, 4K GIF, 150 frames",
			a:     soup("960x540", 4, 150) + " -o a.gif",
			goals: []goal{memoryUnder(300 * mb)}},
		{name: "limit/reverse", about: "480x270 soup, 1080p GIF, 3,000 frames, `--reverse`",
			a:     soup("480x270", 4, 3000) + " --reverse -o a.gif",
			goals: []goal{memoryUnder(300 * mb)}},
		{name: "limit/noise", about: "3840x2160 soup at a pixel a cell, 4K WebP, 20 frames",
			a:     "liferender --soup 3840x2160 --board 3840x2160 --wrap --cell 1 --frames 20 -o a.webp",
			goals: []goal{timeUnder(3 * time.Second), memoryUnder(300 * mb), sizeUnder(60.8 * mb)}},
		{name: "limit/photo", about: "A card with a JPEG of 48 megapixels",
			setup: []command{"liferender --soup 1600x1200 --board 1600x1200 --start 9 --cell 5 --glow 1 --color-by lineage --quality 75 -o photo.jpg"},
			a:     `liferender card "Thank you" --photo photo.jpg -o a.gif`,
			goals: []goal{timeUnder(2 * time.Second), memoryUnder(400 * mb)}},
		{name: "limit/explore", about: "`--text 2021` on boards from 20x7 to 40x14",
			a:     "liferender explore --text 2021 --boards 20x7..40x14 --want symmetric",
			goals: []goal{boardsASecond(5000)}},
	}
}

// soup renders a soup that fills a torus, in the look nearest to ffmpeg's.
func soup(size string, cell, frames int) command {
	return commandf("liferender --soup %[1]s --density 0.35 --board %[1]s --wrap --cell %d --gap 0 --shape square --trail 8 --fps 25 --frames %d",
		size, cell, frames)
}

// ffmpegLife ends in a filter graph, for the caller to continue.
func ffmpegLife(size string, frames int) command {
	return commandf("ffmpeg -f lavfi -i life=s=%s:r=25:ratio=0.35:seed=1:mold=20:"+
		"life_color=#ffd060:death_color=#803090:mold_color=#101018,trim=end_frame=%d", size, frames)
}
