package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/base/testenv"
)

// startStudio runs the command until the test ends, and returns the address in
// its first line.
func startStudio(t *testing.T, args ...string) (*exec.Cmd, string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), binary(t), append([]string{"studio"}, args...)...)
	stdout, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	if address == "" {
		t.Fatalf("the first line is %q", line)
	}
	return cmd, address
}

// A studioOrder is settings, and perhaps a dropped file.
type studioOrder struct {
	settings map[string]string
	lists    settings.Values // in the place of settings; the file is then not the seed
	name     string
	content  []byte
}

// A studioOffer is what the page gives for an order.
type studioOffer struct {
	FileName, Command, Recipe string
	file                      []byte
}

func (o studioOrder) place(t *testing.T, address string) (offer studioOffer) {
	t.Helper()
	// Writing to a buffer cannot fail.
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormField("settings")
	values := settings.Values{}
	for name, value := range o.settings {
		values.Set(name, value)
	}
	if o.lists != nil {
		values = o.lists
	} else if o.name != "" {
		values.Set("seed", o.name)
	}
	_ = json.NewEncoder(part).Encode(values)
	if o.name != "" {
		part, _ = form.CreateFormFile("attachment", o.name)
		_, _ = part.Write(o.content)
	}
	form.Close()
	response, err := http.Post(address+"render", form.FormDataContentType(), &body)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	for events := json.NewDecoder(response.Body); events.More(); {
		event := struct {
			Equivalent *studioOffer
			Piece      []byte
			Problem    json.RawMessage
		}{Equivalent: &offer}
		if err := events.Decode(&event); err != nil || event.Problem != nil {
			t.Fatalf("%v %s", err, event.Problem)
		}
		offer.file = append(offer.file, event.Piece...)
	}
	return offer
}

func TestStudioCommandAndRecipeGiveTheDownload(t *testing.T) {
	_, address := startStudio(t, "--no-open")
	logo := image.NewPaletted(image.Rect(0, 0, 12, 12), color.Palette{color.White, color.Black})
	copy(logo.Pix[50:], []byte{1, 1, 1, 1, 1})
	var picture bytes.Buffer
	if err := gif.Encode(&picture, logo, nil); err != nil {
		t.Fatal(err)
	}
	const rle = "#C \"quoted\" 'twice' \\ \"\"\"\nx = 3, y = 3\nbo$2bo$3o!"
	type typed = map[string]string
	for name, order := range map[string]studioOrder{
		"card":         {settings: typed{"text": "Hi\nyou", "style": "write", "from": "O'Neil", "palette": "gold, #f00", "size": "160x160", "frames": "20"}},
		"quotes":       {settings: typed{"text": "it's \"$HOME\" `id` !*;", "frames": "3", "format": "webp"}},
		"backslashes":  {settings: typed{"text": "a\\\nb \\n c \\\\n é\\", "frames": "3", "format": "apng"}},
		"flag as text": {settings: typed{"text": "--help", "caption": "-5 ~ #1", "frames": "3"}},
		"pasted":       {settings: typed{"pattern": rle, "grid": "false", "counter": "true"}},
		"target":       {settings: typed{"soup": "20x20", "random-seed": "18446744073709551615", "for": "slack-emoji", "frames": "9"}},
		"video":        {settings: typed{"seed": "pi", "frames": "5", "size": "64x64", "format": "mp4"}},
		"file":         {name: "-it's $5.rle", content: []byte(rle)},
		"zsh's own":    {settings: typed{"text": "=ls !! ^a **/* {1..3} <-> ~ (a|b) %1", "caption": "=cat", "frames": "3"}},
		"logo and more": {name: "my logo.gif", content: picture.Bytes(), lists: settings.Values{
			"text": {"Hi"}, "image": {"my logo.gif"}, "style": {"write"}, "then": {"it's\nme", "Bye"}, "size": {"240x160"}, "frames": {"20"},
		}},
		"figure": {name: "part.rle", content: []byte(rle), lists: settings.Values{
			"add": {"part.rle at 0,0", "block at 9,9"}, "label": {"a at 1,1", "b at 9,9"}, "panel": {"--rule life", "--caption 'a b'"}, "frames": {"3"},
		}},
		"namesake": {name: "pulsar", content: []byte(rle)},
		"picture":  {settings: typed{"frames": "3", "invert": "true"}, name: "logo.gif", content: picture.Bytes()},
	} {
		t.Run(name, func(t *testing.T) {
			if order.settings["format"] == "mp4" {
				testenv.Program(t, "ffmpeg")
			}
			offer := order.place(t, address)
			// Pasted into zsh, a line also has its history expanded.
			for _, way := range [][2]string{{"sh", offer.Command}, {"sh", "liferender --recipe r.toml"}, {"zsh -f -i -s -o extendedglob +o zle +m", offer.Command}} {
				shell, command := strings.Fields(way[0]), way[1]
				cmd := exec.Command(testenv.Program(t, shell[0]), shell[1:]...)
				cmd.Stdin = strings.NewReader(command + "\n")
				cmd.Dir = t.TempDir()
				err := os.WriteFile(filepath.Join(cmd.Dir, "r.toml"), []byte(offer.Recipe), 0o600)
				if order.name != "" {
					err = errors.Join(err, os.WriteFile(filepath.Join(cmd.Dir, order.name), order.content, 0o600))
				}
				said, errRun := cmd.CombinedOutput()
				made, errRead := os.ReadFile(filepath.Join(cmd.Dir, offer.FileName))
				if err = errors.Join(err, errRun, errRead); err != nil || !bytes.Equal(made, offer.file) {
					t.Errorf("%s\nmakes %d bytes unlike the download's %d: %v\n%s", command, len(made), len(offer.file), err, said)
				}
			}
		})
	}
}

func TestStudioStopsOnInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt to one process")
	}
	cmd, _ := startStudio(t, "--no-open", "--port", "0")
	if err := errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait()); err != nil {
		t.Error(err)
	}
}

func TestStudioExplainsWhyItCannotStart(t *testing.T) {
	_, address := startStudio(t, "--no-open")
	taken, _ := url.Parse(address)
	for flag, want := range map[string]string{
		"--port=" + taken.Port():                           "cannot listen on port " + taken.Port(),
		"--ffmpeg=" + filepath.Join(t.TempDir(), "absent"): "cannot run",
	} {
		said, err := exec.CommandContext(t.Context(), binary(t), "studio", "--no-open", flag).CombinedOutput()
		if err == nil || !strings.Contains(string(said), want) {
			t.Errorf("%s: got %v and %q, want %q", flag, err, said, want)
		}
	}
}

func TestStudioOpensTheBrowser(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for a browser is a shell script")
	}
	folder := t.TempDir()
	opener := filepath.Join(folder, browserCommand(runtime.GOOS, "").Args[0])
	if err := os.WriteFile(opener, []byte("#!/bin/sh\nprintf %s \"$1\" >\"$0.url\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	_, address := startStudio(t)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		opened, _ := os.ReadFile(opener + ".url")
		if string(opened) == address {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("opened %q, want %q", opened, address)
		}
	}
}
