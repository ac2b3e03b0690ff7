package studio

import (
	"bufio"
	"context"
	"encoding/binary"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// endless would run for hours, and sends nothing after its first line.
func endless() typed { return typed{"seed": "breeder", "start": "100000000"} }

func TestCostlyOrdersAreRefused(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		values         typed
		setting, words string
	}{
		{typed{"text": strings.Repeat("漢", 201)}, "text", "has 201 characters"},
		{typed{"text": "Hi", "style": "write", "from": strings.Repeat("a", 201)}, "from", "stops at 200"},
		{typed{"text": strings.Repeat("漢", 100), "font-size": "41"}, "font-size", "stops at 40"},
		{typed{"text": "Hi", "font-size": "9223372036854775807"}, "font-size", "stops at 2000"},
		{typed{"pattern": strings.Repeat("o", mostPasted+1)}, "pattern", "save it as a file"},
		{typed{"soup": "5000x5000"}, "soup", "4096x4096"},
		{typed{"soup": "4294967296x4294967296"}, "soup", "4096x4096"},
		{typed{"seed": "block", "size": "4000x4000"}, "size", "--size gives a canvas of 4000x4000"},
		{typed{"seed": "block", "view": "0,0,40x40", "cell": "100"}, "cell", "the clip has a canvas of 4000x4000"},
		{typed{"seed": "block", "frames": "10001"}, "frames", "stops at 10000"},
		{typed{"seed": "block", "duration": "10m"}, "duration", "gives 15000 frames"},
		{typed{"seed": "block", "key": "1h gen 5"}, "key", "gives 90000 frames"},
		{typed{"seed": "block", "frames": "200", "tween": "60"}, "frames", "the clip has 12140 frames"},
		{typed{"add": "acorn at 0,0 after 2001"}, "add", "2000 generations"},
		{typed{"panel": "--soup 5000x5000"}, "soup", "4096x4096"},
		{typed{"panel": "--text " + strings.Repeat("a", 201)}, "text", "has 201 characters"},
		{typed{"seed": "block", "frames": "5000", "size": "1920x1080"}, "frames", "million pixels"},
	} {
		a := ask(t, s, c.values, upload{})
		a.wantProblem(t, c.setting, c.words)
		if a.Equivalent == nil || a.Clip != nil {
			t.Errorf("%s: want the command, and no clip", c.words)
		}
	}
}

func TestRepeatsAreCountedTogether(t *testing.T) {
	s := start(t)
	times := func(n int, value string) []string { return slices.Repeat([]string{value}, n) }
	for _, c := range []struct {
		values         settings.Values
		setting, words string
	}{
		{settings.Values{"text": {"Hi"}, "style": {"write"}, "then": {"a", strings.Repeat("a", 201)}}, "then", "has 201 characters"},
		{settings.Values{"text": {"Hi"}, "style": {"write"}, "then": {"a", "\x1b"}}, "then", "U+001B"},
		{settings.Values{"text": {"a", "b"}}, "text", "takes one value"},
		{settings.Values{"seed": {"block"}, "label": times(101, "a at 0,0")}, "label", "101 times"},
		{settings.Values{"seed": {"block"}, "panel": times(17, "--grid")}, "panel", "17 times"},
		{settings.Values{"soup": {"3000x3000"}, "panel": times(2, "--grid")}, "panel", "too much soup"},
		{settings.Values{"add": times(33, "block at 0,0"), "panel": times(2, "--grid")}, "add", "66 seeds"},
		{settings.Values{"add": times(3, "acorn at 0,0 after 700")}, "add", "2000 generations"},
	} {
		askFor(t, s, "render", c.values).wantProblem(t, c.setting, c.words)
	}
	files := slices.Repeat([]upload{{"a.rle", []byte(glider)}}, mostFiles+1)
	askFor(t, s, "render", settings.Values{"seed": {"a.rle"}}, files...).wantProblem(t, "", "8 files")
}

