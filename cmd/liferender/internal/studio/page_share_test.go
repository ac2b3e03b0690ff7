package studio

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

func TestBrowserSharing(t *testing.T) {
	needsThorough(t)
	runSteps(t,
		step{"a link tells nothing but what is drawn, or the file is offered", sharesNoSecret},
		step{"a link opens the right card, or says that it is incomplete", arrivesWhole},
		step{"the words come before anything else has loaded", greetsAtOnce},
		step{"a link of version 2 opens", opensSecondLink},
		step{"a link to a kept file by its name opens", opensKeptByName},
		step{"the share sheet gets the file", sharesFile},
	)
}

// dropAndWait drops a file that the command will then name.
func (b *tab) dropAndWait(file upload) {
	b.t.Helper()
	b.drop(file)
	b.until(file.name, func() bool { return strings.Contains(b.text("#command"), "secret") })
	b.settle("ready")
}

// unsealed returns what a link of version 2 holds, with its files decoded.
func unsealed(t *testing.T, link string) string {
	_, letters, _ := strings.Cut(link, "#v2")
	letters = strings.NewReplacer("Z0", "Z", "Z1", "+", "Z2", "/", "Z9", "").Replace(letters)
	r, err := zlib.NewReader(base64.NewDecoder(base64.RawStdEncoding, strings.NewReader(letters)))
	check(t, err)
	query, err := io.ReadAll(r)
	check(t, err)
	fields, err := url.ParseQuery(string(query))
	check(t, err)
	for name := range fields {
		if file, err := base64.StdEncoding.DecodeString(fields.Get(name)); err == nil {
			query = append(query, file...)
		}
	}
	return string(query)
}

func sharesNoSecret(b *tab) {
	var noise strings.Builder
	for i, random := 0, rand.New(rand.NewPCG(1, 2)); i < 200*200; i++ {
		noise.WriteString([]string{"b", "o"}[random.IntN(2)] + strings.Repeat("$\n", i%200/199))
	}
	for _, c := range []struct {
		start   string
		file    upload
		refusal string
	}{
		{"--text Hi --style write", upload{"secret.png", append(logo(b.t), "secret"...)}, ""},
		{"block", upload{"secret.rle", []byte(secretGlider)}, ""},
		{"block", upload{"secret.rule", []byte(secretRule)}, ""},
		{"block", upload{"secret.toml", []byte("# secret\nversion = 1\nframes = 2\noutput = 'secret.gif'\npattern = '''\n" + secretGlider + "'''\n")}, ""},
		{"block", upload{"secret.jpg", secretPhoto(b.t, 60, 40)}, "too long for a chat"},
		{"block", upload{"secret (2).rle", []byte("x = 200, y = 200\n" + noise.String() + "!")}, "too long for a chat"},
		{"--text Hi --style write", upload{"secret (2).jpg", secretPhoto(b.t, 300, 200)}, "cannot hold a photograph"},
		{"--text Hi --style write", upload{"secret.ttf", gomono.TTF}, "cannot hold a font"},
	} {
		if c.start == "block" {
			b.visit("#v=1&seed=block&frames=2", "block --frames 2 -o block.gif")
		} else {
			b.visit(tiny, "--text Hi "+tinyCommand)
		}
		b.dropAndWait(c.file)
		pasted := strings.HasSuffix(c.file.name, ".toml") // that stays in the address as it was typed
		if address := eval[string](b, "location.href"); strings.Contains(address, "secret") && !pasted {
			b.t.Errorf("the address is %s", address)
		}
		b.awaitFrame()
		want, link, said := b.canvas(), b.share(), b.text("#link-remarks")
		if *site == "" && b.shows("#copy-link") {
			b.t.Error("a link to this computer is on offer")
		}
		if c.refusal != "" || *site == "" && !pasted {
			if link != "" || !b.shows("#save-file") || *site != "" && !strings.Contains(said, c.refusal) {
				b.t.Errorf("of %s the page says %q, and offers %q", c.file.name, said, link)
			}
			continue
		}
		if held := unsealed(b.t, link); strings.Contains(held, "secret") {
			b.t.Errorf("the link holds %q", held)
		}
		eval[bool](b, `($("#sharing").close(), location.href = %q, true)`, link)
		b.until("the card", func() bool { return !strings.Contains(b.text("#command"), "secret") })
		b.settle("ready")
		b.until("the same picture as "+c.file.name, func() bool { return bytes.Equal(b.canvas(), want) })
	}
}

