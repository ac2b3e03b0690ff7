package patfile

import (
	"image"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/rule"
)

// An rleHead is what an RLE file says about its cells, outside their body.
type rleHead struct {
	size    image.Point
	rule    source
	pos     *image.Point // from the opening #CXRLE lines, as Golly heeds it
	hint    *image.Point // from other lines, which Golly ignores
	opening bool         // only #CXRLE lines have been seen
}

func (r *reader) readRLE(s source) error {
	above, header, rest := cutHeader(s)
	body, after, ended := cutBody(rest)
	head := rleHead{opening: true}
	for _, part := range []source{above, body} {
		for _, line := range part.lines() {
			if err := r.readRLENote(&head, line); err != nil {
				return err
			}
		}
	}
	if err := head.parse(header); err != nil {
		return err
	}
	if err := r.setRule(head.rule); err != nil {
		return err
	}
	if !ended && !hasData(body) {
		return header.errorf("no pattern data after the header; check that the file was copied whole")
	}
	origin := head.origin(r.pattern.Board)
	if err := r.draw(func(c *canvas) error { return r.rleDecoder(c, body, origin).decode(ended) }); err != nil {
		return err
	}
	if bounds := r.pattern.Cells.Bounds(); !bounds.Empty() {
		r.pattern.Box = image.Rectangle{Min: origin, Max: bounds.Max}
	}
	if !ended {
		r.warn("the RLE has no closing !, so it may be cut short")
	}
	r.readAfterword(after)
	return nil
}

// isHeader reports whether a line opens as "x = 3, y" does. Prose and programs
// may have an "x =" too, but not the rest.
func isHeader(line string) bool {
	for _, token := range []string{"x", "="} {
		var ok bool
		if line, ok = cutPrefixFold(strings.TrimLeft(line, blanks), token); !ok {
			return false
		}
	}
	_, rest, _ := strings.Cut(strings.ToLower(line[:min(len(line), 64)]), "y")
	return strings.HasPrefix(strings.TrimLeft(rest, blanks), "=")
}

// headerOffset returns where the first header line starts, or -1.
func headerOffset(s source) int {
	if strings.Contains(s.text, "=") {
		for offset, line := range s.lines() {
			if isHeader(line.text) {
				return offset
			}
		}
	}
	return -1
}

// cutHeader splits s around its header. Without one, all is body.
func cutHeader(s source) (above, header, rest source) {
	start := headerOffset(s)
	if start < 0 {
		return source{}, source{}, s
	}
	rest = s.from(start)
	line, _, _ := strings.Cut(rest.text, "\n")
	// A web page or a chat may have run the header and the body together.
	if mark := strings.IndexAny(line, "$!"); mark >= 0 {
		equals := strings.LastIndexByte(line[:mark], '=')
		_, body := cutWord(strings.TrimLeft(line[equals+1:], blanks))
		line = line[:len(line)-len(body)]
	}
	return s.upTo(start), rest.upTo(len(line)), rest.from(len(line))
}

// cutBody splits s at the ! that ends the cells.
func cutBody(s source) (body, after source, ended bool) {
	for offset, line := range s.lines() {
		if end := strings.IndexByte(line.text, '!'); end >= 0 && line.text[0] != '#' {
			return s.upTo(offset + end), s.from(offset + end + 1), true
		}
	}
	return s, source{}, false
}

// hasData reports whether any line of an RLE body is not a comment.
func hasData(body source) bool {
	for _, line := range body.lines() {
		if !strings.HasPrefix(line.text, "#") {
			return true
		}
	}
	return false
}

// bodyMadeOf reports whether, apart from # lines, body has only characters of set.
func bodyMadeOf(body source, set string) bool {
	for _, line := range body.lines() {
		if !strings.HasPrefix(line.text, "#") && !madeOf(line.text, set) {
			return false
		}
	}
	return true
}

// parse reads "x = 3, y = 3, rule = B3/S23". Other keys are ignored.
func (h *rleHead) parse(header source) error {
	for rest := header.text; ; {
		key, value, found := strings.Cut(rest, "=")
		key, value = strings.ToLower(strings.Trim(key, ",;"+blanks)), strings.TrimSpace(value)
		switch {
		case !found && key != "":
			return header.errorf("unexpected %.30q in the header; write it as x = 3, y = 3, rule = B3/S23", key)
		case !found:
			return nil
		}
		value, rest = cutValue(value)
		switch key {
		case "x", "y":
			n, err := strconv.Atoi(value)
			if err != nil && (value == "" || !madeOf(value, digits)) {
				return header.errorf("%s = %.30q in the header is not a number", key, value)
			}
			if key == "x" {
				h.size.X = n
			} else {
				h.size.Y = n
			}
		case "rule", "rules", "r":
			if value != "" {
				h.rule = source{value, header.line}
			}
		}
	}
}

// cutValue ends a header's value before the next key. A rule may itself hold
// commas and spaces, and a MAP rule may end in "==".
func cutValue(text string) (value, rest string) {
	end := len(text)
	masked := strings.ReplaceAll(text[:min(end, 2048)], "==", "..")
	if equals := strings.IndexByte(masked, '='); equals >= 0 {
		key := strings.TrimRight(masked[:equals], blanks)
		if gap := strings.LastIndexAny(key, ",;"+blanks); gap >= 0 {
			end = gap
		}
	}
	return strings.TrimRight(text[:end], ",;"+blanks), text[end:]
}

// readRLENote takes a line if it starts with #. A rule in the header, which is
// read later, wins over one here.
func (r *reader) readRLENote(h *rleHead, line source) error {
	if !strings.HasPrefix(line.text, "#") {
		return nil
	}
	if fields, ok := strings.CutPrefix(line.text, "#CXRLE"); ok {
		return r.readExtension(h, source{fields, line.line})
	}
	h.opening = false
	tag := tagOf(line.text)
	if tag == "#P" || tag == "#R" {
		if p, err := parsePoint(valueOf(line).text); err == nil {
			h.hint = &p
			return nil
		}
	}
	if tag == "#r" || tag == "#R" {
		h.rule = valueOf(line)
	} else {
		r.addTagged(line.text)
	}
	return nil
}

// readExtension reads the "Pos=-12,-7 Gen=5" of a #CXRLE line.
func (r *reader) readExtension(h *rleHead, line source) error {
	compact := strings.NewReplacer(" = ", "=", "= ", "=", ", ", ",").Replace(line.text)
	for field := range strings.FieldsSeq(compact) {
		if value, ok := cutPrefixFold(field, "Gen="); ok {
			if err := r.setGeneration(source{value, line.line}); err != nil {
				return err
			}
		} else if value, ok := cutPrefixFold(field, "Pos="); ok {
			p, err := parsePoint(value)
			if err != nil {
				return line.blame(err)
			}
			if h.hint = &p; h.opening {
				h.pos = &p
			}
		}
	}
	return nil
}

// origin returns where the body starts. On a board the position decides how
// the pattern evolves, so only what Golly heeds counts there.
func (h *rleHead) origin(b rule.Board) image.Point {
	switch {
	case h.pos != nil:
		return h.pos.Add(gollyOrigin(b))
	case h.hint != nil && b == rule.Board{}:
		return *h.hint
	}
	return corner(b, h.size)
}

// readAfterword keeps the text after the ! as comments.
func (r *reader) readAfterword(after source) {
	for _, line := range after.lines() {
		switch {
		case isHeader(line.text):
			r.warn("line %d starts a second pattern; only the first is read", line.line)
			return
		case strings.HasPrefix(line.text, "#"):
			r.addComment(commentText(line.text))
		default:
			r.addComment(line.text)
		}
	}
}
