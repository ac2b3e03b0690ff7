package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/roster"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// A rowJob is the render for one row of a list.
type rowJob struct {
	*job
	line    int
	subject *settings.Subject
	files   clipFiles
	outcome outcome
}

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
	if err := j.keepRecipe(rows[0].subject, rows[0].files.places); err != nil {
		return err
	}
	if err := j.renderRows(ctx, rows); err != nil {
		return err
	}
	if err := j.drafts.Publish(); err != nil {
		return err
	}
	for _, row := range rows {
		row.conclude(row.outcome, row.files)
	}
	return nil
}

// checkRows gives each row its own files, and says what is wrong with any.
func (j *job) checkRows(ctx context.Context, list *roster.Roster) (rows []*rowJob, err error) {
	const mostFaults = 5
	common, err := j.subject(ctx)
	if err != nil {
		return nil, err
	}
	var faults []string
	var subjects []*settings.Subject
	all, inputs := j.recipePlace(), j.inputs()
	names := rowNames{taken: map[string]bool{}, next: map[string]int{}}
	for _, row := range list.Rows {
		r := &rowJob{job: &job{Request: names.claim(j.Request, row), drafts: j.drafts, typedOutput: j.typedOutput}, line: row.Line}
		if r.files, err = r.chooseFiles(); err != nil {
			return nil, err
		}
		if r.subject, err = common.For(r.Request); err == nil {
			err = r.checkPaths(j)
		}
		if err != nil {
			faults = append(faults, fmt.Sprintf("line %d: %v", row.Line, err))
		}
		subjects, inputs = append(subjects, r.subject), append(inputs, r.RowPictures()...)
		if rows, all = append(rows, r), append(all, r.files.all()...); ctx.Err() != nil {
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

func (r *rowJob) checkPaths(template *job) error {
	var errs []error
	for i, path := range r.Paths() {
		errs = append(errs, output.CheckFilled(path, template.Paths()[i]))
	}
	return errors.Join(errs...)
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
func (j *job) renderRows(ctx context.Context, rows []*rowJob) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cores := j.Options.Workers
	if cores == 0 {
		cores = runtime.GOMAXPROCS(0)
	}
	ctx, bar := j.newProgress(ctx)
	defer bar.clear()
	var mu sync.Mutex
	var group sync.WaitGroup
	// The others match the first, so that goes alone.
	if err := rows[0].render(ctx); err != nil {
		return fmt.Errorf("%s: line %d: %w", j.Each, rows[0].line, err)
	}
	done, queue := 1, make(chan *rowJob, len(rows))
	for _, row := range rows[1:] {
		row.Options.Workers = max(cores/len(rows), 1)
		queue <- row
	}
	close(queue)
	for range min(cores, len(rows)) {
		group.Go(func() {
			for row := range queue {
				if err := row.render(ctx); err != nil {
					stop(fmt.Errorf("%s: line %d: %w", j.Each, row.line, err))
					return
				}
				mu.Lock()
				done++
				bar.update(done, len(rows))
				mu.Unlock()
			}
		})
	}
	group.Wait()
	return context.Cause(ctx)
}

func (r *rowJob) render(ctx context.Context) (err error) {
	for _, place := range r.files.all() {
		if err := r.drafts.MakeFolder(place.Path); err != nil {
			return err
		}
	}
	if err := r.files.open(r.drafts); err != nil {
		return err
	}
	if r.outcome, err = r.produce(ctx, r.subject, r.files); err != nil {
		return err
	}
	// A long list would otherwise run out of open files.
	return r.drafts.Finish(r.files.drafts...)
}
