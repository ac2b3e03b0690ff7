package studio

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

func TestBrowserSharing(t *testing.T) {
	needsThorough(t)
	runSteps(t,
		step{"a link has its logo", sharesLogo},
		step{"a link tells nothing but what is drawn", sharesNoSecret},
		step{"what is too large gets no link", sharesNoHalf},
		step{"a link to a kept file by its name opens", opensKeptByName},
		step{"the share sheet gets the file", sharesFile},
	)
}

// forgetFiles makes this the browser of whoever gets a link from a static site.
func (b *tab) forgetFiles() {
	if *site != "" {
		eval[bool](b, `new Promise((done) => (indexedDB.open("liferender").onsuccess = ({target}) =>
			(target.result.transaction("files", "readwrite").objectStore("files").clear().onsuccess = () => done(true))))`)
	}
}

// dropAndWait drops a file that the command will then name.
func (b *tab) dropAndWait(file upload) {
	b.t.Helper()
	b.drop(file)
	b.until(file.name, func() bool { return strings.Contains(b.text("#command"), "secret") })
	b.settle("ready")
}

// wantNoSecret looks in all that a link holds, its files too.
func (b *tab) wantNoSecret(link string) {
	b.t.Helper()
	_, fragment, _ := strings.Cut(link, "#")
	fields, err := url.ParseQuery(fragment)
	check(b.t, err)
	for name, values := range fields {
		content := strings.Join(values, " ")
		if strings.HasPrefix(name, "file.") {
			file, err := base64.RawURLEncoding.DecodeString(content)
			check(b.t, err)
			content = string(file)
		}
		if strings.Contains(name+content, "secret") {
			b.t.Errorf("the link has %s=%.300q", name, content)
		}
	}
}

func sharesLogo(b *tab) {
	b.open(tiny, "ready")
	b.drop(upload{"logo.png", logo(b.t)})
	b.await("--text Hi --style write --size 200x120 --logo logo.png -o Hi.gif")
	b.forgetFiles()
	b.openShared()
	values := settings.Values{"text": {"Hi"}, "style": {"write"}, "size": {"200x120"}, "logo": {"logo.png"}}
	b.wantSame(b.save("#download", "Hi.gif"), values, upload{"logo.png", logo(b.t)})
}

func sharesNoSecret(b *tab) {
	const brief = "#v=1&size=200x120&frames=2&"
	for _, c := range []struct {
		start  string
		file   upload
		remark string // on a static site
	}{
		{"seed=block", upload{"secret.jpg", secretPhoto(b.t, 24, 16)}, ""},
		{"seed=block", upload{"secret (2).jpg", secretPhoto(b.t, 600, 400)}, "smaller copy"},
		{"seed=block", upload{"secret (3).jpg", secretPhoto(b.t, 1200, 900)}, "smaller copy"},
		{"seed=block", upload{"secret.svg", []byte(secretSVG)}, ""},
		{"seed=block", upload{"secret.rle", []byte(secretGlider)}, ""},
		{"seed=block", upload{"secret.rule", []byte(secretRule)}, ""},
		{"text=Hi&style=write", upload{"secret (4).jpg", secretPhoto(b.t, 1200, 900)}, "smaller copy"},
		{"text=Hi", upload{"secret.ttf", gomono.TTF}, "does not carry a font"},
		{"seed=block", upload{"secret.toml", []byte("# secret\nversion = 1\nframes = 2\noutput = 'secret.gif'\npattern = '''\n" + secretGlider + "'''\n")}, ""},
	} {
		b.open(brief+c.start, "ready")
		b.dropAndWait(c.file)
		if !strings.HasSuffix(c.file.name, ".toml") { // a pasted pattern stays as it was typed
			b.wantNoSecret(eval[string](b, "location.href"))
		}
		link := b.sharedLink()
		b.wantNoSecret(link)
		if said := b.text("#link-remarks"); *site != "" && (!strings.Contains(said, c.remark) || c.remark == "" && said != "") {
			b.t.Errorf("of %s the page says %q, want %q", c.file.name, said, c.remark)
		}
		b.forgetFiles()
		b.open(strings.TrimPrefix(link, b.address), "ready")
	}
}

func sharesNoHalf(b *tab) {
	if *site == "" {
		b.t.Skip("only a static site's links carry files")
	}
	b.open("#v=1&seed=block&size=200x120&frames=2", "ready")
	b.dropAndWait(upload{"secret.rle", []byte("x = 200, y = 200\n" + strings.Repeat(strings.Repeat("ob", 100)+"$\n", 200) + "!")})
	b.click("#share")
	b.until("a refusal", func() bool { return strings.Contains(b.text("#link-remarks"), "“secret.rle” is too large") })
	if b.shows("#copy-link") || b.shows("#try-link") {
		b.t.Error("a link is on offer")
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
