package studio

import (
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

const (
	glider   = "x = 3, y = 3\nbo$2bo$3o!\n"
	ruleFile = "@RULE Spread\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n"
)

func TestListensOnLoopback(t *testing.T) {
	if address := start(t).listener.Addr().(*net.TCPAddr); !address.IP.IsLoopback() {
		t.Errorf("listens on %v", address)
	}
}

func TestForeignRequestsAreRefused(t *testing.T) {
	s := start(t)
	own := s.listener.Addr().String()
	_, port, _ := strings.Cut(own, ":")
	for _, c := range []struct {
		header, value string
		allowed       bool
	}{
		{"Host", own, true},
		{"Host", "LocalHost:" + port, true},
		{"Host", "rebound.example:" + port, false},
		{"Host", "localhost.example:" + port, false},
		{"Host", "127.0.0.1", false},
		{"Host", own + "0", false},
		{"Origin", "http://" + own, true},
		{"Origin", "https://" + own, false},
		{"Origin", "http://127.0.0.1:1", false},
		{"Origin", "http://other.example", false},
		{"Origin", "null", false},
		{"Sec-Fetch-Site", "same-origin", true},
		{"Sec-Fetch-Site", "same-site", false},
		{"Sec-Fetch-Site", "cross-site", false},
	} {
		render := renderRequest(t.Context(), t, s, typed{"seed": "block"}, upload{})
		for _, r := range []*http.Request{get(t, s, ""), get(t, s, "settings.json"), render} {
			if r.Header.Set(c.header, c.value); c.header == "Host" {
				r.Host = c.value
			}
			want := map[bool]int{true: http.StatusOK, false: http.StatusForbidden}[c.allowed]
			if status, _, _ := fetch(t, r); status != want {
				t.Errorf("%s with %s: %s gives %d, want %d", r.URL.Path, c.header, c.value, status, want)
			}
		}
	}
}

func TestOtherSitesMayLinkButNotEmbed(t *testing.T) {
	s := start(t)
	for destination, want := range map[string]int{"document": http.StatusOK, "iframe": http.StatusForbidden} {
		r := get(t, s, "")
		r.Header.Set("Sec-Fetch-Site", "cross-site")
		r.Header.Set("Sec-Fetch-Dest", destination)
		status, header, _ := fetch(t, r)
		if status != want {
			t.Errorf("as a %s: got %d, want %d", destination, status, want)
		}
		if csp := header.Get("Content-Security-Policy"); !strings.Contains(csp, "default-src 'none'") || strings.Contains(csp, "unsafe") {
			t.Errorf("the policy is %q", csp)
		}
	}
}

func TestOnlyThePageIsServed(t *testing.T) {
	s := start(t)
	for _, path := range []string{"server.go", "../server.go", "%2e%2e/server.go", "page/", "render"} {
		if status, _, _ := fetch(t, get(t, s, path)); status != http.StatusNotFound {
			t.Errorf("%s gives %d", path, status)
		}
	}
}

func TestRequestsCannotWriteFilesOrNamePrograms(t *testing.T) {
	s, folder := start(t), t.TempDir()
	refused := []string{"output", "save-recipe", "save-seed", "recipe", "ffmpeg", "max-memory", "workers", "nonsense"}
	for _, setting := range settings.All() {
		if setting.Local || setting.Kind == settings.Output {
			refused = append(refused, setting.Name)
		}
	}
	for _, name := range refused {
		ask(t, s, typed{"seed": "block", name: filepath.Join(folder, "x.gif")}, upload{}).wantProblem(t, "", "no setting")
	}
	if written, _ := os.ReadDir(folder); len(written) > 0 {
		t.Errorf("wrote %v", written)
	}
}

func TestRequestsCannotReadFiles(t *testing.T) {
	s := start(t)
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("private.rle", []byte(glider), 0o600))
	absolute, err := filepath.Abs("private.rle")
	check(t, err)
	for _, path := range []string{"private.rle", absolute, "-"} {
		ask(t, s, typed{"seed": path}, upload{}).wantProblem(t, "seed", "no such file")
		ask(t, s, typed{"image": path}, upload{}).wantProblem(t, "image", "does not exist")
		ask(t, s, typed{"add": path + " at 0,0"}, upload{}).wantProblem(t, "add", "no such file")
		ask(t, s, typed{"panel": "--seed=" + filepath.ToSlash(path)}, upload{}).wantProblem(t, "panel", "no such file")
	}
	ask(t, s, typed{"text": "Hi", "font": absolute}, upload{}).wantProblem(t, "font", "does not exist")
	ask(t, s, typed{"text": "Hi", "panel": "--font " + filepath.ToSlash(absolute)}, upload{}).wantProblem(t, "panel", "does not exist")
	ask(t, s, typed{"panel": "--image private.rle"}, upload{}).wantProblem(t, "panel", "does not exist")
	ask(t, s, typed{"panel": "--add 'private.rle at 0,0'"}, upload{}).wantProblem(t, "panel", "no such file")
	ask(t, s, typed{"text": "{name}", "each": absolute}, upload{}).wantProblem(t, "", "no setting")
	ask(t, s, typed{"seed": "block", "panel": "--ffmpeg x"}, upload{}).wantProblem(t, "panel", "for the whole figure")
}

