package patfile

import (
	"errors"
	"iter"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/source/rulefile"
)

// find returns the format of the pattern in text, and the part that holds it.
func find(text string) (Format, source, error) {
	whole := source{text, 1}
	if err := checkKind(whole); err != nil {
		return 0, source{}, err
	}
	for block := range codeBlocks(whole) {
		if format, ok := detect(block); ok {
			return format, block, nil
		}
	}
	if format, ok := detect(whole); ok {
		return format, whole, nil
	}
	for _, line := range whole.lines() {
		if !isComment(line.text) {
			return 0, source{}, line.errorf("not a pattern: %.30q is not RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode", line.text)
		}
	}
	return 0, source{}, errors.New("no pattern data, only comments")
}

// unquoted removes the > marks with which mail and forums quote a line.
func unquoted(text string) string {
	if !strings.Contains(text, ">") {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for line := range strings.Lines(text) {
		margin := len(line) - len(strings.TrimLeft(line, "> \t"))
		if last := strings.LastIndexByte(line[:margin], '>'); last >= 0 {
			line = strings.TrimPrefix(line[last+1:], " ")
		}
		plain.WriteString(line)
	}
	return plain.String()
}

// checkKind refuses the kinds of text that may hold a pattern but are not one.
func checkKind(s source) error {
	switch text := strings.TrimSpace(s.text); {
	case text == "":
		return errors.New("the file is empty")
	case hasPrefixFold(text, "<!doctype", "<html", "<head", "<body", "<?xml", "<!--", "<meta", "<div"):
		return errors.New("a web page, not a pattern; download the raw file, or copy the pattern's text into one")
	case strings.HasPrefix(text, "version https://git-lfs"):
		return errors.New(`a Git LFS pointer, not a pattern; fetch the file with "git lfs pull"`)
	}
	for _, line := range s.upTo(min(len(s.text), 16*sniffLength)).lines() {
		switch {
		case isHeader(line.text):
			return nil
		case hasPrefix(line.text, rulefile.Opening, "n_states:", "num_states="):
			return fault.Input.Errorf("", "a rule table, not a pattern; give it with --rule, and a pattern or a soup to run")
		case hasPrefix(line.text, "#!/", "import golly", "from golly ", "from glife"), !isComment(line.text) && strings.Contains(line.text, "= golly()"):
			return errors.New("a script, not a pattern; if it is Golly's, run it there and save the result as RLE")
		}
	}
	return nil
}

// codeBlocks yields the inside of each Markdown code block or forum [code] tag. It
// stops at an RLE header outside one, for whatever follows that is its own.
func codeBlocks(s source) iter.Seq[source] {
	return func(yield func(source) bool) {
		if !strings.Contains(s.text, "`") && !strings.Contains(s.text, "~~~") && !strings.Contains(s.text, "[code]") {
			return
		}
		for {
			inside, closing := openBlock(s)
			if closing == "" {
				return
			}
			end := strings.Index(inside.text, closing)
			if end < 0 {
				yield(inside)
				return
			}
			if !yield(inside.upTo(end)) {
				return
			}
			s = inside.from(end + len(closing))
		}
	}
}

// openBlock returns what follows the next block's opening, and what closes it.
func openBlock(s source) (inside source, closing string) {
	for offset, line := range s.lines() {
		switch {
		case isHeader(line.text):
			return source{}, ""
		case strings.HasPrefix(line.text, "[code]"):
			return s.from(offset + len("[code]")), "[/code]"
		case hasPrefix(line.text, "```", "~~~"):
			language := strings.TrimLeft(line.text, "`~")
			fence := line.text[:len(line.text)-len(language)]
			if strings.ContainsAny(language, "=$#!.*_") { // no language, but the pattern's first line
				language = ""
			}
			return s.from(offset + len(fence) + len(language)), fence
		case strings.HasPrefix(line.text, "`") && strings.HasSuffix(line.text, "`"):
			return s.from(offset + 1), "`"
		}
	}
	return source{}, ""
}

func isComment(line string) bool { return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "!") }

