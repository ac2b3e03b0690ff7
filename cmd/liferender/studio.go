package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"runtime"

	"github.com/liferender/liferender/cmd/liferender/internal/studio"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
)

func serveStudio(ctx context.Context, j *job) error {
	// Without ffmpeg the page only lacks video, but one that was named must work.
	if named := j.Options.FFmpeg; named != "" {
		if _, err := ffmpeg.Find(named); err != nil {
			return err
		}
	}
	server, err := studio.Listen(j.Port, j.Options.FFmpeg)
	if refusal := new(net.OpError); errors.As(err, &refusal) {
		return fmt.Errorf("cannot listen on port %d (%w); choose another, or let --port 0 find a free one", j.Port, refusal.Err)
	} else if err != nil {
		return err
	}
	fmt.Println("The studio is at", server.URL())
	j.say("Press Ctrl-C to stop it.")
	if !j.NoOpen {
		// Some openers only return when the browser quits.
		go func() {
			if err := browserCommand(runtime.GOOS, server.URL()).Run(); err != nil && ctx.Err() == nil {
				j.warn("cannot open a browser (%v); open the address yourself", err)
			}
		}()
	}
	return server.Serve(ctx)
}

// browserCommand returns the command that shows url in the user's browser.
func browserCommand(goos, url string) *exec.Cmd {
	switch goos {
	case "darwin":
		return exec.Command("open", url)
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	return exec.Command("xdg-open", url)
}
