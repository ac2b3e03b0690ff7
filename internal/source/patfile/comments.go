package patfile

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxCommentSize is how many bytes of comments are kept, counting some for
// each line itself.
const maxCommentSize = 4 << 20

// keep returns a copy of text that is safe to print, while there is room.
func (r *reader) keep(text string) (string, bool) {
	if r.commentSize += len(text) + 16; r.commentSize > maxCommentSize {
		return "", false
	}
	return strings.Clone(printable(text)), true
}

func (r *reader) addComment(text string) {
	if text, ok := r.keep(text); ok {
		r.pattern.Comments = append(r.pattern.Comments, text)
	}
}

// extend adds to a name or author, which may take several lines. One that
// will not end becomes comments.
func (r *reader) extend(field *string, text string) {
	const longest = 1000
	if len(*field) > longest {
		r.addComment(text)
	} else if text, ok := r.keep(text); ok {
		*field = strings.TrimSpace(*field + " " + strings.TrimSpace(text))
	}
}

// addLabelled takes a comment that may be "Name: ..." or "Author: ...".
func (r *reader) addLabelled(text string) {
	if name, ok := cutPrefixFold(strings.TrimSpace(text), "Name:"); ok {
		r.extend(&r.pattern.Name, name)
	} else if author, ok := cutPrefixFold(strings.TrimSpace(text), "Author:"); ok {
		r.extend(&r.pattern.Author, author)
	} else {
		r.addComment(text)
	}
}

// addTagged takes a # line that does not bear on the cells.
func (r *reader) addTagged(line string) {
	switch tagOf(line) {
	case "#N":
		r.extend(&r.pattern.Name, line[2:])
	case "#O":
		r.extend(&r.pattern.Author, line[2:])
	default:
		r.addComment(commentText(line))
	}
}

// tagOf returns the "#P" of "#P 1 2" or "#P-1 2", and "" for a longer word.
func tagOf(line string) string {
	if len(line) < 2 || line[0] != '#' || len(line) > 2 && unicode.IsLetter(rune(line[2])) {
		return ""
	}
	return line[:2]
}

// valueOf returns what follows the tag of a line.
func valueOf(line source) source { return source{strings.TrimSpace(line.text[2:]), line.line} }

// commentText returns a # line without its mark.
func commentText(line string) string {
	if tag := tagOf(line); tag == "#C" || tag == "#c" || tag == "#D" {
		return strings.TrimPrefix(line[2:], " ")
	}
	return strings.TrimPrefix(line[1:], " ")
}

// printable makes text one line of UTF-8 with no control characters.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || unicode.IsSpace(c) {
			return ' '
		}
		return c
	}, text)
}

// scriptWords yields those of LifeViewer's scripts, but not their quoted texts.
func scriptWords(comments []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var inScript, inQuotes bool
		for _, comment := range comments {
			for word := range strings.FieldsSeq(comment) {
				switch {
				case inScript && strings.Count(word, `"`)%2 == 1:
					inQuotes = !inQuotes
				case inQuotes:
				case word == "[[" || word == "]]":
					inScript = word == "[["
				case inScript && !yield(word):
					return
				}
			}
		}
	}
}

// cellCommand returns the first LifeViewer command that would change cells.
func cellCommand(comments []string) string {
	for word := range scriptWords(comments) {
		if word == "PASTE" || word == "RANDOMIZE" || word == "KILLGLIDERS" {
			return word
		}
	}
	return ""
}

// hasScript reports whether there is any command. Those are in capitals, unlike a wiki's links.
func hasScript(comments []string) bool {
	for word := range scriptWords(comments) {
		if madeOf(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
			return true
		}
	}
	return false
}

// wrapped breaks text into lines of at most width bytes, at spaces. A longer
// word, such as an address, stays whole unless it could overflow Golly's line
// buffer and be taken for cells.
func wrapped(text string, width int) []string {
	const longestWord = 1000
	var lines []string
	for text = strings.TrimRight(printable(text), " "); len(text) > width; {
		end := strings.LastIndexByte(text[:width+1], ' ')
		if end <= 0 {
			word, _ := cutWord(text[width:min(len(text), longestWord)])
			for end = width + len(word); end < len(text) && !utf8.RuneStart(text[end]); {
				end++
			}
		}
		if end == len(text) {
			break
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return append(lines, text)
}
