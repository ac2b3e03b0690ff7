package svg

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	mostText     = 16 << 20 // bytes
	mostElements = 200_000
)

// An element is a tag of the file. Its properties are its attributes, with what
// the style sheets and its own style say laid over them.
type element struct {
	name         string
	properties   map[string]string
	parent       *element
	children     []*element
	text         []byte
	hasText      bool // that is not blank, at any depth
	hasVariables bool
}

func (e *element) get(name string) string { return e.properties[name] }

// set reports whether e has a property that does something.
func (e *element) set(name string) bool {
	switch e.get(name) {
	case "", "none", "normal", "initial", "inherit", "unset":
		return false
	}
	return true
}

// plainText returns up to limit bytes of a file, unzipped, and in UTF-8 if it has a byte order mark.
func plainText(file []byte, limit int64) ([]byte, error) {
	var r io.Reader = bytes.NewReader(file)
	if unzipped, err := gzip.NewReader(bytes.NewReader(file)); err == nil {
		r = unzipped
	}
	return io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), limit))
}

var errEncoding = errors.New("the encoding is unknown")

// newDecoder follows the encoding that text declares.
func newDecoder(text []byte) *xml.Decoder {
	d := xml.NewDecoder(bytes.NewReader(text))
	d.CharsetReader = func(name string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(name), "utf-16") {
			return r, nil // no longer, or the name could not have been read
		}
		return inUTF8(name, r)
	}
	return d
}

// Sniff reports whether the first element in the head of a file is an svg.
func Sniff(head []byte) bool {
	text, _ := plainText(head, max(int64(len(head)), 64<<10)) // a head is cut short
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return false
	}
	// A tag's name is ASCII. What is wrong with the rest is for Decode to say.
	text = bytes.ToValidUTF8(text, []byte("?"))
	d := xml.NewDecoder(bytes.NewReader(text))
	d.Strict, d.CharsetReader = false, func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		at := d.InputOffset()
		token, err := d.RawToken()
		if err != nil {
			return bytes.HasPrefix(text[min(at, int64(len(text))):], []byte("<svg"))
		}
		if start, ok := token.(xml.StartElement); ok {
			return start.Name.Local == "svg"
		}
	}
}

// read returns the root of a file, with its styles applied.
func (j *job) read(file []byte) *element {
	text, err := plainText(file, mostText+1)
	if len(text) > mostText {
		j.fail(errIntricate)
		return nil
	}
	var all []*element
	if err == nil {
		all, err = j.elements(text)
	}
	if err == nil && (len(all) == 0 || all[0].name != "svg") {
		err = errors.New("it has no svg element")
	}
	if err != nil {
		j.fail(fmt.Errorf("cannot read the SVG picture (%w); save it again, or as PNG", err))
		return nil
	}
	j.cascade(all)
	return all[0]
}

// elements returns those of SVG's own, in the order of the file.
func (j *job) elements(text []byte) (all []*element, err error) {
	d := newDecoder(text)
	var open *element
	for depth := 0; j.err == nil; {
		token, err := d.Token()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.Directive:
			d.Entity = j.entities(string(token), text)
		case xml.CharData:
			if open != nil {
				open.text = append(open.text, token...)
				open.hasText = open.hasText || len(bytes.TrimSpace(token)) > 0
			}
		case xml.EndElement:
			if open.parent == nil {
				return all, nil
			}
			open.parent.hasText = open.parent.hasText || open.hasText
			open, depth = open.parent, depth-1
		case xml.StartElement:
			open = newElement(token, open)
			if id := open.get("id"); id != "" && j.ids[id] == nil {
				j.ids[id] = open
			}
			if all, depth = append(all, open), depth+1; depth > mostDepth || len(all) > mostElements {
				j.fail(errIntricate)
			}
		}
	}
	return nil, j.err
}

// newElement adds a tag to its parent. That of an editor's own gets no name.
func newElement(tag xml.StartElement, parent *element) *element {
	e := &element{properties: map[string]string{}, parent: parent}
	if parent == nil || tag.Name.Space == "" || strings.HasSuffix(tag.Name.Space, "/2000/svg") {
		e.name = tag.Name.Local
	}
	for _, a := range tag.Attr {
		if a.Name.Space == "" || a.Name.Local == "href" && e.get("href") == "" {
			e.properties[a.Name.Local] = strings.TrimSpace(a.Value)
		}
	}
	if parent != nil {
		parent.children = append(parent.children, e)
	}
	return e
}

// entities returns the abbreviations that a DOCTYPE declares, as Illustrator's do.
func (j *job) entities(doctype string, text []byte) map[string]string {
	j.spend(len(text) + 10_000)
	all, uses := map[string]string{}, bytes.Count(text, []byte("&"))
	for _, m := range regexp.MustCompile(`<!ENTITY\s+(\S+)\s+(?:"([^"]*)"|'([^']*)')`).FindAllStringSubmatch(doctype, -1) {
		if all[m[1]] = m[2] + m[3]; len(all[m[1]])*uses > mostText {
			j.fail(errIntricate)
		} else if strings.ContainsAny(all[m[1]], "<&") {
			j.refuse("markup in an entity")
		}
	}
	return all
}

// target returns the element that a link or a url(...) leads to, or nil.
func (j *job) target(link string) *element {
	j.spend(len(link))
	if rest, ok := strings.CutPrefix(link, "url("); ok {
		link, _, _ = strings.Cut(rest, ")")
	}
	id, local := strings.CutPrefix(strings.Trim(link, ` "'`), "#")
	if !local && id != "" {
		j.refuse("a link to %.40q", link)
	}
	return j.ids[id]
}