// detect tells the format of s by its content.
func detect(s source) (Format, bool) {
	text := strings.TrimSpace(s.text)
	switch {
	case strings.HasPrefix(text, "[M2]"):
		return Macrocell, true
	case hasPrefixFold(text, "#MCell"):
		return MCell, true
	case hasPrefixFold(text, "#Life 1.05"):
		return Life105, true
	case hasPrefixFold(text, "#Life 1.06"):
		return Life106, true
	case IsApgcode(text):
		return Apgcode, true
	case isHex(text):
		return Hex, true
	case headerOffset(s) >= 0:
		return RLE, true
	case isCoordinates(s):
		return Life106, true
	case isHashPicture(s):
		return HashPicture, true
	case strings.HasPrefix(text, "!") && isDBLife(s):
		return DBLife, true
	}
	return detectBare(s, strings.HasPrefix(text, "!"))
}

// detectBare tells the formats that have no mark of their own by their rows.
// After a plaintext comment any row will do, so that its fault gets reported.
func detectBare(s source, plaintextComment bool) (Format, bool) {
	block := false
	for _, line := range s.lines() {
		switch {
		case isComment(line.text):
			block = block || tagOf(line.text) == "#P"
			continue
		case block && madeOf(line.text, ".*"):
			return Life105, true
		case plaintextComment:
			return Plaintext, true
		case isBareRLE(s):
			return RLE, true
		}
		return Plaintext, madeOf(line.text, pictureCharacters) && strings.ContainsAny(s.text, ".*Oo")
	}
	return 0, false
}

// isBareRLE reports whether s is two-state RLE without a header.
func isBareRLE(s source) bool {
	body, _, ended := cutBody(s)
	if !bodyMadeOf(body, "bo$"+digits+blanks) {
		return false
	}
	var marked, tagged bool
	for _, line := range body.lines() {
		if !isComment(line.text) {
			marked = marked || ended || strings.ContainsAny(line.text, "$"+digits)
			tagged = tagged || strings.ContainsAny(line.text, "bo")
		}
	}
	return marked && tagged
}

// cutRule takes a rule file out of a pattern's text, and gives the line at which it began.
// It follows the cells, or as LifeViewer also has it, stands in # comments.
func cutRule(text string) (rest, embedded string, first int) {
	if !strings.Contains(text, rulefile.Opening) {
		return text, "", 0
	}
	for offset, line := range (source{text, 1}).lines() {
		margin, _, opens := strings.Cut(line.text, rulefile.Opening+" ")
		switch margin = strings.TrimSpace(margin); {
		case opens && margin == "":
			before := source{text: text[:offset]}
			block, closing := openBlock(before)
			if headerOffset(before) < 0 && headerOffset(block) < 0 && !strings.HasPrefix(text, "[M2]") {
				return text, "", 0
			}
			if closing == "" { // the rule may have a block of its own, after the cells
				closing = "\n```"
			}
			embedded, _, _ = strings.Cut(text[offset:], closing)
			return text[:offset], embedded, line.line
		case opens && (margin == "#" || margin == "#C"):
			embedded, rest = uncommented(text[offset:], margin)
			// Blank lines keep the numbers of those below.
			return text[:offset] + strings.Repeat("\n", strings.Count(embedded, "\n")) + rest, embedded, line.line
		}
	}
	return text, "", 0
}

// uncommented returns the first lines of text that start with a mark, without it, and the rest.
func uncommented(text, mark string) (comments, rest string) {
	var b strings.Builder
	for line := range strings.Lines(text) {
		content, ok := strings.CutPrefix(strings.TrimLeft(line, blanks), mark)
		if !ok {
			break
		}
		b.WriteString(strings.TrimPrefix(content, " "))
		text = text[len(line):]
	}
	return b.String(), text
}