func TestRequestsCannotReadPictures(t *testing.T) {
	s, folder := start(t), t.TempDir()
	t.Chdir(folder)
	for _, name := range []string{"private.png", "{name}.png"} {
		check(t, os.WriteFile(name, logo(t), 0o600))
	}
	for _, job := range []string{"render", "share"} {
		for _, path := range []string{"private.png", "./private.png", filepath.ToSlash(folder) + "/private.png", "{name}.png"} {
			for _, c := range []struct{ name, value, setting, words string }{
				{"background", path, "background", "no such file"},
				{"logo", path, "logo", "does not exist"},
				{"sound", path, "sound", "must be life"},
				{"shot", "block --sound " + path, "shot", "for the whole film"},
				{"photo", path, "photo", "does not exist"},
				{"panel", "--background=" + path, "panel", "a panel takes one colour"},
				{"panel", "--logo=" + path, "panel", "for the whole figure"},
				{"panel", "--photo=" + path, "panel", "for the whole figure"},
			} {
				askFor(t, s, job, settings.Values{"text": {"Hi"}, c.name: {c.value}}).wantProblem(t, c.setting, c.words)
			}
			askFor(t, s, job, settings.Values{"panel": {"block"}, "logo": {path}}).wantProblem(t, "logo", "does not exist")
			askFor(t, s, job, settings.Values{"panel": {"block"}, "background": {path}}).wantProblem(t, "background", "no such file")
		}
	}
	ask(t, s, typed{"text": "Hi", "logo": "-"}, upload{}).wantProblem(t, "text", "standard input: file does not exist")
	sent := settings.Values{"panel": {"block"}, "frames": {"2"}, "background": {"navy,black"}, "logo": {"sent.png"}}
	askFor(t, s, "render", sent, upload{"sent.png", logo(t)}).wantFile(t)
}

func TestRequestsCannotReadRuleFiles(t *testing.T) {
	s, folder := start(t), t.TempDir()
	t.Chdir(folder)
	check(t, os.WriteFile("Spread.rule", []byte(ruleFile), 0o600))
	folder = filepath.ToSlash(folder)
	for rule, words := range map[string]string{"Spread": "unknown", "Spread.rule": "does not exist", folder + "/Spread.rule": "does not exist"} {
		ask(t, s, typed{"seed": "block", "rule": rule}, upload{}).wantProblem(t, "rule", words)
		ask(t, s, typed{"seed": "block", "panel": "--rule " + rule}, upload{}).wantProblem(t, "panel", words)
	}
	ask(t, s, typed{"pattern": "x = 1, y = 1, rule = Spread\no!"}, upload{}).wantProblem(t, "pattern", "unknown")
	ask(t, s, typed{"seed": "block", "rule": "Spread", "rule-path": folder}, upload{}).wantProblem(t, "", "no setting")
	ask(t, s, typed{"seed": "block", "rule": "Spread", "panel": "--rule-path " + folder}, upload{}).wantProblem(t, "panel", "rule-path")

	sent := settings.Values{"seed": {"block"}, "rule": {"Spread"}, "frames": {"2"}}
	askFor(t, s, "render", sent, upload{"Spread.rule", []byte(ruleFile)}).wantFile(t)
}

func TestUploadLastsOneRequestUnderItsBaseName(t *testing.T) {
	s := start(t)
	for _, name := range []string{"ship.rle", "../folder/ship.rle", `C:\folder\ship.rle`} {
		a := askFor(t, s, "render", settings.Values{"seed": {"ship.rle"}}, upload{name, []byte(glider)})
		a.wantFile(t)
		if want := "liferender ship.rle -o ship.gif"; a.Equivalent.Command != want {
			t.Errorf("%s gives the command %q, want %q", name, a.Equivalent.Command, want)
		}
	}
	ask(t, s, typed{"seed": "ship.rle"}, upload{}).wantProblem(t, "seed", "no such file")
	ask(t, s, nil, upload{"-", []byte(glider)}).wantProblem(t, "seed", "rename it")
}

func TestMalformedRequestsAreRefused(t *testing.T) {
	s := start(t)
	part := func(name, content string) string {
		return "--b\r\nContent-Disposition: form-data; name=" + name + "\r\n\r\n" + content + "\r\n--b--\r\n"
	}
	for _, body := range []string{"", "{}", part("settings", "[1]"), part("settings", "null"), part("settings", `{"trail":1}`), part("other", "{}"), part("attachment", glider)} {
		r, err := http.NewRequest(http.MethodPost, s.URL()+"render", strings.NewReader(body))
		check(t, err)
		r.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		if _, _, answer := fetch(t, r); !strings.Contains(string(answer), `{"problem":`) {
			t.Errorf("%q gives %s", body, answer)
		}
	}
}
