package bytesize

import "testing"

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
