// Package patfile reads and writes pattern files.
//
// Reading goes through four stages: load takes the bytes and undoes gzip, clean
// makes them plain UTF-8 lines, find picks out the pattern and its format from
// whatever was pasted around it, and the format's reader draws on a canvas,
// which counts tiles before it takes memory for them.
package patfile

import (
	"cmp"
	"io"

	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/source/rulefile"
)

// A Format is a kind of pattern file.
type Format uint8

// The formats. [Write] takes those up to Macrocell.
const (
	RLE Format = iota
	Plaintext
	Life105
	Life106
	Hex
	Macrocell
	MCell
	Apgcode
	DBLife
	HashPicture
)

var formats = [...]struct {
	name string
	read func(*reader, source) error
}{
	RLE:         {"RLE", (*reader).readRLE},
	Plaintext:   {"plaintext", (*reader).readPlaintext},
	Life105:     {"Life 1.05", (*reader).readLife},
	Life106:     {"Life 1.06", (*reader).readLife},
	Hex:         {"hex", (*reader).readHex},
	Macrocell:   {"macrocell", (*reader).readMacrocell},
	MCell:       {"MCell", (*reader).readMCell},
	Apgcode:     {"apgcode", (*reader).readApgcode},
	DBLife:      {"dblife", (*reader).readDBLife},
	HashPicture: {"plaintext", (*reader).readHashPicture},
}

// String returns the format's name, for people.
func (f Format) String() string { return formats[f].name }

// KeepsStates reports whether the format can tell more than live from dead.
func (f Format) KeepsStates() bool { return f == RLE || f == Macrocell }

// Options adjust [Read]. The zero value reads the file as it is.
type Options struct {
	// MaxMemory is the most, in bytes, that the cells may need in order to run.
	// It also bounds the text, to an eighth of that. 0 means 2 GiB.
	MaxMemory int64
	// Rule, if set, replaces the file's rule, even one that would be refused.
	// The file's board stays unless Rule has a suffix of its own.
	Rule string
	// Rules finds a rule that is not built in. What the file embeds is added to it.
	Rules rulefile.Finder
}

func (o Options) maxMemory() int64 { return cmp.Or(o.MaxMemory, 2<<30) }

// Read reads a pattern in any format, told by its content. An error gives the
// cause and, where there is one, the line; the caller adds the file's name.
func Read(r io.Reader, o Options) (*pattern.Pattern, error) {
	raw, err := load(r, max(o.maxMemory()/8, leastTextLimit))
	if err != nil {
		return nil, err
	}
	text := unquoted(clean(raw))
	text, o.Rules.Embedded, o.Rules.EmbeddedAt = cutRule(text)
	format, src, err := find(text)
	if err != nil {
		return nil, err
	}
	return read(format, src, o)
}

func read(format Format, src source, o Options) (*pattern.Pattern, error) {
	r := reader{options: o, pattern: &pattern.Pattern{Source: format.String()}}
	if err := formats[format].read(&r, src); err != nil {
		return nil, err
	}
	r.finish()
	return r.pattern, nil
}
