package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAMissingNodeIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := bundle(filepath.Join("../../..", program)); err == nil || !strings.Contains(err.Error(), "needs Node.js") {
		t.Errorf("got %v", err)
	}
}

func TestLockFilesNameNoRegistry(t *testing.T) {
	for _, folder := range []string{program, ".ci/web"} {
		lock, err := os.ReadFile(filepath.Join("../../..", folder, "package-lock.json"))
		if found := regexp.MustCompile(`"resolved".*`).Find(lock); err != nil || found != nil {
			t.Errorf("%s: %s %v", folder, found, err)
		}
	}
}

func TestLimitIsOnAllFilesGzipped(t *testing.T) {
	noise := make([]byte, mostBytes/2+100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	site := fstest.MapFS{"noise": {Data: noise}, "folder/zeros": {Data: make([]byte, 2*mostBytes)}}
	if size, err := publish(site, t.TempDir()); err != nil || size < len(noise) {
		t.Errorf("a site that packs well has %d bytes: %v", size, err)
	}
	site["folder/noise"] = site["noise"]
	if size, err := publish(site, t.TempDir()); err == nil {
		t.Errorf("a site of %d bytes passes", size)
	}
}
