package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/roster"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// renderEach makes a render for each row. All the files appear, or none.
func renderEach(ctx context.Context, j *job) error {
	list, err := unlessCancelled(ctx, func() (*roster.Roster, error) { return j.Roster(settings.OpenFile) })
	if err != nil {
		return err
	}
	for _, warning := range list.Warnings {
		j.warn("%s: %s", j.Each, warning)
	}
	for _, note := range list.Notes {
		j.note(j.Each + ": " + note)
	}
	rows, err := j.checkRows(ctx, list)
	if err != nil {
		return err
	}
	if err := j.keepRecipe(rows[0]); err != nil {
		return err
	}
	if err := j.renderRows(ctx, list, rows); err != nil {
		return err
	}
	if err := j.drafts.Publish(); err != nil {
		return err
	}
	for _, row := range rows {
		row.conclude()
	}
	return nil
}

// checkRows gives each row its own files, and says what is wrong with any.
func (j *job) checkRows(ctx context.Context, list *roster.Roster) (rows []*clipJob, err error) {
	const mostFaults = 5
	common, err := j.readSubject(ctx)
	if err != nil {
		return nil, err
	}
	var faults []string
	var subjects []*settings.Subject
	all, inputs := j.recipePlace(), j.inputs()
	names := rowNames{taken: map[string]bool{}, next: map[string]int{}}
	for _, row := range list.Rows {
		own := &job{Request: names.claim(j.Request, row), drafts: j.drafts, typedOutput: j.typedOutput}
		r, err := own.chooseFiles()
		if err != nil {
			return nil, err
		}
		r.subject, err = common.For(r.Request)
		for i, path := range r.Paths() {
			err = cmp.Or(err, output.CheckFilled(path, j.Paths()[i]))
		}
		if err != nil {
			faults = append(faults, fmt.Sprintf("line %d: %v", row.Line, err))
		}
		subjects, inputs = append(subjects, r.subject), append(inputs, r.RowPictures()...)
		if rows, all = append(rows, r), append(all, r.allPlaces()...); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if more := len(faults) - mostFaults; more > 0 {
		faults = append(faults[:mostFaults], fmt.Sprintf("and %d more", more))
	}
	if faults != nil {
		return nil, fmt.Errorf("%s: %s; nothing was written", j.Each, strings.Join(faults, "; "))
	}
	settings.Match(subjects)
	return rows, output.CheckDistinct(all, inputs)
}

// rowNames keeps rows from sharing a file, also where names ignore case.
type rowNames struct {
	taken map[string]bool
	next  map[string]int // the number to try for a row that wants these paths
}

// claim returns the request for a row, with a number in its paths if it needs one.
func (n rowNames) claim(template *settings.Request, row roster.Row) *settings.Request {
	r := template.ForRow(row, "")
	wanted := strings.ToLower(strings.Join(r.Paths(), "\n"))
	for slices.ContainsFunc(r.Paths(), func(path string) bool { return n.taken[strings.ToLower(path)] }) {
		n.next[wanted] = max(n.next[wanted]+1, 2)
		r = template.ForRow(row, "-"+strconv.Itoa(n.next[wanted]))
	}
	for _, path := range r.Paths() {
		n.taken[strings.ToLower(path)] = true
	}
	return r
}

// renderRows gives each core a row at a time, as much of a card's work is for one core.
func (j *job) renderRows(ctx context.Context, list *roster.Roster, rows []*clipJob) error {
	cores := cmp.Or(j.Options.Workers, runtime.GOMAXPROCS(0))
	ctx, bar := j.newProgress(ctx)
	defer bar.clear()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cores)
	var done atomic.Int64
	render := func(i int) error {
		if err := rows[i].renderRow(ctx); err != nil {
			return fmt.Errorf("%s: line %d: %w", j.Each, list.Rows[i].Line, err)
		}
		bar.update(int(done.Add(1)), len(rows))
		return nil
	}
	// The others match the first, so that goes alone.
	if err := render(0); err != nil {
		return err
	}
	for i := 1; i < len(rows); i++ {
		rows[i].Options.Workers = max(cores/len(rows), 1)
		group.Go(func() error { return render(i) })
	}
	return group.Wait()
}

func (c *clipJob) renderRow(ctx context.Context) (err error) {
	if ctx.Err() != nil { // another row has failed
		return ctx.Err()
	}
	for _, place := range c.allPlaces() {
		if err := c.drafts.MakeFolder(place.Path); err != nil {
			return err
		}
	}
	if c.files, err = c.open(c.allPlaces()); err != nil {
		return err
	}
	if err := c.produce(ctx); err != nil {
		return err
	}
	// A long list would otherwise run out of open files.
	return c.drafts.Finish(c.files...)
}
