package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
)

// NoticesFile is the name of the file that holds the licences.
const NoticesFile = "THIRD-PARTY-LICENSES.txt"

// The FreeType License asks for this credit.
const preamble = `liferender includes the software and fonts below, under their own licences.

It is based in part on the work of the FreeType Team (www.freetype.org), used
under the FreeType License.
`

// elsewhere names the terms that are not in a licence file at a module's top.
var elsewhere = map[string][]string{
	"github.com/golang/freetype": {"licenses/ftl.txt"},
	"eliasnaur.com/font":         {"roboto/ttfs/LICENSE"},
	"golang.org/x/image":         {"font/gofont/ttfs/README"}, // the Go fonts
}

// Notices returns the licences of everything in a main package.
func (g Go) Notices(ctx context.Context, mainPackage string) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Version}}\t{{.Dir}}\n{{end}}{{end}}"
	linked, err := g.Run(ctx, "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	toolchain, err := g.Run(ctx, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq(linked, "\n")))
	modules = slices.Insert(modules, 0, "Go\t"+strings.ReplaceAll(toolchain, "\n", "\t"))

	text := []byte(preamble)
	for _, module := range modules {
		fields := strings.SplitN(module, "\t", 3)
		path, version, folder := fields[0], fields[1], os.DirFS(fields[2])
		names, err := licences(folder)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, name := range append(names, elsewhere[path]...) {
			terms, err := fs.ReadFile(folder, name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			text = fmt.Appendf(text, "\n%s\n%s %s: %s\n\n%s", strings.Repeat("=", 79), path, version, name, terms)
		}
	}
	return text, nil
}

// licences names the licence files at the top of a module.
func licences(module fs.FS) (names []string, err error) {
	entries, err := fs.ReadDir(module, ".")
	if err != nil {
		return nil, err
	}
	usual := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)
	for _, entry := range entries {
		if !entry.IsDir() && usual.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return nil, errors.New("it has no licence file")
	}
	return names, nil
}
