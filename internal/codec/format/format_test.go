package format

import "testing"

func TestExtensions(t *testing.T) {
	for extension, want := range map[string]Format{
		".GIF": GIF, ".png": PNG, ".apng": APNG, ".JPG": JPEG, ".jpeg": JPEG, ".txt": Text, ".text": Text, ".lif": Life106, ".life": Life106, ".life105": Life105,
	} {
		if got, ok := OfExtension(extension); got != want || !ok {
			t.Errorf("%s is %v, want %v", extension, got, want)
		}
	}
	for _, f := range Nameable() {
		if got, _ := OfExtension(f.Extension()); got != f && f != Life105 {
			t.Errorf("%v ends in %s, which is %v", f, f.Extension(), got)
		}
	}
	for _, extension := range []string{"", ".", ".bmp", ".png sequence"} {
		if got, ok := OfExtension(extension); ok {
			t.Errorf("%q is %v", extension, got)
		}
	}
}
