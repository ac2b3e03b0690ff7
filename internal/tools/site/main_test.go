package main

import (
	"math/rand/v2"
	"testing"
	"testing/fstest"
)

func TestLimitIsOnAllFilesGzipped(t *testing.T) {
	noise := make([]byte, 2_600_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	site := fstest.MapFS{"noise": {Data: noise}, "folder/zeros": {Data: make([]byte, 6_000_000)}}
	if size, err := publish(site, t.TempDir()); err != nil || size < len(noise) {
		t.Errorf("a site that packs well has %d bytes: %v", size, err)
	}
	site["folder/noise"] = site["noise"]
	if size, err := publish(site, t.TempDir()); err == nil {
		t.Errorf("a site of %d bytes passes", size)
	}
}
