package settings

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// parseTOML also reads what was copied from a web page, with the fence around
// it and no-break spaces in it. A valid file is never touched.
func parseTOML(text []byte) (map[string]any, error) {
	clean := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
	pasted := regexp.MustCompile("(?m)^[ \t]*```.*$").ReplaceAllString(strings.ReplaceAll(clean, "\u00a0", " "), "")
	var err error
	for _, attempt := range []string{clean, pasted} {
		if err := checkKeyCount([]byte(attempt)); err != nil {
			return nil, err
		}
		var table map[string]any
		if err = toml.Unmarshal([]byte(attempt), &table); err == nil {
			return table, nil
		}
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		number, _ := syntax.Position()
		lines := strings.SplitN(pasted, "\n", number+1)
		return nil, fmt.Errorf("line %d: %s", number, explain(lines[min(number, len(lines))-1], strings.TrimPrefix(err.Error(), "toml: ")))
	}
	return nil, err
}

// backslashHint is for a path that was written as on Windows.
const backslashHint = `between double quotes a backslash starts an escape, such as \n; write a path with /`

// explain returns why a line is not TOML: the likely cause, or else the parser's complaint.
func explain(line, complaint string) string {
	key, value, _ := strings.Cut(line, "=")
	value = strings.TrimLeft(value, " \t[")
	// Within straight quotes, curly ones are only text.
	if quoted := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|#.*`); strings.ContainsAny(quoted.ReplaceAllString(line, ""), "“”„‘’‚«»") {
		return `it has curly quotes, as a word processor makes; use straight ones, as in text = "Hello"`
	}
	if s, ok := Find(strings.TrimSpace(key)); ok && (s.Kind == Input || s.Kind == Output) && strings.HasPrefix(value, `"`) && strings.Contains(value, `\`) {
		return backslashHint
	}
	return complaint + `; a recipe has lines such as text = "Hello"`
}

// checkKeyCount refuses far more keys than there are settings, since decoding
// compares each with every other. It leaves errors of syntax to that.
func checkKeyCount(text []byte) error {
	const most = 1000
	count, stranger := 0, ""
	var visit func(n *unstable.Node)
	visit = func(n *unstable.Node) {
		if n.Kind == unstable.Key {
			if count++; stranger == "" && count <= most && string(n.Data) != "version" {
				if _, known := Find(string(n.Data)); !known {
					stranger = fmt.Sprintf(", such as the unknown %.40q", n.Data)
				}
			}
		}
		for children := n.Children(); count <= most && children.Next(); {
			visit(children.Node())
		}
	}
	var p unstable.Parser
	for p.Reset(text); p.NextExpression(); {
		if visit(p.Expression()); count > most {
			return fmt.Errorf("it has over %d keys%s; those of a recipe are the long flags, each once", most, stranger)
		}
	}
	return nil
}
