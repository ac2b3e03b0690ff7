package output

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestWithin(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"in/sub/a": "", "inner/a": "", "out/sub/a": ""})
	full, _ := filepath.Abs("in/sub/a")
	cases := map[string]bool{"in": true, "in/sub/a": true, "in/new/b": true, "out/../in/b": true, full: true, "inner/a": false, "in/../out/sub/a": false, ".": false}
	if runtime.GOOS != "windows" { // where a link takes a privilege
		if err := cmp.Or(os.Symlink("../out/sub", "in/away"), os.Symlink("../out/new", "in/dangling"), os.Symlink("sub/a", "in/near"), os.Symlink("in", "alias")); err != nil {
			t.Fatal(err)
		}
		cases["in/away/a"], cases["in/away/../b"], cases["in/dangling"], cases["in/near"], cases["alias/sub/a"] = false, false, false, true, true
		if !Within("alias", "in/sub/a") {
			t.Error("a link to the folder is not the folder")
		}
	}
	for path, want := range cases {
		if Within("in", path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
	if Visible("in", "in/.keys/a") || !Visible(".mine", ".mine/a.csv") {
		t.Error("only the names below the folder can hide a file")
	}
}

// Remote only reads the text, so nothing is contacted.
func TestRemote(t *testing.T) {
	if Remote(".", `\\host\share\a.ttf`) != (runtime.GOOS == "windows") || Remote(`\\host\share\r`, `\\HOST\share\a.ttf`) || Remote(".", `D:\a.ttf`) {
		t.Error("only another share, on Windows, is remote")
	}
}
