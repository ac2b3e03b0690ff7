package svg

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A rule gives declarations to the elements that match its steps.
type rule struct {
	steps        []string // compound selectors, and > between some
	weight       int
	declarations string
}

// cascade lays the style sheets and the style attributes over the attributes.
func (j *job) cascade(all []*element) {
	var rules []rule
	for _, e := range all {
		if e.name == "style" && j.suits(e.get("media")) {
			rules = j.rules(rules, withoutComments(string(e.text)), "")
		}
	}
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
		for _, value := range e.properties {
			e.hasVariables = e.hasVariables || strings.Contains(value, "var(")
		}
	}
}

func (e *element) declare(block string, important bool) {
	declared := map[string]bool{}
	for declaration := range strings.SplitSeq(block, ";") {
		name, value, _ := strings.Cut(declaration, ":")
		value, _, marked := strings.Cut(value, "!")
		name, value = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
		// A colour is given twice so that the first can stand in for the second.
		if value != "" && marked == important && (!declared[name] || !isUnknownColor(name, value)) {
			e.properties[name], declared[name] = value, true
		}
	}
}

// resolved returns s with the value of each var(--name, fallback) in its place.
func (s scope) resolved() scope {
	const mostUses, longest = 16, 1000
	if !s.hasVariables {
		return s
	}
	e := *s.element
	e.properties = maps.Clone(e.properties)
	for name, value := range e.properties {
		for n := 0; n < mostUses && len(value) < longest && strings.Contains(value, "var("); n++ {
			before, rest, _ := strings.Cut(value, "var(")
			args, after := cutClosing(rest, '(', ')')
			variable, fallback, _ := strings.Cut(args, ",")
			value = before + cmp.Or(s.inherited(strings.ToLower(strings.TrimSpace(variable))), strings.TrimSpace(fallback)) + after
		}
		e.properties[name] = value
	}
	s.element = &e
	return s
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

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	plainStep = lazily(`^(>|(\*|[\w-]*)([.#][^\s.#:\[\]\\+~]+|:root)*)$`)
	// What tests for wider colours has others in sRGB beside it.
	neverApplies = lazily(`^[^@]*:(hover|focus|active|visited|target|host)|^@(font-face|page|(-\w+-)?keyframes|supports\s*\([\w-]+:\s*(color|(ok)?l(ab|ch))\()`)
	// These end in a semicolon rather than a block. A picture loads no others.
	statement = lazily(`(?s)^@(import|charset|namespace)(\([^)]*\)|"[^"]*"|'[^']*'|[^;])*;\s*`)
)

// rules appends those of a style sheet, or of a block for some selectors.
func (j *job) rules(rules []rule, css, selectors string) []rule {
	j.spend(10 * len(css))
	for css = strings.TrimSpace(css); css != "" && j.spend(1000); css = strings.TrimSpace(css) {
		if n := len(statement().FindString(css[:min(len(css), 2000)])); n > 0 {
			css = css[n:]
			continue
		}
		head, rest, opens := strings.Cut(css, "{")
		end := len(head) // of the declarations before the next block
		if opens {
			end = strings.LastIndex(head, ";") + 1
		}
		rules, head = j.appendRule(rules, selectors, head[:end]), strings.TrimSpace(head[end:])
		var body string
		body, css = cutClosing(rest, '{', '}')
		switch query, isMedia := strings.CutPrefix(head, "@media"); {
		case strings.TrimSpace(body) == "":
		case isMedia:
			if j.suits(query) {
				rules = j.rules(rules, body, selectors)
			}
		case selectors == "" && !strings.HasPrefix(head, "@"):
			rules = j.rules(rules, body, cmp.Or(head, "?"))
		case !neverApplies().MatchString(head):
			j.refuse("the style rule %.40q", head)
		}
	}
	return rules
}

func (j *job) appendRule(rules []rule, selectors, declarations string) []rule {
	if selectors == "" || declarations == "" {
		return rules
	}
	for selector := range strings.SplitSeq(selectors, ",") {
		if !j.spend(1000+20*len(selector)) || neverApplies().MatchString(selector) {
			continue
		}
		r := rule{steps: strings.Fields(strings.ReplaceAll(selector, ">", " > ")), declarations: declarations}
		for _, step := range r.steps {
			if !plainStep().MatchString(step) {
				j.refuse("the style rule %.40q", strings.TrimSpace(selector))
			}
			r.weight += strings.Count(step, "#")<<20 + (strings.Count(step, ".")+strings.Count(step, ":"))<<10
			if !strings.ContainsAny(step[:1], "*.#:>") {
				r.weight++
			}
		}
		rules = append(rules, r)
	}
	return rules
}

// cutClosing splits s at the bracket that closes one which is already open.
func cutClosing(s string, opening, closing rune) (inside, after string) {
	depth := 1
	for i, c := range s {
		switch c {
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				return s[:i], s[i+1:]
			}
		}
	}
	return s, ""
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
