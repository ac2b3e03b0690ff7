package output

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/liferender/liferender/frames"
)

// A Draft is an output that is being written.
type Draft interface {
	// Output returns the draft as a destination for a clip.
	Output() frames.Output
	// Place is where it is or will be, and Name says so to people. Size is its bytes, once published.
	Place() Place
	Name() string
	Size() int64

	// finish ends the writing, and is the last step that a full disk can fail.
	finish() error
	publish(*moves) error
	discard()
}

// A record is what every draft knows of itself.
type record struct {
	place Place
	size  int64
}

func (r *record) Place() Place { return r.place }
func (r *record) Name() string { return r.place.String() }
func (r *record) Size() int64  { return r.size }

// A Set holds the drafts of one run, so that all appear or none does. Discard
// may be called from another goroutine.
type Set struct {
	mu               sync.Mutex
	drafts           []Draft
	folders          []string // made for them, each after those that hold it
	ended, published bool
}

// Open starts a draft, which proves that its place can be written.
func (s *Set) Open(p Place) (d Draft, err error) {
	if p.Format != frames.PNGSequence && IsStream(p.Path) {
		// Opening a named pipe waits for a reader, so hold no lock meanwhile.
		if d, err = openStream(p, s); err != nil {
			return nil, failure(p.String(), err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.ended:
		return nil, fs.ErrClosed
	case p.Format == frames.PNGSequence:
		d, err = openSequence(p, s)
	case d == nil:
		d, err = openFile(p)
	}
	if err == nil {
		s.drafts = append(s.drafts, d)
	}
	return d, failure(p.String(), err)
}

// Finish ends the writing of some files before the rest are done.
func (s *Set) Finish(drafts ...Draft) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range drafts {
		if err := d.finish(); err != nil {
			return failure(d.Name(), err)
		}
	}
	return nil
}

// Publish gives every draft its real name, or if one fails leaves all as it was.
// It waits for any other run that is putting frames in one of the same folders.
// Discard ends that wait, but once the renames have begun it waits for them.
func (s *Set) Publish() error {
	for {
		if done, err := s.tryPublish(); done {
			return err
		}
		time.Sleep(time.Millisecond + rand.N(20*time.Millisecond))
	}
}

func (s *Set) tryPublish() (done bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return true, fs.ErrClosed
	}
	unlock, ok := lockFolders(s.drafts)
	if !ok {
		return false, nil
	}
	defer unlock()
	for _, d := range s.drafts {
		if err := d.finish(); err != nil {
			return true, failure(d.Name(), err)
		}
	}
	// Those that can take a number come last, so that none takes another's name.
	byClash := func(a, b Draft) int { return cmp.Compare(a.Place().Clash, b.Place().Clash) }
	var made moves
	for _, d := range slices.SortedStableFunc(slices.Values(s.drafts), byClash) {
		if err := d.publish(&made); err != nil {
			err = failure(d.Name(), err)
			if faults := made.undo(); faults != nil {
				err = fmt.Errorf("%w; %s", err, strings.Join(faults, "; "))
			}
			return true, err
		}
	}
	made.commit()
	s.drafts, s.folders, s.ended, s.published = nil, nil, true, true
	return true, nil
}

// Published reports whether Publish has succeeded. After Discard, that is final.
func (s *Set) Published() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.published
}

// Discard removes all that has not been published.
func (s *Set) Discard() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.drafts {
		d.discard()
	}
	for _, folder := range slices.Backward(s.folders) {
		os.Remove(folder) // fails, rightly, if another run has put files there
	}
	s.drafts, s.folders, s.ended = nil, nil, true
}

// wanted reports whether any draft still has someone to read it.
func (s *Set) wanted() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.drafts {
		if pipe, ok := d.(*stream); !ok || !pipe.broken {
			return true
		}
	}
	return false
}

// failure words an error by the name that the user gave, not the temporary one.
func failure(name string, err error) error {
	if err == nil {
		return nil
	}
	for inner := errors.Unwrap(err); inner != nil; inner = errors.Unwrap(err) {
		err = inner
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: its folder does not exist", name)
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
