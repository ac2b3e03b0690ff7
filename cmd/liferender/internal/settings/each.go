package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/roster"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
)

// templates returns the texts and the paths that --each fills in.
func (r *Request) templates() (texts, paths []*string) {
	texts = []*string{&r.card.Text, &r.card.Note, &r.card.From, &r.Options.Caption}
	for i := range r.card.Then {
		texts = append(texts, &r.card.Then[i])
	}
	for i := range r.Options.Labels {
		texts = append(texts, &r.Options.Labels[i].Text)
	}
	for i := range r.Options.Titles {
		texts = append(texts, &r.Options.Titles[i].Text)
	}
	for i := range r.Outputs {
		paths = append(paths, &r.Outputs[i])
	}
	if r.SaveSeed != "" {
		paths = append(paths, &r.SaveSeed)
	}
	return texts, paths
}

// Paths returns those that r writes to, but for its recipe.
func (r *Request) Paths() (all []string) {
	_, paths := r.templates()
	for _, p := range paths {
		all = append(all, *p)
	}
	return all
}

// Roster reads the list that --each names.
func (r *Request) Roster(open Opener) (*roster.Roster, error) {
	texts, paths := r.templates()
	q := roster.Query{Encoding: r.encoding}
	q.Needed = slices.Concat(roster.Template(r.photo).Columns(), roster.Template(r.logo).Columns())
	for _, t := range slices.Concat(texts, paths) {
		switch named := roster.Template(*t).Columns(); {
		case len(named) == 0 && slices.Contains(paths, t):
			return nil, fault.Errorf("each", "makes a file for each row, so %s needs a column in its name, as in -o 'cards/{name}.gif'", *t)
		case t == &r.card.Text || slices.Contains(paths, t) || slices.Contains(r.card.Then, *t):
			q.Needed = append(q.Needed, named...)
		default: // a card is whole without its note, signature, caption or labels
			q.Optional = append(q.Optional, named...)
		}
	}
	if q.Needed == nil && q.Optional == nil {
		return nil, fault.Errorf("each", `has nothing to fill in; name a column in a text, as in "Dear {name}"`)
	}
	file, err := open(r.Each)
	if err != nil {
		return nil, about(r.Each, err)
	}
	defer file.Close()
	list, err := roster.Read(file, q)
	return list, about(r.Each, err)
}

// ForRow returns r with the values of a row in its texts and paths. In a path they
// are made safe as names, and the last is followed by the suffix.
func (r *Request) ForRow(row roster.Row, suffix string) *Request {
	filled := *r
	filled.card.Then, filled.Outputs = slices.Clone(r.card.Then), slices.Clone(r.Outputs)
	filled.Options.Labels, filled.Options.Titles = slices.Clone(r.Options.Labels), slices.Clone(r.Options.Titles)
	texts, paths := filled.templates()
	for _, t := range texts {
		*t = roster.Template(*t).Fill(func(column string) string {
			// A name stays on one line of a card. A longer value is a sentence.
			const longestName = 5 // words
			if value := row.Get(column); !r.IsCard() || len(strings.Fields(value)) > longestName {
				return value
			}
			return strings.NewReplacer(" ", "\u00a0", "-", "-\u2060").Replace(row.Get(column))
		})
	}
	filled.Options.Labels = slices.DeleteFunc(filled.Options.Labels, func(l frames.Label) bool { return strings.TrimSpace(l.Text) == "" })
	filled.Options.Titles = slices.DeleteFunc(filled.Options.Titles, func(t frames.Title) bool { return strings.TrimSpace(t.Text) == "" })
	filled.logo, filled.ownLogo = r.pictureFor(row, r.logo)
	filled.photo, filled.ownPhoto = r.pictureFor(row, r.photo)
	for _, p := range paths {
		left := len(roster.Template(*p).Columns())
		*p = roster.Template(*p).Fill(func(column string) string {
			if left--; left > 0 {
				return output.SafeName(row.Get(column))
			}
			return output.SafeName(row.Get(column)) + suffix
		})
	}
	return &filled
}

// perRow reports whether each row of a list names its own picture for a path.
func (r *Request) perRow(path string) bool {
	return r.Each != "" && len(roster.Template(path).Columns()) > 0
}

// pictureFor returns a row's path for a picture, and whether it is the row's own. One
// that starts with a column counts from the list's folder.
func (r *Request) pictureFor(row roster.Row, path string) (string, bool) {
	if !r.perRow(path) {
		return path, false
	}
	filled := filepath.FromSlash(roster.Template(path).Fill(row.Get))
	if isColumn(path) && !filepath.IsAbs(filled) {
		filled = filepath.Dir(r.Each) + string(filepath.Separator) + filled
	}
	return filled, true
}

// RowPictures returns the paths of those that a row has named.
func (r *Request) RowPictures() (paths []string) {
	if r.ownLogo {
		paths = append(paths, r.logo)
	}
	if r.ownPhoto {
		paths = append(paths, r.photo)
	}
	return paths
}

// checkPictures refuses a row's picture that is missing, or that a list has no business with.
func (r *Request) checkPictures() error {
	folder := filepath.Dir(r.Each)
	for _, path := range r.RowPictures() {
		if !output.Visible(folder, path) {
			return fmt.Errorf("%s: a list's pictures must lie in or below its folder, %s, and not be hidden", path, folder)
		}
		if _, err := os.Stat(path); err != nil {
			return about(path, err)
		}
	}
	return nil
}
