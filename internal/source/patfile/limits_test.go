package patfile

import (
	"bytes"
	"compress/gzip"
	"image"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/rule"
)

// endless repeats a byte for ever.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func gzipped(tb testing.TB, r io.Reader) io.Reader {
	tb.Helper()
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if _, err := io.Copy(w, r); err != nil {
		tb.Fatal(err)
	}
	w.Close()
	return &packed
}

func TestBombsAreRefusedBeforeTheMemoryIsTaken(t *testing.T) {
	const header, mebibyte = "x = 0, y = 0\n", 1 << 20
	for name, c := range map[string]struct {
		input     io.Reader
		maxMemory int64
		want      string
	}{
		"one long run":         {strings.NewReader(header + "1000000000000o!"), 0, "--max-memory"},
		"many long runs":       {strings.NewReader(header + strings.Repeat("1000000o$", 20000) + "!"), 0, "--max-memory"},
		"MCell":                {strings.NewReader("#MCell\n#L 1000000000000A"), 0, "--max-memory"},
		"macrocell":            {strings.NewReader("[M2]\n*$\n" + nodeChain(200, "%d %d %[2]d %[2]d %[2]d")), 0, "2^60"},
		"macrocell on a board": {strings.NewReader("[M2]\n#R Life:T2000000000\n*$\n" + nodeChain(40, "%d %d %[2]d %[2]d %[2]d")), 0, "--max-memory"},
		"gzip":                 {gzipped(t, io.LimitReader(endless('o'), 40*mebibyte)), 256 * mebibyte, "--max-memory"},
		"endless text":         {endless('y'), 32 * mebibyte, "--max-memory"},
		"endless zeros":        {endless(0), 0, "binary"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(c.input, Options{MaxMemory: c.maxMemory})
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(fault.WithFlags(err.Error()), c.want) || taken > 32*mebibyte {
			t.Errorf("%s: got the error %v after taking %d bytes", name, err, taken)
		}
	}
}

func TestTheMemoryLimitIsExact(t *testing.T) {
	const count = trialTiles + 100
	text := "x = 0, y = 0\n" + strings.Repeat("o$o63$", count) + "!"
	needed := tiles.Footprint(count, rule.Life)
	if p := mustRead(t, text, Options{MaxMemory: needed}); p.Cells.Live.Len() != 2*count {
		t.Errorf("got %d cells, want %d", p.Cells.Live.Len(), 2*count)
	}
	if _, err := Read(strings.NewReader(text), Options{MaxMemory: needed - 1}); err == nil {
		t.Error("a byte less is enough")
	}
}

func TestTallyAgreesWithASet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var counted tally
	var plain cells.Set
	for range 10000 {
		at, n := image.Pt(random.IntN(400)-200, random.IntN(200)-100), 1+random.IntN(8)
		plain.AddRun(at, n)
		if reached := counted.add(span{at.Y, at.X, at.X + n - 1}); reached > plain.Len() {
			t.Fatalf("claims %d of %d", reached, plain.Len())
		}
	}
	if got := counted.merge(); got != plain.Len() {
		t.Errorf("counts %d, want %d", got, plain.Len())
	}
}
