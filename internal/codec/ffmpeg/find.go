//go:build !js

package ffmpeg

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
)

// Find returns the path of the ffmpeg program with the given name or path. An
// empty name means the ffmpeg on PATH.
func Find(program string) (string, error) {
	if program == "" {
		path, err := exec.LookPath("ffmpeg")
		if err != nil {
			return "", fmt.Errorf("video needs ffmpeg, which is not on PATH: %s", installHint())
		}
		return path, nil
	}
	path, err := exec.LookPath(program)
	if err != nil {
		// The outer errors only repeat the name.
		for errors.Unwrap(err) != nil {
			err = errors.Unwrap(err)
		}
		return "", fmt.Errorf("cannot run %q as ffmpeg (%w): correct the path, or %s", program, err, installHint())
	}
	return path, nil
}

func installHint() string {
	switch runtime.GOOS {
	case "darwin":
		return `install it with "brew install ffmpeg"`
	case "windows":
		return `install it with "winget install ffmpeg"`
	case "linux":
		return `install it with "sudo apt install ffmpeg" or your system's equivalent`
	}
	return "install it from https://ffmpeg.org/download.html"
}