func TestLargeInputIsRefused(t *testing.T) {
	s := start(t, func(s *Server) { s.limits.upload = 1000 })
	padded := func(size int) upload { return upload{"a.rle", []byte(glider + strings.Repeat("\n", size-len(glider)))} }
	ask(t, s, nil, padded(1000)).wantFile(t)
	ask(t, s, nil, padded(1001)).wantProblem(t, "seed", "stops at 1 KB")
	askFor(t, s, "render", nil, padded(600), padded(600)).wantProblem(t, "", "too much together")
	ask(t, s, typed{"text": strings.Repeat("a", mostSettings)}, upload{}).wantProblem(t, "", "settings are too large")

	header := binary.BigEndian.AppendUint64(nil, 10000<<32|10000)
	png := appendChunk([]byte(pngSignature), "IHDR", append(header, 8, 6, 0, 0, 0))
	ask(t, s, nil, upload{"a.png", png}).wantProblem(t, "seed", "64 megapixels")
	askFor(t, s, "render", settings.Values{"text": {"Hi"}, "logo": {"a.png"}}, upload{"a.png", png}).wantProblem(t, "logo", "64 megapixels")
}

func TestSmallFileOfVastWorldIsRefused(t *testing.T) {
	rle := "x = 2000000000, y = 1\n2000000000o!"
	ask(t, start(t), nil, upload{"line.rle", []byte(rle)}).wantProblem(t, "seed", "takes the command line")
}

func TestOutputLimitRefusesAndNeverShrinks(t *testing.T) {
	values := typed{"seed": "r-pentomino", "frames": "50"}
	whole := ask(t, start(t), values, upload{})
	limited := func(bytes int) answer {
		return ask(t, start(t, func(s *Server) { s.limits.output = int64(bytes) }), values, upload{})
	}
	limited(len(whole.file)).wantFile(t)
	limited(len(whole.file)-1).wantProblem(t, "", "file is too large")
}

func TestSlowRenderIsStopped(t *testing.T) {
	s := start(t, func(s *Server) { s.limits.render = 50 * time.Millisecond })
	ask(t, s, endless(), upload{}).wantProblem(t, "", "takes too long")
}

func TestRendersAreCountedAndCancelled(t *testing.T) {
	s := start(t, func(s *Server) { s.limits.queue = 50 * time.Millisecond })
	ctx, abandon := context.WithCancel(t.Context())
	defer abandon()
	for range mostRenders {
		response, err := http.DefaultClient.Do(renderRequest(ctx, t, s, endless(), upload{}))
		check(t, err)
		defer response.Body.Close()
		_, err = bufio.NewReader(response.Body).ReadString('\n')
		check(t, err)
	}
	refused := ask(t, s, typed{"seed": "block"}, upload{})
	if refused.wantProblem(t, "", "busy"); refused.status != http.StatusServiceUnavailable {
		t.Errorf("got the status %d", refused.status)
	}

	abandon()
	for range mostRenders {
		select {
		case s.slots <- struct{}{}:
			defer func() { <-s.slots }()
		case <-time.After(time.Minute):
			t.Fatal("an abandoned render goes on")
		}
	}
}

func TestAFilmIsHeldToTheLimitsAndItsOwnFiles(t *testing.T) {
	s := start(t)
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("private.png", logo(t), 0o600))
	for _, c := range []struct {
		shots          []string
		setting, words string
	}{
		{[]string{"block", "private.png"}, "shot", "no such file"},
		{[]string{"card Hi --photo private.png"}, "shot", "does not exist"},
		{[]string{"--title Hi --background private.png"}, "shot", "no such file"},
		{[]string{"--panel private.png"}, "shot", "no such file"},
		{[]string{"block --rule-path ."}, "shot", "no setting"},
		{[]string{"block -o a.gif"}, "shot", "for the whole film"},
		{[]string{"block --duration 1h"}, "duration", "stops at 10000"},
		{[]string{"--soup 4000x4000", "--soup 4000x4000"}, "shot", "too much soup"},
		{[]string{"block" + strings.Repeat(" --panel block", mostPanels+1)}, "shot", "17 times"},
		{slices.Repeat([]string{"block --duration 5m"}, 3), "shot", "stops at 10000"},
	} {
		askFor(t, s, "render", settings.Values{"shot": c.shots, "format": {"apng"}, "size": {"64x64"}, "fps": {"25"}}).wantProblem(t, c.setting, c.words)
	}
}
