package main

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// samples has a value for each flag of render that differs from any default.
var samples = map[string]string{
	"font": "bold", "font-size": "14", "align": "left", "text-width": "6", "density": "0.7", "symmetry": "mirror", "random-seed": "5",
	"image-width": "9", "threshold": "0.999", "dither": "true", "invert": "true", "flip": "y", "turn": "90", "add": "blinker at -9,-9",
	"style": "ignite", "light": "lamp", "occasion": "eid", "note": "So", "photo": "photo.png", "from": "Al", "then": "2", "each": "names.txt", "encoding": "gbk",
	"rule-path": ".", "rule": "B36/S125", "board": "48x40", "wrap": "true", "at": "3,5",
	"start": "1", "until": "7", "key": "0.4s gen 9", "frames": "3", "duration": "0.6s", "step": "7", "fps": "3", "hold": "0.9s", "hold-end": "0.9s",
	"ramp": "2.2s", "tween": "2", "loop": "true", "shot": "toad --duration 1s", "transition": "cut", "endless": "true", "reverse": "true", "bounce": "true", "plays": "2",
	"size": "150x130", "cell": "7", "view": "0,0,5x4", "margin": "9", "camera": "follow",
	"palette": "ember", "color-by": "fate", "background": "navy", "logo": "photo.png", "title": "Hi", "ink": "red", "max-age": "2", "age-scale": "linear", "trail": "1", "shape": "dot",
	"gap": "3", "grid": "true", "glow": "0.5", "caption": "Hi", "counter": "true", "graph": "true", "counts": "true", "rulers": "true",
	"label": "x at 1,1", "panel": "--palette ink", "strip": "true", "columns": "1",
	"format": "apng", "max-size": "300", "for": "slack-emoji", "quality": "9", "sound": "life", "part": "1/2",
}

// unseen are the flags that give the seed or name a file, or that promise to change nothing.
var unseen = []string{
	"seed", "pattern", "text", "soup", "image", "hex", "output", "recipe", "save-recipe", "save-seed",
	"ffmpeg", "workers", "engine", "max-memory", "quiet",
}

func TestEachFlagChangesTheResultOrGetsANoteOrIsRefused(t *testing.T) {
	// With each clip are the flags that it meets as it is, such as --loop if it loops anyway.
	for base, met := range map[string]string{
		"pi --frames 6 --start 5 --size 120x120 -o x.gif":                     "at for",
		"pi --frames 4 --start 5 --cell 6 -o x.y4m":                           "at",
		"pi --start 5 -o x.png":                                               "at",
		"pi --start 5 -o x.svg":                                               "at",
		"pi --start 5 --frames 4 -o x.txt":                                    "at panel",
		"pi --start 5 -o x.rle":                                               "panel",
		"pi --start 5 --frames 3 --strip -o x.png":                            "at until",
		"pi --camera reveal --until 20 --duration 1s --size 120x120 -o x.gif": "for",
		"glider --size 120x120 -o x.gif":                                      "at for loop camera start grid",
		`--text 1\n17 --style write --size 64x64 --duration 1s -o x.gif`:      "loop for",
		`--text 1\n17 --style write --size 120x120 -o x.png`:                  "loop for trail",
		"--text Hi --style wreath --size 200x200 --frames 24 -o x.gif":        "loop align shape for",
		"toad --loop --duration 10s --fps 25 --for slack-emoji -o x.gif":      "at step max-age age-scale trail",
		"gosper-gun --loop --duration 2s --fps 1 --cell 2 --trail 0 -o x.gif": "at",
	} {
		t.Run(base, func(t *testing.T) {
			d, args := sitAt(t), strings.Fields(base)
			if code, said := d.call("pulsar", "--size", "60x40", "-o", "photo.png"); code != 0 {
				t.Fatal(said)
			}
			render := func(more ...string) (file []byte, said string, code int) {
				code, said = d.call(slices.Concat(args, more)...)
				file, _ = os.ReadFile(args[len(args)-1])
				return file, said, code
			}
			plain, plainly, code := render()
			if code != 0 {
				t.Fatal(plainly)
			}
			if strings.Contains(base, "--loop") && !strings.Contains(plainly, "--duration") {
				t.Errorf("the length is another than was asked for, and it only says %s", plainly)
			}
			for _, s := range settings.Of(settings.Render) {
				value, known := samples[s.Name]
				if !known && !slices.Contains(unseen, s.Name) {
					t.Errorf("--%s has no sample", s.Name)
				}
				if !known || slices.Contains(args, "--"+s.Name) || slices.Contains(strings.Fields(met), s.Name) {
					continue
				}
				file, said, code := render("--" + s.Name + "=" + value)
				if code == 0 && bytes.Equal(file, plain) && !strings.Contains(said, "--"+s.Name) {
					t.Errorf("--%s %s: %s", s.Name, value, said)
				}
			}
		})
	}
}
