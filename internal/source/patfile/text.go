package patfile

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// clean returns valid UTF-8 whose lines end in LF, without the invisible and
// look-alike characters that editors and web pages add. A byte that is not UTF-8
// becomes U+FFFD, which only a comment may have.
func clean(raw []byte) string {
	raw = bytes.TrimRight(raw, "\x1a") // DOS marks the end of a file so
	var text strings.Builder
	text.Grow(len(raw))
	for {
		plain := 0
		for plain < len(raw) && raw[plain] < utf8.RuneSelf && raw[plain] != '\r' {
			plain++
		}
		text.Write(raw[:plain])
		if raw = raw[plain:]; len(raw) == 0 {
			return text.String()
		}
		c, size := decode(raw)
		if c >= 0 {
			text.WriteRune(c)
		}
		raw = raw[size:]
	}
}

// decode returns what the first size bytes stand for, or -1 for nothing.
func decode(raw []byte) (c rune, size int) {
	if bytes.HasPrefix(raw, []byte("\r\r\n")) { // CRLF, converted a second time
		return '\n', 3
	}
	if bytes.HasPrefix(raw, []byte("\r\n")) {
		return '\n', 2
	}
	c, size = utf8.DecodeRune(raw)
	switch c {
	case '\r', '\u2028', '\u2029':
		c = '\n'
	case '\ufeff', '\u200b', '\u2060', '\u00ad':
		c = -1
	case '\u2212':
		c = '-'
	default:
		if unicode.IsSpace(c) {
			c = ' '
		}
	}
	return c, size
}

// A source is a stretch of a file that knows where in the file it starts.
type source struct {
	text string
	line int // counted from 1; 0 for text that is not from a file
}

// from returns the part of s that starts at the given offset.
func (s source) from(offset int) source {
	return source{s.text[offset:], s.line + strings.Count(s.text[:offset], "\n")}
}

// upTo returns the part of s before the given offset.
func (s source) upTo(offset int) source { return source{s.text[:offset], s.line} }

// lines yields the offset of each line that is not blank, and that line without
// the blanks around it.
func (s source) lines() iter.Seq2[int, source] {
	return func(yield func(int, source) bool) {
		for offset, line := 0, s.line; offset < len(s.text); {
			switch s.text[offset] {
			case '\n':
				offset, line = offset+1, line+1
			case ' ', '\t', '\f', '\v':
				offset++
			default:
				text, _, _ := strings.Cut(s.text[offset:], "\n")
				if !yield(offset, source{strings.TrimSpace(text), line}) {
					return
				}
				offset += len(text)
			}
		}
	}
}

// blame puts the line at which s starts in front of err.
func (s source) blame(err error) error {
	if err == nil || s.line == 0 {
		return err
	}
	return fmt.Errorf("line %d: %w", s.line, err)
}

func (s source) errorf(format string, args ...any) error { return s.blame(fmt.Errorf(format, args...)) }

// unexpected reports the first character of s, and what belongs in its place.
func (s source) unexpected(want string) error {
	c, _ := utf8.DecodeRuneInString(s.text)
	if c == utf8.RuneError {
		return s.errorf("a byte that is not Unicode; save the file as UTF-8")
	}
	return s.errorf("unexpected %q; %s", c, want)
}

// cutPrefixFold is [strings.CutPrefix] without regard to case.
func cutPrefixFold(text, prefix string) (string, bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return text, false
	}
	return text[len(prefix):], true
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasPrefixFold(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.EqualFold(text[:min(len(prefix), len(text))], prefix) })
}

// cutWord splits text after its first word, and drops the blanks that follow.
func cutWord(text string) (word, rest string) {
	end := strings.IndexAny(text, blanks)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeft(text[end:], blanks)
}

const (
	blanks = " \t"
	digits = "0123456789"
)

// madeOf reports whether every character of text is in set.
func madeOf(text, set string) bool { return strings.TrimLeft(text, set) == "" }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