func arrivesWhole(b *tab) {
	const note = "It was a wonderful summer, and we think of you often. The garden is full of apples now, the children ask when you will " +
		"come again, and the old boat is finally mended. Have a marvellous day with all of your friends, eat too much cake, and do not work. We miss you!"
	sent := url.Values{"text": {"Happy 40th"}, "from": {"Ada & Tom"}, "note": {note}, "style": {"wreath"}, "size": {"500x500"}, "duration": {"1s"}}
	const card = "--text 'Happy 40th' --style wreath --note '" + note + "' --from 'Ada & Tom' --duration 1s --size 500x500"
	b.visit("#v=1&format=webp&max-size=9MB&"+sent.Encode(), card+" -o Happy-40th.webp --max-size 9MB")
	link := b.share()
	if len(link) >= 500 {
		b.t.Errorf("a card of words takes %d characters", len(link))
	}

	_, whole, _ := strings.Cut(link, "#")
	harmless, harmful := []string{whole[:70] + "%0A" + whole[70:]}, []string{strings.ToLower(whole)}
	for _, tail := range []string{".", ")", "!?", "_*", "%22", "…", "Enjoy", "?utm_source=chat&x=1"} {
		harmless = append(harmless, whole+tail)
	}
	for i := range len(whole) - 4 { // the very last letter has bits to spare
		harmful = append(harmful, whole[:i], whole[:i]+whole[i+1:], whole[:i]+"Z9", whole[:i]+string("AB"[whole[i]%2])+whole[i+1:])
	}
	fragments, _ := json.Marshal(slices.Concat([]string{whole}, harmless, harmful))
	got := eval[[]string](b, `import("./link.js").then(({readLink}) => Promise.all(%s.map((f) => readLink("#" + f).then(JSON.stringify, String))))`, fragments)
	for i, read := range got[1:] {
		if read != got[0] && (i < len(harmless) || !strings.Contains(read, "incomplete")) {
			b.t.Errorf("variant %d reads as %s", i, read)
		}
	}

	b.open("#"+whole[:len(whole)/2], "failed")
	if b.shows("#controls") || !strings.Contains(b.text("#notice"), "incomplete") {
		b.t.Errorf("of half a link the page says %q", b.text("#notice"))
	}
	b.visit("#"+whole+").", card+" -o Happy-40th.gif")
	b.click("#edit")
	b.await("--text 'Happy 40th' --style wreath --duration 1s --size 500x500 -o Happy-40th.gif")
}

// secondLink is one that people may have kept. Never change it.
const secondLink = "#v2eJwFwbkNgDAMAMBVqFwhhHgKChdQsYbJQyIRjGIHke25Ey02cndmLrdFvZ2jRzaDuU9zpeWoz9RraZ0uMDROvlkIoysDEkkW80IUfRRAIZ1c8LVErw4Z2A76HkMZ9"

func opensSecondLink(b *tab) {
	b.open(secondLink, "working")
	b.awaitText("#command", "liferender --text 'Happy 40th, Bob' --style auto --occasion christmas --from Ada -o Happy-40th-Bob.gif")
}

// greetsAtOnce has a host that gives nothing but the page itself, and then fails.
func greetsAtOnce(b *tab) {
	page, err := pageFile("index.html")
	check(b.t, err)
	fail := make(chan struct{})
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/", "/icon.svg":
			_, _ = w.Write(page) // the browser has gone
		default:
			<-fail
			w.WriteHeader(http.StatusBadRequest)
		}
	}))
	defer slow.Close()
	giveUp := sync.OnceFunc(func() { close(fail) })
	defer giveUp()
	eval[bool](b, `(location.href = %q, true)`, slow.URL+"/"+secondLink)
	b.until("the title", func() bool {
		title, _ := b.driver.evaluate("document.title") // it fails between two pages
		return string(title) == `"Happy 40th, Bob – from Ada"`
	})
	if words := eval[string](b, "document.body.innerText"); !strings.Contains(words, "Happy 40th, Bob") || strings.Contains(words, "Rendering") || !b.shows("#pause") || b.shows("#controls") {
		b.t.Errorf("the page reads %q", words)
	}
	giveUp()
	if b.awaitText("#notice", "could not be loaded"); !b.shows("#greeting") {
		b.t.Error("the words have gone")
	}
}

// opensKeptByName has a bookmark that people may have kept. Never change its form.
func opensKeptByName(b *tab) {
	b.open("#v=1&seed=block&frames=2", "ready")
	b.dropAndWait(upload{"secret.rle", []byte(glider)})
	id := eval[string](b, `[...new URLSearchParams(location.hash)].find(([name]) => name.startsWith("kept."))[1]`)
	for _, fragment := range []string{eval[string](b, "location.hash"), "#v=1&seed=secret.rle&kept.secret.rle=" + id} {
		if b.open(fragment, "ready"); !strings.HasPrefix(b.text("#command"), "liferender secret.rle") {
			b.t.Errorf("%s opens as %s", fragment, b.text("#command"))
		}
	}
}

// sharesFile stands in for the sheet, which Chromium on Linux does not have.
func sharesFile(b *tab) {
	b.open(tiny, "ready")
	eval[bool](b, `(navigator.canShare = () => true, navigator.share = async ({files: [f]}) => (window.sent = [f.name, f.type, f.size].join()), true)`)
	b.click(control("format", `[value="webp"]`))
	file := b.save("#download", "Hi.webp")
	b.click("#share")
	b.click("#send-file")
	if got, want := eval[string](b, "window.sent"), fmt.Sprintf("Hi.webp,image/webp,%d", len(file)); got != want {
		b.t.Errorf("the sheet gets %q, want %q", got, want)
	}
}
