package svg

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A rule gives declarations to the elements that match its steps.
type rule struct {
	steps        []string // compound selectors, and > between some
	weight       int
	declarations string
}

// cascade lays the style sheets and the style attributes over the attributes.
func (j *job) cascade(all []*element) {
	var sheet strings.Builder
	for _, e := range all {
		if e.name == "style" {
			sheet.Write(e.text)
		}
	}
	rules := j.rules(withoutComments(sheet.String()))
	slices.SortStableFunc(rules, func(a, b rule) int { return a.weight - b.weight })
	for _, e := range all {
		var blocks []string
		for _, r := range rules {
			if !j.spend(20) {
				return
			}
			if j.matches(e, r.steps) && j.spend(10*len(r.declarations)) {
				blocks = append(blocks, r.declarations)
			}
		}
		blocks = append(blocks, withoutComments(e.get("style")))
		for _, important := range []bool{false, true} {
			for _, block := range blocks {
				e.declare(block, important)
			}
		}
	}
}

func (e *element) declare(block string, important bool) {
	for declaration := range strings.SplitSeq(block, ";") {
		name, value, _ := strings.Cut(declaration, ":")
		value, _, marked := strings.Cut(value, "!")
		if value = strings.TrimSpace(value); value != "" && marked == important {
			e.properties[strings.ToLower(strings.TrimSpace(name))] = value
		}
	}
}

func withoutComments(css string) string {
	var b strings.Builder
	for css != "" {
		code, comment, _ := strings.Cut(css, "/*")
		b.WriteString(code)
		_, css, _ = strings.Cut(comment, "*/")
	}
	return b.String()
}

// rules reads a style sheet, for a still picture on a light page.
func (j *job) rules(css string) (rules []rule) {
	var (
		plain = regexp.MustCompile(`^(>|(\*|[\w-]*)([.#][^\s.#:\[\]\\+~]+|:root)*)$`)
		never = regexp.MustCompile(`:(hover|focus|active|visited|target|host)|^@(font-face|(-\w+-)?keyframes|media.*(dark|print|reduced-motion))`)
		// These end in a semicolon rather than a block. A picture loads no others.
		statement = regexp.MustCompile(`(?s)^@(import|charset|namespace)(\([^)]*\)|"[^"]*"|'[^']*'|[^;])*;\s*`)
	)
	for css = strings.TrimSpace(css); css != "" && j.spend(1000); css = strings.TrimSpace(css) {
		if n := len(statement.FindString(css[:min(len(css), 2000)])); n > 0 {
			css = css[n:]
			continue
		}
		var head, body string
		head, body, css = cutBlock(css)
		selectors := strings.Split(head, ",")
		if strings.HasPrefix(head, "@") {
			selectors = []string{head}
		}
		for _, selector := range selectors {
			if !j.spend(1000) || never.MatchString(selector) || strings.TrimSpace(body) == "" {
				continue
			}
			r := rule{steps: strings.Fields(strings.ReplaceAll(selector, ">", " > ")), declarations: body}
			for _, step := range r.steps {
				if !plain.MatchString(step) || strings.Contains(body, "{") {
					j.refuse("the style rule %.40q", strings.TrimSpace(selector))
				}
				r.weight += strings.Count(step, "#")<<20 + (strings.Count(step, ".")+strings.Count(step, ":"))<<10
				if !strings.ContainsAny(step[:1], "*.#:>") {
					r.weight++
				}
			}
			rules = append(rules, r)
		}
	}
	return rules
}

// cutBlock splits css around its first braces, which may hold others.
func cutBlock(css string) (head, body, rest string) {
	head, body, _ = strings.Cut(css, "{")
	depth := 1
	for i, c := range body {
		switch c {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return head, body[:i], body[i+1:]
			}
		}
	}
	return head, body, ""
}

// matches reports whether e matches the last of the steps, and its ancestors the rest.
func (j *job) matches(e *element, steps []string) bool {
	last := len(steps) - 1
	if e == nil || last < 0 || !j.spend(len(steps[last])*(1+len(e.get("class"))/8)) || !e.is(steps[last]) {
		return false
	}
	switch {
	case last == 0:
		return true
	case steps[last-1] == ">":
		return j.matches(e.parent, steps[:last-1])
	}
	for above := e.parent; above != nil; above = above.parent {
		if j.matches(above, steps[:last]) {
			return true
		}
	}
	return false
}

// is reports whether e matches a selector such as path.a.b.
func (e *element) is(selector string) bool {
	for selector != "" {
		end := cmp.Or(strings.IndexAny(selector[1:], ".#:")+1, len(selector))
		part := selector[:end]
		selector = selector[end:]
		ok := part == "*" || part == e.name || part == ":root" && e.parent == nil || part[0] == '#' && part[1:] == e.get("id")
		if part[0] == '.' {
			for class := range strings.FieldsSeq(e.get("class")) {
				ok = ok || class == part[1:]
			}
		}
		if !ok {
			return false
		}
	}
	return true
}
