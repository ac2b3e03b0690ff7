package codectest

import (
	"os"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
)

// CurrentFFmpeg returns the path of an ffmpeg of version 9 or later, which treats
// colours otherwise than the one that Debian has.
func CurrentFFmpeg(t *testing.T) string {
	t.Helper()
	const variable = "LIFERENDER_TEST_FFMPEG"
	if os.Getenv(variable) == "" {
		testenv.Missing(t, variable+" does not name a current ffmpeg")
	}
	return testenv.Program(t, os.Getenv(variable))
}

// EachFFmpeg runs a test with the ffmpeg on PATH, and with a current one.
func EachFFmpeg(t *testing.T, test func(t *testing.T, ffmpeg string)) {
	t.Run("on PATH", func(t *testing.T) { test(t, testenv.Program(t, "ffmpeg")) })
	t.Run("current", func(t *testing.T) { test(t, CurrentFFmpeg(t)) })
}
