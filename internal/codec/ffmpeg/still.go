//go:build !js

package ffmpeg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// onlyStdin is for the input cache:pipe:0. The cache lets ffmpeg seek in a pipe, so we have no file to leave behind.
const onlyStdin = "-protocol_whitelist cache,pipe -read_ahead_limit -1"

// Still returns the first picture of a file as a PNG, not turned upright. program
// is as for Find, and graph is a filter graph or empty. ffmpeg is held to one
// demuxer, 64 megapixels and a minute, and can open nothing else.
func Still(ctx context.Context, program string, file []byte, demuxer, graph string) ([]byte, error) {
	path, err := Find(program)
	if err != nil && program == "" {
		err = errors.New("it is not on PATH; " + installHint())
	}
	if err != nil {
		return nil, err
	}
	args := strings.Fields(quiet + " " + onlyStdin + " -max_pixels 64000000 -noautorotate -f " + demuxer + " -i cache:pipe:0")
	if graph != "" {
		args = append(args, "-filter_complex", graph)
	}
	args = append(args, strings.Fields("-frames:v 1 -c:v png -pix_fmt rgba -compression_level 1 -f image2pipe pipe:1")...)
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Stdin, cmd.WaitDelay = bytes.NewReader(file), pipeDelay
	// What ffmpeg says here is about its insides, and would help nobody.
	if png, err := cmd.Output(); err == nil && len(png) > 0 {
		return png, nil
	}
	return nil, fmt.Errorf("%s cannot read this one; a newer version may", path)
}
