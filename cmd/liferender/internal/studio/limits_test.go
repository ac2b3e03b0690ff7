package studio

import (
	"bufio"
	"context"
	"encoding/binary"
	"net/http"
	"strings"
	"testing"
	"time"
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
		{typed{"seed": "block", "view": "0,0,40x40", "cell": "100"}, "", "the clip has a canvas of 4000x4000"},
		{typed{"seed": "block", "frames": "10001"}, "frames", "stops at 10000"},
		{typed{"seed": "block", "duration": "10m"}, "", "the clip has 15000 frames"},
		{typed{"seed": "block", "frames": "5000", "size": "1920x1080"}, "", "million pixels"},
	} {
		a := ask(t, s, c.values, upload{})
		a.wantProblem(t, c.setting, c.words)
		if a.Equivalent == nil || a.Clip != nil {
			t.Errorf("%s: want the command, and no clip", c.words)
		}
	}
}

func TestLargeInputIsRefused(t *testing.T) {
	s := start(t, func(s *Server) { s.limits.upload = 1000 })
	padded := func(size int) upload { return upload{"a.rle", []byte(glider + strings.Repeat("\n", size-len(glider)))} }
	ask(t, s, nil, padded(1000)).wantFile(t)
	ask(t, s, nil, padded(1001)).wantProblem(t, "seed", "stops at 1 KB")
	ask(t, s, typed{"text": strings.Repeat("a", mostSettings)}, upload{}).wantProblem(t, "", "settings are too large")

	header := binary.BigEndian.AppendUint64(nil, 10000<<32|10000)
	png := appendChunk([]byte(pngSignature), "IHDR", append(header, 8, 6, 0, 0, 0))
	ask(t, s, nil, upload{"a.png", png}).wantProblem(t, "seed", "64 megapixels")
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
