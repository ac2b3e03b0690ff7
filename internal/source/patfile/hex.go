package patfile

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
)

const hexDigits = digits + "abcdefABCDEF"

// ParseHex reads a bitmap written as DIGITS:WIDTH. The bits of the hexadecimal
// number fill rows of WIDTH cells, the last bit at the bottom right; zeros are
// added in front to fill the first row. The Box is the whole bitmap, at 0,0.
func ParseHex(s string) (*pattern.Pattern, error) { return read(Hex, source{text: s}, Options{}) }

func cutHex(text string) (number, width string) {
	number, width, _ = strings.Cut(strings.TrimSpace(text), ":")
	number, _ = cutPrefixFold(number, "0x")
	return number, width
}

func isHex(text string) bool {
	number, width := cutHex(text)
	return number != "" && width != "" && madeOf(number, hexDigits) && madeOf(width, digits)
}

func (r *reader) readHex(s source) error {
	if !isHex(s.text) {
		return fmt.Errorf("%.40q is not hexadecimal DIGITS:WIDTH, such as 8f:3", s.text)
	}
	numberText, widthText := cutHex(s.text)
	width, err := strconv.Atoi(widthText)
	if err != nil || width < 1 || width > maxPictureCells {
		return fmt.Errorf("a hex bitmap's width must be from 1 to %d", maxPictureCells)
	}
	numberText = strings.TrimLeft(numberText, "0")
	if numberText == "" {
		return errors.New("the hex number is zero, so it has no cells")
	}
	if err := r.setRule(source{}); err != nil {
		return err
	}
	length := 4*(len(numberText)-1) + bits.Len(hexValue(numberText[0]))
	size := image.Pt(width, (length+width-1)/width)
	origin := corner(r.pattern.Board, size)
	r.pattern.Box = image.Rectangle{Max: size}.Add(origin)
	first := size.X*size.Y - 4*len(numberText) // the cell of the first digit's top bit
	return r.draw(func(c *canvas) error {
		for i := range 4 * len(numberText) {
			bit := uint64(hexValue(numberText[i/4]) >> (3 - i%4) & 1)
			if err := c.word(origin.Add(image.Pt((first+i)%width, (first+i)/width)), bit); err != nil {
				return err
			}
		}
		return nil
	})
}

func hexValue(digit byte) uint { return uint(strings.IndexByte(base36, digit|0x20)) }

// writeHex writes the box from its first row that has a cell: a number has no
// zeros in front.
func writeHex(w *bufio.Writer, live *cells.Set, box image.Rectangle) {
	box.Min.Y = live.Bounds().Min.Y
	length := box.Dx() * box.Dy()
	number := make([]byte, (length+7)/8)
	for p := range live.All() {
		i := 8*len(number) - length + (p.Y-box.Min.Y)*box.Dx() + p.X - box.Min.X
		number[i/8] |= 0x80 >> (i % 8)
	}
	fmt.Fprintf(w, "%s:%d\n", strings.TrimLeft(hex.EncodeToString(number), "0"), box.Dx())
}
