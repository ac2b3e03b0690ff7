package bytesize

import "testing"

func TestParse(t *testing.T) {
	for text, want := range map[string]int64{
		"8MB": 8e6, "8m": 8e6, "1.5 GB": 15e8, "256KiB": 256 << 10, "2gib": 2 << 30, "900": 900, "900B": 900,
		"": 0, "0": 0, "-1MB": 0, "NaN": 0, "Inf": 0, "MB": 0, "8XB": 0, "8iB": 0, "1e30": 0,
	} {
		if got, err := Parse(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("Parse(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestFormat(t *testing.T) {
	for n, want := range map[int64]string{0: "0 bytes", 999: "999 bytes", 58_049: "58 KB", 999_600: "1 MB", 10 << 20: "10.5 MB"} {
		if got := Format(n); got != want {
			t.Errorf("Format(%d) = %q, want %q", n, got, want)
		}
	}
	for n, want := range map[int64]string{100: "100 bytes", 100 << 10: "100 KiB", 3 << 29: "1.5 GiB", 1000 << 20: "1000 MiB"} {
		if got := FormatBinary(n); got != want {
			t.Errorf("FormatBinary(%d) = %q, want %q", n, got, want)
		}
	}
}
