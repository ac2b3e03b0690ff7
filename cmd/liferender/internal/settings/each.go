package settings

import (
	"slices"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/roster"
	"github.com/liferender/liferender/internal/base/fault"
)

// templates returns the texts and the paths that --each fills in.
func (r *Request) templates() (texts, paths []*string) {
	texts = []*string{&r.card.Text, &r.card.From, &r.Options.Caption}
	for i := range r.card.Then {
		texts = append(texts, &r.card.Then[i])
	}
	for i := range r.Options.Labels {
		texts = append(texts, &r.Options.Labels[i].Text)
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
	for _, t := range slices.Concat(texts, paths) {
		switch named := roster.Template(*t).Columns(); {
		case len(named) == 0 && slices.Contains(paths, t):
			return nil, fault.Errorf("each", "makes a file for each row, so %s needs a column in its name, as in -o 'cards/{name}.gif'", *t)
		case t == &r.card.Text || slices.Contains(paths, t) || slices.Contains(r.card.Then, *t):
			q.Needed = append(q.Needed, named...)
		default: // a card is whole without its signature, caption or labels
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
	filled.Options.Labels = slices.Clone(r.Options.Labels)
	texts, paths := filled.templates()
	for _, t := range texts {
		*t = roster.Template(*t).Fill(row.Get)
	}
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
