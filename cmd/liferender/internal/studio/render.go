package studio

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
)

func (s *Server) serveRender(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/x-ndjson")
	out := &reply{w: w}
	// The slot comes first, so that it bounds the uploads in memory too.
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-time.After(s.limits.queue):
		out.fail(http.StatusServiceUnavailable, errors.New("the studio is busy with other renders; try again when they are done"))
		return
	case <-r.Context().Done():
		return
	}
	// A client that stops reading must not keep its slot.
	const lastWords = 5 * time.Second
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(s.limits.render + lastWords)) // fails only if closed
	ctx, cancel := context.WithTimeout(r.Context(), s.limits.render)
	defer cancel()

	o, err := s.limits.readOrder(w, r)
	if err == nil {
		err = s.render(ctx, o, out)
	}
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = tooMuch("", "the render takes too long", fmt.Sprintf("%g seconds", s.limits.render.Seconds()))
	}
	if err != nil {
		out.fail(http.StatusBadRequest, err)
	}
}

// render takes the same steps as the command, and sends the preview on the way.
func (s *Server) render(ctx context.Context, o *order, out *reply) error {
	// The command is the way out of a limit, so it is sent before those apply.
	if err := cmp.Or(out.send(event{Equivalent: new(o.equivalent())}), checkOrder(o)); err != nil {
		return err
	}
	o.Options.FFmpeg, o.Options.MaxMemory = s.ffmpeg, mostMemory
	subject, err := o.subject()
	if err != nil {
		return err
	}
	// Whatever stops a sketch is for the plan below to report.
	if first, ok := o.sketch(ctx, subject); ok {
		if err := out.send(event{Sketch: first}); err != nil {
			return err
		}
	}
	clip, err := subject.Plan(ctx, o.Options, o.format)
	if err != nil {
		return err
	}
	if err := checkClip(clip, o.format); err != nil {
		return err
	}
	info := clip.Info()
	if err := out.send(event{Clip: &outline{
		Width: info.Size.X, Height: info.Size.Y, Frames: clip.Encoding(frames.APNG).Frames, Seconds: info.Duration.Seconds(),
		Summary: info.Summary, Notes: slices.Concat(subject.Bare.Info().Warnings, info.Notes),
	}}); err != nil {
		return err
	}
	if err := s.sendPreview(ctx, clip, out); err != nil {
		return err
	}
	return s.sendFile(ctx, clip, o.format, out)
}

// subject blames an error that names no setting on the one that gives the seed.
func (o *order) subject() (*settings.Subject, error) {
	subject, err := o.Subject(o.upload.open)
	if err != nil && (!fault.IsUsage(err) || fault.FlagOf(err) == "") {
		err = &fault.Error{Flag: o.Values.Source(), Message: err.Error()}
	}
	return subject, err
}

// sketch draws a card as a still. Planning a file that has to fit a size means
// encoding it, perhaps many times, and this shows the look meanwhile. Any other
// seed would be framed differently as a still.
func (o *order) sketch(ctx context.Context, subject *settings.Subject) (*sketch, bool) {
	if !o.IsCard() {
		return nil, false
	}
	var png bytes.Buffer
	still, err := subject.Plan(ctx, o.Options, frames.PNG)
	if err != nil || checkClip(still, frames.PNG) != nil || still.Encode(ctx, &png, frames.PNG) != nil {
		return nil, false
	}
	size := still.Info().Size
	return &sketch{size.X, size.Y, png.Bytes()}, true
}

// sendPreview sends the frames of the very clip that is downloaded. They are
// cut from an APNG, which has the same pixels as a GIF or a WebP, is the
// quickest to make, and falls apart into pictures that any browser decodes.
func (s *Server) sendPreview(ctx context.Context, clip *frames.Clip, out *reply) error {
	splitter := &splitter{yield: func(p patch) error { return out.send(event{Patch: &p}) }}
	return clip.Encode(ctx, &meter{w: splitter, limit: s.limits.output}, frames.APNG)
}

func (s *Server) sendFile(ctx context.Context, clip *frames.Clip, f frames.Format, out *reply) error {
	pieces := bufio.NewWriterSize(out, 256<<10)
	file := &meter{w: pieces, limit: s.limits.output}
	if err := clip.Encode(ctx, file, f); err != nil {
		return err
	}
	if err := pieces.Flush(); err != nil {
		return err
	}
	return out.send(event{Size: bytesize.Format(file.written)})
}
