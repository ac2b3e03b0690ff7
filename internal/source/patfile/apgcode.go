package patfile

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
)

const (
	base36      = digits + "abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
)

// IsApgcode reports whether s has the shape of an apgcode, such as "xq4_153".
// That includes the kinds that hold no cells, which [Read] refuses.
func IsApgcode(s string) bool {
	prefix, rest, _ := strings.Cut(s, "_")
	if rest == "" {
		return s == "PATHOLOGICAL"
	}
	switch kind := strings.TrimRight(prefix, digits); kind {
	case "xs", "xp", "xq", "yl":
		return kind != prefix && madeOf(rest, base36+"_")
	case "zz", "ov", "methuselah", "messless", "megasized":
		return kind == prefix && madeOf(strings.ToLower(rest), base36+"_")
	}
	return false
}

func (r *reader) readApgcode(s source) error {
	code := strings.TrimSpace(s.text)
	prefix, strips, _ := strings.Cut(code, "_")
	switch {
	case code[0] != 'x':
		return errors.New("this kind of apgcode holds no cells; only those that start xs, xp or xq do")
	case strings.Contains(strips, "_"):
		return errors.New("apgcodes of patterns with more than two states are not supported; use the pattern's RLE")
	}
	if err := r.setRule(source{}); err != nil {
		return err
	}
	if err := r.draw(func(c *canvas) error { return drawStrips(c, strips) }); err != nil {
		return err
	}
	p := r.pattern
	if stated, still := strings.CutPrefix(prefix, "xs"); still && stated != strconv.Itoa(p.Cells.Live.Len()) {
		return fmt.Errorf("the apgcode promises %.20s cells but holds %d; check that it was copied whole", stated, p.Cells.Live.Len())
	}
	r.extend(&p.Name, code)
	p.Cells = p.Cells.Moved(corner(p.Board, p.Cells.Bounds().Max))
	return nil
}

// drawStrips decodes the extended Wechsler format.
func drawStrips(c *canvas, text string) error {
	var at image.Point
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case 'w':
			at.X += 2
		case 'x':
			at.X += 3
		case 'y':
			if i++; i == len(text) {
				return errors.New("the apgcode ends in the middle of a gap; check that it was copied whole")
			}
			at.X += 4 + strings.IndexByte(base36, text[i])
		case 'z':
			at = image.Pt(0, at.Y+stripHeight)
		default:
			column := uint64(strings.IndexByte(base36, text[i]))
			for y := range stripHeight {
				if err := c.word(image.Pt(at.X, at.Y+y), column>>y&1); err != nil {
					return err
				}
			}
			at.X++
		}
	}
	return nil
}
