package main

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

// The FreeType License asks for this credit.
const preamble = `liferender includes the software and fonts below, under their own licences.

It is based in part on the work of the FreeType Team (www.freetype.org), used
under the FreeType License.
`

// elsewhere names the terms that are not in a licence file at a module's top.
var elsewhere = map[string][]string{
	"github.com/golang/freetype": {"licenses/ftl.txt"},
	"golang.org/x/image":         {"font/gofont/ttfs/README"}, // the Go fonts
}

// notices returns the licences of everything that is linked into the binary.
func (b *builder) notices(ctx context.Context, p platform) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Version}}\t{{.Dir}}\n{{end}}{{end}}"
	linked, err := b.goTool(ctx, p, "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	toolchain, err := b.goTool(ctx, p, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq(linked, "\n")))
	modules = slices.Insert(modules, 0, "Go\t"+strings.ReplaceAll(toolchain, "\n", "\t"))

	text := []byte(preamble)
	for _, module := range modules {
		fields := strings.SplitN(module, "\t", 3)
		path, version, folder := fields[0], fields[1], fields[2]
		files, err := licences(os.DirFS(folder), elsewhere[path])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, f := range files {
			text = fmt.Appendf(text, "\n%s\n%s %s: %s\n\n%s", strings.Repeat("=", 79), path, version, f.name, f.data)
		}
	}
	return text, nil
}

// licences returns the licence files at the top of a module, and then others.
func licences(module fs.FS, others []string) ([]file, error) {
	entries, err := fs.ReadDir(module, ".")
	if err != nil {
		return nil, err
	}
	usual := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && usual.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return nil, errors.New("it has no licence file")
	}
	return readTrees(module, append(names, others...)...)
}
