package output

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/frames"
)

func TestChoose(t *testing.T) {
	t.Chdir(t.TempDir())
	webp := new(frames.WebP)
	for _, c := range []struct {
		paths  []string
		format *frames.Format
		want   []frames.Format // nil for an error
	}{
		{[]string{"a.GIF", "b.txt", "c.lif", "-"}, nil, []frames.Format{frames.GIF, frames.Text, frames.Life106, frames.Y4M}},
		{[]string{"d/", "e%3d.png", "100%.png"}, nil, []frames.Format{frames.PNGSequence, frames.PNGSequence, frames.PNG}},
		{[]string{"a.gif"}, webp, []frames.Format{frames.WebP}},
		{[]string{"a.gif", "b"}, webp, []frames.Format{frames.GIF, frames.WebP}},
		{[]string{"d/"}, webp, nil},
		{[]string{"a.bmp"}, nil, nil},
		{[]string{""}, nil, nil},
	} {
		places, err := Choose(c.paths, c.format, frames.Y4M)
		if len(places) != len(c.want) || (err == nil) != (c.want != nil) {
			t.Fatalf("%q: got %v, %v", c.paths, places, err)
		}
		for i, p := range places {
			if p.Format != c.want[i] {
				t.Errorf("%s is %v, want %v", c.paths[i], p.Format, c.want[i])
			}
		}
	}
}

// contents returns every file below the current folder, hidden ones included.
func contents(t *testing.T) map[string]string {
	all := map[string]string{}
	err := filepath.WalkDir(".", func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(path)
			all[filepath.ToSlash(path)] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// draft writes "new" to a file that exists, one that must not be replaced, and a sequence.
func draft(t *testing.T) *Set {
	places, err := Choose([]string{"old.gif", "frames/"}, nil, frames.Y4M)
	if err != nil {
		t.Fatal(err)
	}
	set := new(Set)
	for _, p := range append(places, Place{Path: "kept.gif", Clash: Number}) {
		d, err := set.Open(p)
		if err != nil {
			t.Fatal(err)
		}
		w := d.Output().Writer
		if w == nil {
			frame, err := d.Output().Create(7)
			if err != nil {
				t.Fatal(err)
			}
			defer frame.Close()
			w = frame
		}
		if _, err := w.Write([]byte("new")); err != nil {
			t.Fatal(err)
		}
	}
	return set
}

func TestDraftsAppearTogetherOrNotAtAll(t *testing.T) {
	t.Chdir(t.TempDir())
	before := map[string]string{"old.gif": "old", "kept.gif": "old"}
	for name, content := range before {
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	set := draft(t)
	set.Discard()
	if _, err := os.Stat("frames"); err == nil || set.Publish() == nil || !maps.Equal(contents(t), before) {
		t.Errorf("a discard leaves %v", contents(t))
	}

	set = draft(t)
	if err := set.Publish(); err != nil {
		t.Fatal(err)
	}
	set.Discard()
	if want := map[string]string{"old.gif": "new", "kept.gif": "old", "kept-2.gif": "new", "frames/00007.png": "new"}; !maps.Equal(contents(t), want) {
		t.Errorf("got %v, want %v", contents(t), want)
	}
}

func TestChecksOfPlaces(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("00003.png", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		outputs []string
		ok      bool
	}{
		{[]string{"a.gif", "b.gif"}, true}, {[]string{"a.gif", "./a.gif"}, false},
		{[]string{"00003.png"}, false}, {[]string{"./"}, false}, {[]string{"x%d.png"}, true},
	} {
		places, _ := Choose(c.outputs, nil, frames.Y4M)
		if err := CheckDistinct(places, []string{"00003.png"}); (err == nil) != c.ok {
			t.Errorf("%q: got %v", c.outputs, err)
		}
	}
	for path, ok := range map[string]bool{"a.gif": true, "new/a.gif": true, "-": true, "../a.gif": false, ".git/a.gif": false, "new/../../a.gif": false} {
		if err := CheckInside(path); (err == nil) != ok {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestOneFileUnderTwoNamesIsNotDistinct(t *testing.T) {
	t.Chdir(t.TempDir())
	same := time.Now()
	if err := cmp.Or(os.WriteFile("a.gif", nil, 0o666), os.WriteFile("twin.gif", nil, 0o666), os.Link("a.gif", "link.gif"),
		os.Chtimes("a.gif", same, same), os.Chtimes("twin.gif", same, same), os.Mkdir("d", 0o777), os.Mkdir("e", 0o777)); err != nil {
		t.Fatal(err)
	}
	for paths, ok := range map[string]bool{
		"a.gif twin.gif": true, "a.gif twin.gif link.gif": false, "d/ e/ d/%d.png": true, "d/ e/ d/../d/": false, "new/ ./new/": false, "- -": false,
	} {
		places, _ := Choose(strings.Fields(paths), nil, frames.Y4M)
		if err := CheckDistinct(places, nil); (err == nil) != ok {
			t.Errorf("%s: got %v", paths, err)
		}
	}
}

func BenchmarkCheckDistinct(b *testing.B) {
	b.Chdir(b.TempDir())
	for _, n := range []int{300, 3000} {
		places := make([]Place, n)
		for i := range places {
			places[i].Path = fmt.Sprintf("%d.gif", i)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if err := CheckDistinct(places, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestDoubt(t *testing.T) {
	for path, want := range map[string]string{
		"100%done.png": "from 1000one.png on", "f%03d.gif": "one file of that very name",
		"f%d.png": "", "f%d_big.png": "", "f%04dx.png": "", "100%.png": "", "100%done.gif": "", "frames/": "", "": "",
	} {
		if got := Doubt(path); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
