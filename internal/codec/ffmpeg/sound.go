//go:build !js

package ffmpeg

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/codec/wav"
)

// rawSound is the form of package wav.
const rawSound = "-f s16le -ar 48000 -ac 2"

// addSound writes the job's sound into a folder, and returns the arguments that
// read it and those that encode it. A second pipe would not work on Windows.
func (j Job) addSound(dir string, listed []string) (input []string, encoder string, err error) {
	if j.Sound == nil {
		return nil, "", nil
	}
	file, err := os.Create(filepath.Join(dir, "sound"))
	if err != nil {
		return nil, "", err
	}
	err = j.Sound(file)
	size, seekErr := file.Seek(0, io.SeekCurrent)
	input = append(strings.Fields(rawSound), "-i", "file:"+file.Name())
	return input, j.soundEncoder(size/wav.SampleBytes, listed), cmp.Or(err, seekErr, file.Close())
}

func (j Job) soundEncoder(samples int64, listed []string) string {
	kilobits := min(192*math.Exp2(float64(cmp.Or(j.Quality, defaultQuality)-defaultQuality)/28), 256)
	if j.Stream.Decoder.BitRate > 0 { // the picture leaves a tenth of it
		kilobits = min(kilobits, 128)
	}
	switch {
	case j.Container == WebM && (listed == nil || slices.Contains(listed, "libopus")):
		return fmt.Sprintf("-c:a libopus -b:a %.0fk", kilobits*2/3)
	case j.Container == WebM:
		return fmt.Sprintf("-c:a opus -strict experimental -b:a %.0fk", kilobits)
	}
	// AAC opens with some samples of its own, which only an edit list could hide. So they take the
	// place of our first, and the rest keep their time. The cut would click, and so would a loop's end.
	const priming, edge = 1024, wav.Rate / 200
	// On pure tones, the usual coder and its shortcuts add bursts of noise that are 20 dB stronger.
	const aac = "-c:a aac -aac_coder fast -aac_pns 0 -aac_is 0"
	skip := min(priming, samples/2)
	return fmt.Sprintf("-af atrim=start_sample=%d,afade=t=in:ss=%[1]d:ns=%d,afade=t=out:ss=%d:ns=%[2]d %[4]s -b:a %.0fk",
		skip, edge, max(samples-edge, 0), aac, kilobits)
}

// ReadTrack gives w the first audio of a file, or at least so many samples of it. program is
// as for Find. ffmpeg is given the file's bytes, and can open nothing else, so no playlist plays.
func ReadTrack(ctx context.Context, program string, track io.Reader, w io.Writer, samples int) error {
	path, err := Find(program)
	if err != nil && program == "" {
		err = errors.New("a track needs ffmpeg, which is not on PATH: " + installHint())
	}
	if err != nil {
		return err
	}
	// A stray bad frame or tag is common in files that play well, and passes.
	cmd := command(ctx, path, strings.Fields(fmt.Sprintf("%s %s -i cache:pipe:0 -map 0:a:0 -max_error_rate 0.01 -af asetpts=N/SR/TB -t %d %s pipe:1",
		quiet, onlyStdin, samples/wav.Rate+1, rawSound))...)
	var said damage
	cmd.Stdin, cmd.Stdout, cmd.Stderr = track, w, &said
	err = cmd.Run()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case bool(said) || failed && exit.Exited():
		return ErrTrack
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return fmt.Errorf("ffmpeg failed (%w)", err)
	}
	return nil
}

// damage is true once ffmpeg has told of a part that is missing, after which it still ends well.
type damage bool

func (d *damage) Write(p []byte) (int, error) {
	for _, sign := range [...]string{"partial file", "CRC mismatch", "Invalid PCM packet", "decode_frame() failed"} {
		*d = *d || damage(bytes.Contains(p, []byte(sign)))
	}
	return len(p), nil
}
