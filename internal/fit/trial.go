package fit

import (
	"context"
	"errors"
	"maps"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/internal/script"
)

var (
	errTooBig    = errors.New("file too big")
	errHeadsOver = errors.New("file seems to be getting too big")
	errTooLow    = errors.New("economy too great")
)

// trials are the clips on the rungs of a ladder, made as they are needed.
type trials struct {
	Job
	full    *script.Script
	rungs   []direct.Economy
	clips   map[int]*Clip
	weights map[int]float64
}

// descend returns the clip on the highest rung that fits, or else on the lowest.
func (j Job) descend(ctx context.Context, full *script.Script, rungs []direct.Economy) (*Clip, direct.Economy, bool, error) {
	t := &trials{j, full, rungs, map[int]*Clip{}, map[int]float64{}}
	top, err := t.clipOn(ctx, 0)
	if err != nil {
		return nil, direct.Economy{}, false, err
	}
	first := 0
	if j.likelyFits(top.Script) {
		switch _, err := j.measure(ctx, top, untilHeadingOver); {
		case err == nil:
			return top, rungs[0], true, nil
		case errors.Is(err, errTooBig):
			first = 1
		case !errors.Is(err, errHeadsOver):
			return nil, direct.Economy{}, false, err
		}
	}
	s := search{
		guess: func(i int) (float64, error) { return t.guess(ctx, i) },
		weigh: func(i int) (float64, error) { return t.weigh(ctx, i) },
	}
	best, fits, err := s.run(first, len(rungs))
	return t.clips[best], rungs[best], fits, err
}

// likelyFits reports whether a guess at s would most likely be wasted.
func (j Job) likelyFits(s *script.Script) bool {
	const pixelsAByte = 16 // few clips need more
	for _, kind := range j.Config.Formats {
		if limit, strict := j.sizeLimit(s, kind); strict && limit < int64(s.Size.X*s.Size.Y)*int64(s.CountFrames())/pixelsAByte {
			return j.Set != nil && j.Set.settled
		}
	}
	return true
}

func (t *trials) clipOn(ctx context.Context, i int) (c *Clip, err error) {
	if c = t.clips[i]; c != nil {
		return c, nil
	}
	s, e := t.full, t.rungs[i]
	if e != (direct.Economy{}) {
		s, err = t.write(ctx, e)
	}
	if err == nil {
		c, err = t.clip(s, e)
	}
	if fault.IsUsage(err) && i > 0 { // too small for its caption, say
		return nil, errTooLow
	}
	t.clips[i] = c
	return c, err
}

func (t *trials) guess(ctx context.Context, i int) (weight float64, err error) {
	c, err := t.clipOn(ctx, i)
	if err != nil {
		return 0, err
	}
	for kind, limit := range t.limits(c.Script) {
		if !c.Renderer.WorthEstimating(kind) {
			return t.weigh(ctx, i)
		}
		size, err := c.Renderer.Estimate(ctx, kind)
		if err != nil {
			return 0, err
		}
		weight = max(weight, size/float64(limit))
	}
	return weight, nil
}

func (t *trials) weigh(ctx context.Context, i int) (float64, error) {
	if weight, known := t.weights[i]; known {
		return weight, nil
	}
	c, err := t.clipOn(ctx, i)
	if err != nil {
		return 0, err
	}
	how := toTheEnd
	if i == len(t.rungs)-1 { // by how much it fails is of no use
		how = untilOver
	}
	if t.weights[i], err = t.measure(ctx, c, how); errors.Is(err, errTooBig) {
		t.weights[i], err = 2, nil
	}
	return t.weights[i], err
}

// limits has the most bytes for each format that has a limit.
func (j Job) limits(s *script.Script) map[format.Format]int64 {
	all := map[format.Format]int64{}
	for _, kind := range j.Config.Formats {
		if limit, _ := j.sizeLimit(s, kind); limit > 0 {
			if all[kind] = limit; j.Set != nil && !j.Set.settled { // the others may have longer names
				all[kind] -= limit / 25
			}
		}
	}
	return all
}

// A patience is how long a file is made that does not fit.
type patience int

const (
	toTheEnd patience = iota
	untilOver
	untilHeadingOver
)

// measure encodes c in each format that has a limit, keeps the files, and returns the greatest
// share of its limit that one takes.
func (j Job) measure(ctx context.Context, c *Clip, how patience) (weight float64, err error) {
	const margin = 1.1 // as most clips are busiest at first
	files, limits := map[format.Format]*File{}, j.limits(c.Script)
	var outputs []render.Output
	for _, kind := range j.Config.Formats {
		if limits[kind] == 0 || files[kind] != nil {
			continue
		}
		file := &File{limit: limits[kind], keep: true, hasty: how != toTheEnd}
		out := render.Output{Format: kind, Writer: file, Stored: &file.Frames}
		if how == untilHeadingOver && kind == format.GIF && c.Renderer.WorthEstimating(kind) { // the others come all at once
			out.Progress = func(done, total int) {
				file.headsOver = 8*done >= total && float64(file.size)*float64(total) > margin*float64(file.limit)*float64(done)
			}
		}
		files[kind], outputs = file, append(outputs, out)
	}
	if err := c.Renderer.Encode(ctx, j.Progress, outputs...); err != nil {
		return 0, err
	}
	for _, f := range files {
		weight = max(weight, float64(f.size)/float64(f.limit))
	}
	maps.DeleteFunc(files, func(_ format.Format, f *File) bool { return !f.keep })
	c.Files = files
	return weight, nil
}

// A File counts what is written to it.
type File struct {
	Data   []byte
	Frames int

	size, limit            int64
	keep, hasty, headsOver bool
}

func (s *File) Write(p []byte) (int, error) {
	switch s.size += int64(len(p)); {
	case s.hasty && s.size > s.limit:
		return 0, errTooBig
	case s.headsOver:
		return 0, errHeadsOver
	case s.size > min(s.limit, 32<<20): // of no use, or cheaper to make again than to hold
		s.keep, s.Data = false, nil
	case s.keep:
		s.Data = append(s.Data, p...)
	}
	return len(p), nil
}
