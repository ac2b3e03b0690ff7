package font

import (
	"image"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/cells"
)

// parseSheet reads the glyphs of a bitmap font. A sheet is made of blocks with
// an empty line between them. A block is a comment that starts with //, or a
// line of characters above their pictures:
//
//	T    ,   ◌̈
//	###  ..  ...
//	.#.  .#  #.#
//	____________
//	...  #.  ...
//
// The baseline is the line of underscores, or else lies under the last row.
// A combining mark is written on a dotted circle.
func parseSheet(sheet string) map[character]glyph {
	glyphs := map[character]glyph{}
	for block := range strings.SplitSeq(strings.TrimSpace(sheet), "\n\n") {
		if strings.HasPrefix(block, "//") {
			continue
		}
		lines := strings.Split(block, "\n")
		names, rows := strings.Fields(lines[0]), lines[1:]
		ascent := len(rows)
		if i := slices.IndexFunc(rows, func(row string) bool { return row[0] == '_' }); i >= 0 {
			ascent, rows = i, slices.Delete(rows, i, i+1)
		}
		pictures := make([]string, len(names))
		for _, row := range rows {
			for i, part := range strings.Fields(row) {
				pictures[i] += strings.ReplaceAll(part, "#", "O") + "/"
			}
		}
		for i, name := range names {
			glyphs[character(strings.TrimPrefix(name, "◌"))] = glyph{
				ink:   cells.Picture(pictures[i]).Moved(image.Pt(0, -ascent)),
				width: strings.Index(pictures[i], "/"),
			}
		}
	}
	return glyphs
}
