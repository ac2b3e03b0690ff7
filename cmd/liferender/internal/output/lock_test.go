package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"testing"

	"github.com/liferender/liferender/frames"
)

// drafts starts outputs whose every file holds the given mark. A sequence has count frames.
func drafts(t *testing.T, clash Clash, mark string, count int, paths ...string) *Set {
	t.Helper()
	places, err := Choose(paths, nil, frames.Y4M)
	if err != nil {
		t.Fatal(err)
	}
	set := new(Set)
	for _, p := range places {
		p.Clash = clash
		d, err := set.Open(p)
		if err != nil {
			t.Fatal(err)
		}
		if w := d.Output().Writer; w != nil {
			fmt.Fprint(w, mark)
			continue
		}
		for i := range count {
			w, err := d.Output().Create(i)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := fmt.Fprint(w, mark); err != nil || w.Close() != nil {
				t.Fatal(err)
			}
		}
	}
	return set
}

func TestRunsIntoOneFolderDoNotMix(t *testing.T) {
	const count = 100
	t.Chdir(t.TempDir())
	for range 3 {
		// Opposite orders could deadlock, and so could one folder named twice.
		var runs sync.WaitGroup
		for _, set := range []*Set{
			drafts(t, Replace, "1", count, "a/", "b/", "b/x%d.png"), drafts(t, Replace, "2", count, "b/x%d.png", "b/", "a/"),
			drafts(t, Replace, "3", count, "b/", "a/", "./b/x%d.png"),
		} {
			runs.Go(func() {
				if err := set.Publish(); err != nil {
					t.Error(err)
				}
			})
		}
		runs.Wait()
		marks := map[string]int{}
		for _, mark := range contents(t) {
			marks[mark]++
		}
		if len(marks) != 1 {
			t.Fatalf("the frames of each run number %v", marks)
		}
	}
}

func TestPublishWaitsItsTurnUntilDiscarded(t *testing.T) {
	t.Chdir(t.TempDir())
	set := drafts(t, Replace, "new", 2, "a/")
	release, busy := tryLock("a/" + lockName)
	if done, err := set.tryPublish(); busy || done {
		t.Fatalf("it did not wait: %v", err)
	}
	result := make(chan error)
	go func() { result <- set.Publish() }()
	set.Discard()
	if err := <-result; !errors.Is(err, fs.ErrClosed) || set.Published() {
		t.Errorf("got %v", err)
	}
	if release(); len(contents(t)) > 0 {
		t.Errorf("left behind: %v", contents(t))
	}
}

func TestTheLockOfAKilledRunIsNoObstacle(t *testing.T) {
	t.Chdir(t.TempDir())
	set := drafts(t, Replace, "new", 1, "a/")
	if err := os.WriteFile("a/"+lockName, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if done, err := set.tryPublish(); !done || err != nil || len(contents(t)) != 1 {
		t.Errorf("got %v, %v, and the files %v", done, err, contents(t))
	}
}
