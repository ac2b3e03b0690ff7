package output

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, content := range files {
		_ = os.MkdirAll(filepath.Dir(name), 0o777)
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func wantFiles(t *testing.T, want map[string]string) {
	t.Helper()
	if got := contents(t); !maps.Equal(got, want) {
		t.Errorf("got %.20q, want %.20q", got, want)
	}
}

// A rename can fail for each output in turn, after those before it have been made.
func TestARenameThatFailsUndoesTheOthers(t *testing.T) {
	obstacles := map[string]func(t *testing.T, path string) (remove func()){
		"a folder": func(t *testing.T, path string) func() {
			if os.Rename(path, "away") != nil || os.Mkdir(path, 0o777) != nil {
				t.Fatal("cannot put a folder at", path)
			}
			return func() { _, _ = os.Remove(path), os.Rename("away", path) }
		},
	}
	if runtime.GOOS == "windows" {
		obstacles["held open"] = func(t *testing.T, path string) func() {
			held, err := os.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			return func() { held.Close() }
		}
	}
	before := map[string]string{"a.gif": "old a", "f/00001.png": "old frame", "z.gif": "old z"}
	for name, obstruct := range obstacles {
		for path := range before {
			t.Run(name+" at "+path, func(t *testing.T) {
				t.Chdir(t.TempDir())
				writeFiles(t, before)
				set := drafts(t, Replace, "new", 3, "a.gif", "new.gif", "new/", "f/", "z.gif")
				remove := obstruct(t, path)
				err := set.Publish()
				set.Discard()
				remove()
				if _, absent := os.Stat("new"); err == nil || set.Published() || absent == nil {
					t.Errorf("got %v, and for the new folder %v", err, absent)
				}
				wantFiles(t, before)
			})
		}
	}
}

func TestAFileHeldOpenFailsBeforeTheWork(t *testing.T) {
	if runtime.GOOS != "windows" {
		t.Skip("only Windows cannot replace an open file")
	}
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"a.gif": "old"})
	held, err := os.Open("a.gif")
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	if _, err := new(Set).Open(Place{Path: "a.gif"}); err == nil || !strings.Contains(err.Error(), "another program has it open") {
		t.Errorf("got %v", err)
	}
	wantFiles(t, map[string]string{"a.gif": "old"})
}

func TestOnlyADifferentFileMakesANumber(t *testing.T) {
	long := strings.Repeat("x", 1<<17)
	for path, names := range map[string][3]string{
		"a.gif":     {"a.gif", "a-2.gif", "a-3.gif"},
		"f/":        {"f/00000.png", "f-2/00000.png", "f-3/00000.png"},
		"./":        {"00000.png", "00000-2.png", "00000-3.png"},
		"f/x%d.png": {"f/x0.png", "f/x0-2.png", "f/x0-3.png"},
	} {
		t.Chdir(t.TempDir())
		for _, mark := range []string{"1", "1", "2", "1", "2", "3"} {
			if err := drafts(t, NumberIfDifferent, long+mark, 1, path).Publish(); err != nil {
				t.Fatal(err)
			}
		}
		wantFiles(t, map[string]string{names[0]: long + "1", names[1]: long + "2", names[2]: long + "3"})
	}
}

func TestASequenceTakesItsNumberWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	before := map[string]string{"f/00001.png": "old", "f-2": "a file"}
	writeFiles(t, before)
	part := drafts(t, FailIfDifferent, "new", 2, "f/")
	if err := part.Publish(); err == nil {
		t.Error("a part was published over other frames")
	}
	part.Discard()
	if err := drafts(t, NumberIfDifferent, "new", 2, "f/").Publish(); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, map[string]string{"f/00001.png": "old", "f-2": "a file", "f-3/00000.png": "new", "f-3/00001.png": "new"})
}

func TestANumberAvoidsTheOtherOutputsOfItsRun(t *testing.T) {
	t.Chdir(t.TempDir())
	set := drafts(t, Number, "clip", 1, "a.rle")
	if _, err := set.Open(Place{Path: "a.rle"}); err != nil {
		t.Fatal(err)
	}
	if err := set.Publish(); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, map[string]string{"a.rle": "", "a-2.rle": "clip"})
}
