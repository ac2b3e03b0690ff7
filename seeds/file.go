package seeds

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
	"github.com/liferender/liferender/internal/source/library"
	"github.com/liferender/liferender/internal/source/patfile"
	"github.com/liferender/liferender/internal/source/picture"
)

// ReadOptions adjust Read. The zero value reads a file as it is.
type ReadOptions struct {
	// Rule replaces the file's rule, even one that would be refused.
	Rule string
	// RuleFiles says where that rule, or the one that the file names, may be.
	RuleFiles *RuleFiles
	// MaxMemory is the most bytes that the cells may need; 0 is 2 GiB. A small
	// file can describe trillions, so they are counted before they are stored.
	// A macrocell file stays a tree, and needs only the memory for that.
	MaxMemory int64
	// Image applies if the file is a picture.
	Image ImageOptions
}

// Read reads a pattern file or a picture, whose kind it tells from the content:
// RLE, Life 1.05 and 1.06, plaintext, macrocell, MCell, dblife or an apgcode, gzipped or
// pasted from a page; or PNG, JPEG, GIF, WebP, BMP, TIFF or SVG.
func Read(r io.Reader, o ReadOptions) (*Seed, error) {
	if r == nil {
		return nil, fault.Input.Errorf("", "the reader is nil")
	}
	source := &watchedReader{Reader: r}
	s, err := read(source, o)
	if err != nil && source.failure != nil {
		return nil, source.failure
	}
	return s, fault.Input.Default(err)
}

// A watchedReader tells a reader that fails from content that is wrong.
type watchedReader struct {
	io.Reader
	failure error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.failure = err
	}
	return n, err
}

func read(r io.Reader, o ReadOptions) (*Seed, error) {
	buffered := bufio.NewReaderSize(r, picture.HeadSize)
	head, err := buffered.Peek(picture.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if picture.Sniff(head) {
		return readImage(buffered, o)
	}
	p, err := patfile.Read(buffered, patfile.Options{MaxMemory: o.MaxMemory, Rule: o.Rule, Rules: o.RuleFiles.finder()})
	if err != nil {
		return nil, err
	}
	return wrap(p), nil
}

func readImage(r io.Reader, o ReadOptions) (*Seed, error) {
	m, err := picture.Decode(r)
	if err != nil {
		return nil, err
	}
	s, err := Image(m, o.Image)
	if err != nil {
		return nil, err
	}
	return s.In(World{Rule: o.Rule, RuleFiles: o.RuleFiles})
}

// Names returns the names of the built-in patterns.
func Names() []string {
	var names []string
	for _, entry := range library.All() {
		names = append(names, entry.Name)
	}
	return names
}

// Named returns a built-in pattern, such as "gosper-gun", or the pattern that
// an apgcode spells, such as "xq4_153".
func Named(name string) (*Seed, error) {
	if p, ok := library.Open(name); ok {
		return wrap(p), nil
	}
	if patfile.IsApgcode(name) {
		return Read(strings.NewReader(name), ReadOptions{})
	}
	return nil, fault.Input.Errorf("", "no pattern is called %q; %s", name, suggest.Hint(name, Names(), "see liferender list patterns"))
}

// Hex returns the bitmap written as DIGITS:WIDTH. The bits of the hexadecimal
// number fill rows of WIDTH cells; zeros are added in front to fill the first.
func Hex(bitmap string) (*Seed, error) {
	p, err := patfile.ParseHex(bitmap)
	if err != nil {
		return nil, fault.Input.Default(err)
	}
	p.Drawn, p.Reading = true, glance
	return wrap(p), nil
}

// WriteRLE writes s as RLE, which reopens the same here and in Golly. For other
// formats and later generations, encode a clip from package frames.
func (s *Seed) WriteRLE(w io.Writer) error {
	if w == nil {
		return errors.New("the writer is nil")
	}
	return patfile.Write(w, s.pattern(), patfile.RLE)
}
