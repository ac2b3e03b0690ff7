package main

import "testing"

func TestJoinData(t *testing.T) {
	const (
		before = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01"
		after  = "\x00\x02\x01x"
		cut    = "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab"
		joined = "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c"
	)
	if got, err := joinData([]byte(before + cut + after)); string(got) != before+joined+after {
		t.Errorf("got %q, %v", got, err)
	}
	for _, module := range []string{"", before + after, before + cut[:9], before + "\x0b\x03\x01\x01\x00"} {
		if _, err := joinData([]byte(module)); err == nil {
			t.Errorf("%q: got no error", module)
		}
	}
}
