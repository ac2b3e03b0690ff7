//go:build !js

package studio

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// An indexPage is index.html with its styles and the greeting's script inside. On a
// slow connection, one more round trip would take most of a second.
type indexPage struct{ html, style, script string }

var index = sync.OnceValue(func() (p indexPage) {
	read := func(names ...string) (all string) {
		for _, name := range names {
			content, _ := embedded.ReadFile("page/" + name) // it is embedded
			all += string(content)
		}
		return all
	}
	p.style = read("page.css", "controls.css", "pickers.css", "phone.css", "alone.css")
	// Joined into one module, they have nothing left to import.
	p.script = regexp.MustCompile(`(?m)^import .*\n`).ReplaceAllString(read("bytes.js", "link.js", "greeting.js"), "")
	p.html = strings.NewReplacer("{{policy}}", p.policy(" 'wasm-unsafe-eval'"), "{{style}}", p.style, "{{script}}", p.script).Replace(read("index.html"))
	return p
})

// policy returns the page's content security policy, with any further sources of scripts.
func (p indexPage) policy(scripts string) string {
	digest := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return fmt.Sprintf("default-src 'none'; script-src 'self' %s%s; style-src %s; img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'",
		digest(p.script), scripts, digest(p.style))
}
