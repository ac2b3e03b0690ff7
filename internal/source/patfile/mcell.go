package patfile

import (
	"fmt"
	"image"
	"strings"

	"github.com/liferender/liferender/internal/rule"
)

// An mcellHead is the settings of an MCell file.
type mcellHead struct {
	game, rule source
	named      bool // the rule is from a #GOLLY line, so the game does not matter
	board      image.Point
	wrap       bool
}

func (r *reader) readMCell(s source) error {
	head, body, err := r.splitMCell(s)
	if err != nil {
		return err
	}
	game := strings.ToLower(head.game.text)
	if game != "" && game != "life" && game != "generations" && game != "larger than life" && !head.named && r.options.Rule == "" {
		return head.game.errorf("MCell's %.30q rules are not supported; only its Life, Generations and Larger than Life games are", head.game.text)
	}
	if err := r.setRule(head.fullRule()); err != nil {
		return err
	}
	// MCell colours the live cells of a two-state game with higher states.
	own, _, ruleErr := rule.Parse(head.fullRule().text)
	state := func(n int) (uint8, error) {
		if ruleErr == nil && !own.Stateful() && n >= own.States() {
			n = 1
		}
		return r.state(n)
	}
	err = r.draw(func(c *canvas) error {
		d := decoder{canvas: c, body: body, tag: mcellTag, state: state}
		return d.decode(false)
	})
	if err != nil {
		return err
	}
	if b := r.pattern.Board; b.Finite() {
		spare := image.Pt(b.Width+1, b.Height+1).Sub(r.pattern.Cells.Bounds().Size())
		r.pattern.Cells = r.pattern.Cells.Moved(image.Pt(max(spare.X, 0), max(spare.Y, 0)).Div(2))
	}
	return nil
}

// splitMCell returns the settings, and the #L data on the lines where it was.
func (r *reader) splitMCell(s source) (h mcellHead, body source, err error) {
	var data strings.Builder
	written := s.line
	for _, line := range s.lines() {
		key, text := cutWord(line.text)
		value := source{text, line.line}
		switch key = strings.ToUpper(key); key {
		case "#L":
			data.WriteString(strings.Repeat("\n", line.line-written))
			data.WriteString(text)
			written = line.line
		case "#GAME":
			h.game = value
		case "#RULE", "#GOLLY":
			if h.rule.text == "" {
				h.rule, h.named = value, key == "#GOLLY"
			}
		case "#BOARD":
			if h.board, err = parsePoint(strings.Replace(strings.ToLower(text), "x", " ", 1)); err != nil {
				return h, body, line.errorf("%.30q is not a board; write it as 100x80", text)
			}
		case "#WRAP":
			h.wrap = text != "0"
		case "#D":
			r.addComment(text)
		case "#DIV":
			if strings.Contains(text, "act=1") && !strings.HasPrefix(text, "#SYSTEM") {
				r.warn("MCell's diversities (#DIV), which add and remove cells, are ignored")
			}
		default:
			if !strings.HasPrefix(key, "#") {
				return h, body, line.unexpected("each line of an MCell file starts with #")
			}
		}
	}
	return h, source{data.String(), s.line}, nil
}

// fullRule returns the rule with the board as its suffix.
func (h mcellHead) fullRule() source {
	full := h.rule
	if full.text == "" {
		full.text = "Life"
	}
	if h.board != (image.Point{}) && !strings.Contains(full.text, ":") {
		edge := 'P'
		if h.wrap {
			edge = 'T'
		}
		full.text += fmt.Sprintf(":%c%d,%d", edge, h.board.X, h.board.Y)
	}
	return full
}

func mcellTag(text string) (state, size int) {
	if 'a' <= text[0] && text[0] <= 'j' {
		return prefixedTag(text, 'a')
	}
	return capitalTag(text)
}
