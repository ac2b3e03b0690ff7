//go:build !js

package ffmpeg

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/liferender/liferender/internal/base/fault"
)

// spareH264 stand in for libx264, which builds under the LGPL lack. ffmpeg lists
// them even where their hardware or library is missing, so each must be tried.
var spareH264 = [...]string{"libopenh264", "h264_videotoolbox", "h264_mf", "h264_nvenc", "h264_qsv", "h264_amf"}

// encoder returns the options that choose and set an encoder of those that this ffmpeg has listed.
func (j Job) encoder(ctx context.Context, listed []string) (string, error) {
	name, options := j.usualEncoder()
	// A script that wraps ffmpeg may give no list, and yet encode.
	if listed == nil || slices.Contains(listed, name) {
		return "-c:v " + name + " " + options, ctx.Err()
	}
	lack, instead := "has no "+name+" encoder", ".mp4 or .webp"
	if j.Stream.Transparent {
		instead = ".webp or .apng"
	}
	if name == "libx264" {
		for _, spare := range spareH264 {
			if options := j.spareEncoder(spare); slices.Contains(listed, spare) && j.works(ctx, options) {
				return options, nil
			}
		}
		lack, instead = fmt.Sprintf("has no libx264, nor another H.264 encoder that works at %dx%d", j.Stream.Width, j.Stream.Height), ".webm or .webp"
	}
	return "", cmp.Or(ctx.Err(), fmt.Errorf(fault.WithFields("%s %s: write %s instead, or get a full ffmpeg (%s) and name it with --ffmpeg"),
		j.Program, lack, instead, installHint()))
}

func (j Job) usualEncoder() (name, options string) {
	const vp9 = "-b:v 0 -deadline good -cpu-used 4 -row-mt 1"
	switch {
	case j.Container == WebM && j.Stream.Transparent:
		return "libvpx-vp9", vp9 + " -pix_fmt yuva420p -auto-alt-ref 0 -crf " + strconv.Itoa(j.loss(63, 7))
	case j.Container == WebM:
		return "libvpx-vp9", vp9 + " -pix_fmt yuv420p -crf " + strconv.Itoa(j.loss(63, 7))
	case j.Stream.Transparent:
		// A fixed quantiser also spares the encoder its slow search for one.
		return "prores_ks", "-profile:v 4444 -vendor apl0 -pix_fmt yuva444p10le -alpha_bits 8 -qscale:v " + strconv.Itoa(j.loss(14, 1))
	}
	// A CRF of 0 would select a lossless profile that few players have.
	return "libx264", fmt.Sprintf("-preset medium -tune animation -pix_fmt yuv420p -crf %d %s %s", j.loss(45, 3), j.withinLevel(), j.profile())
}

// profile returns the options, if any, that keep H.264 to what a simple decoder takes.
func (j Job) profile() string {
	if j.Stream.Decoder.Simple {
		return "-profile:v main -bf 0"
	}
	return ""
}

// spareEncoder returns the options that bring one of spareH264 near x264's look.
func (j Job) spareEncoder(name string) string {
	if name == "libopenh264" {
		// It has no CRF, but its quantiser can be pinned, or given a floor.
		control := fmt.Sprintf("-qmax %d", j.loss(49, 7))
		if j.Stream.Decoder.BitRate > 0 {
			control = fmt.Sprintf("-qmax 51 -rc_mode bitrate -b:v %.0f", j.bitRate())
		}
		return fmt.Sprintf("-c:v libopenh264 -pix_fmt yuv420p %s -g 250 -qmin %d %s", cmp.Or(j.profile(), "-profile:v high"), j.loss(49, 7), control)
	}
	// A bit rate is the one control that all the others share.
	options := fmt.Sprintf("-c:v %s -pix_fmt nv12 -b:v %.0f", name, j.bitRate())
	if name == "h264_mf" { // it writes Baseline, and knows no profile by name
		return options
	}
	return options + " " + j.profile()
}

// encoders has those of each program, as to ask takes longer than a short video does.
var encoders sync.Map

// listEncoders returns the names of ffmpeg's encoders, or nil if it gives none.
func (j Job) listEncoders(ctx context.Context) (names []string) {
	if known, ok := encoders.Load(j.Program); ok {
		return known.([]string)
	}
	list, err := command(ctx, j.Program, "-hide_banner", "-encoders").Output()
	for line := range strings.Lines(string(list)) {
		if words := strings.Fields(line); len(words) > 2 && len(words[0]) == len("V.....") && (words[0][0] == 'V' || words[0][0] == 'A') {
			names = append(names, words[1])
		}
	}
	if err == nil {
		encoders.Store(j.Program, names)
	}
	return names
}

// works reports whether an encoder takes a frame of the job's size and rate.
func (j Job) works(ctx context.Context, encoder string) bool {
	s := j.input()
	cmd := command(ctx, j.Program, strings.Fields(quiet+" "+j.rawSource("gray")+" "+encoder+" -f null -")...)
	cmd.Stdin = bytes.NewReader(make([]byte, s.Width*s.Height))
	return cmd.Run() == nil
}
