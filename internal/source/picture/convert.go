package picture

import (
	"errors"
	"fmt"
	"image"
	"image/png"
)

// A Converter has ffmpeg turn a picture into a PNG, with the given demuxer, and a
// filter graph unless that is empty. It does not turn the picture upright.
type Converter func(file []byte, demuxer, graph string) ([]byte, error)

// converted reads what our decoders cannot. cause is their error, if there are any.
func (f format) converted(file []byte, convert Converter, cause error) (image.Image, error) {
	what := f.name + " pictures"
	if cause != nil {
		what = fmt.Sprintf("%s of this kind (%v)", what, cause)
	}
	if convert == nil || f.demuxer == "" {
		return nil, fmt.Errorf("%s are not supported; export it as PNG or JPEG", what)
	}
	h := heif{file: file, space: f.spaceOf(file)}
	if f.demuxer == heifDemuxer {
		h = readHEIF(file)
	}
	var m image.Image
	converted, err := convert(h.file, f.demuxer, h.graph)
	if err == nil {
		m, err = decoder{png.DecodeConfig, png.Decode}.first(converted)
	}
	if err == nil && !h.whole(m.Bounds().Size()) {
		err = errors.New("it gave only a part; a newer version may do better")
	}
	if err != nil {
		return nil, fmt.Errorf("%s are read through ffmpeg: %w; or export it as PNG or JPEG", what, err)
	}
	if h.profile == nil && h.primaries == 0 && !h.printed {
		// What a codec's own stream says, ffmpeg passes on. The gamma that it adds is a guess.
		h.space = pngSpace(converted)
		h.gamma = 0
	}
	if m, err = h.inSRGB(m); err != nil {
		return nil, err
	}
	return h.upright(m), nil
}
