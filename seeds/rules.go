package seeds

import (
	"io"
	"os"

	"github.com/liferender/liferender/internal/source/rulefile"
)

// RuleFiles says where to find Golly's rule files: .rule, and the older .table and .tree.
//
// A rule's name is looked for in the pattern file, in Folders, among the rules that are
// built in, and where Golly is installed. Only with RuleFiles can a rule also be given as
// the path of a file, so leave them out for rules that strangers give.
type RuleFiles struct {
	Folders []string
	// Open opens a file; nil is os.Open. If there is none, its error is fs.ErrNotExist.
	Open func(path string) (io.ReadCloser, error)
}

func (f *RuleFiles) finder() rulefile.Finder {
	switch {
	case f == nil:
		return rulefile.Finder{}
	case f.Open == nil:
		return rulefile.Finder{Folders: f.Folders, Open: func(path string) (io.ReadCloser, error) { return os.Open(path) }}
	}
	return rulefile.Finder{Folders: f.Folders, Open: f.Open}
}
