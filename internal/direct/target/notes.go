package target

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
)

// Notes has a line for each format in which s does not suit the destination.
func (t *Target) Notes(s *script.Script, formats format.Set) (notes []string) {
	for _, f := range format.Nameable() {
		if t.Name == "" || !f.Is(format.Sized) || !slices.Contains(formats, f) {
			continue
		}
		if l, taken := t.limitsOf(f); !taken {
			notes = append(notes, fmt.Sprintf("%s does not take %v; it takes %s", t.Name, f, t.formatNames()))
		} else if broken := slices.Concat(l.canvasFaults(s, f), l.timeFaults(s, f)); broken != nil {
			notes = append(notes, t.note(f, broken))
		}
	}
	return notes
}

// Overweight returns a note if a finished file of format f is too large for the
// destination, as options may make it; or else "".
func (t *Target) Overweight(f format.Format, size int64, frames int, length time.Duration) string {
	l, taken := t.limitsOf(f)
	l.Bytes = l.bytesOf(frames)
	var broken script.Notes
	rate := 8 * float64(size) / length.Seconds()
	broken.AddIf(l.Bytes > 0 && size > l.Bytes, "%s, where the most is %s", bytesize.Format(size), bytesize.Format(l.Bytes))
	broken.AddIf(l.BitRate > 0 && rate > float64(l.BitRate), "%.3g Mbit/s, where the most is %d", rate/1e6, l.BitRate/1e6)
	if !taken || broken == nil {
		return ""
	}
	return t.note(f, broken) + "; set --max-size below that"
}

func (t *Target) note(f format.Format, broken script.Notes) string {
	return fmt.Sprintf("the %v breaks the limits of %s: %s", f, t.Name, strings.Join(broken, "; "))
}

func (t *Target) formatNames() string {
	var names []string
	for _, a := range t.accepts {
		for _, f := range a.formats {
			name := f.String()
			if a.Frames == 1 && f.Is(format.Moving) {
				name = "still " + name
			}
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

func (l Limits) canvasFaults(s *script.Script, f format.Format) (broken script.Notes) {
	size := s.Size
	if f.Is(format.ByFFmpeg) {
		size = size.Add(image.Pt(size.X%2, size.Y%2))
	}
	add := func(is bool, limit string, args ...any) {
		broken.AddIf(is, "%dx%d, where %s", size.X, size.Y, fmt.Sprintf(limit, args...))
	}
	add(l.Exact != image.Point{} && size != l.Exact, "it must be %dx%d", l.Exact.X, l.Exact.Y)
	add(l.LongSide > 0 && max(size.X, size.Y) != l.LongSide, "the longer side must be %d", l.LongSide)
	add(!within(l.Least, size), "the least is %dx%d", l.Least.X, l.Least.Y)
	most := fmt.Sprintf("%dx%d", l.Most.X, l.Most.Y)
	if l.Upright.X > 0 {
		most += fmt.Sprintf(" or %dx%d", l.Upright.X, l.Upright.Y)
	}
	add(l.Most.Y > 0 && !within(size, l.Most) && !within(size, l.Upright), "the most is %s", most)
	shape := float64(size.X) / float64(size.Y)
	add(shape < l.Tallest, "the tallest shape is 1:%.3g", 1/l.Tallest)
	add(l.Widest > 0 && shape > l.Widest, "the widest shape is %.3g:1", l.Widest)
	add(l.Most.Y == 0 && l.Most.X > 0 && size.X > l.Most.X, "the widest is %d", l.Most.X)
	add(l.Area > 0 && size.X*size.Y > l.Area, "the most is %d pixels", l.Area)
	return broken
}

func within(size, most image.Point) bool { return size.X <= most.X && size.Y <= most.Y }

func (l Limits) timeFaults(s *script.Script, f format.Format) (broken script.Notes) {
	if !f.Is(format.Moving) {
		return nil
	}
	frames := s.CountFrames()
	rate, pixels := s.RateIn(f), frames*s.Size.X*s.Size.Y
	length := rate.Duration(s.TicksIn(f))
	broken.AddIf(l.Frames > 0 && frames > l.Frames, "%d frames, where the most is %d", frames, l.Frames)
	broken.AddIf(l.Pixels > 0 && pixels > l.Pixels, "%d million pixels in all, where the most is %d", pixels/1e6, l.Pixels/1e6)
	broken.AddIf(l.MostFPS > 0 && rate.PerSecond() > float64(l.MostFPS), "%.5g frames a second, where the most is %d", rate.PerSecond(), l.MostFPS)
	broken.AddIf(length < l.Shortest, "%g s, where the least is %g", length.Seconds(), l.Shortest.Seconds())
	broken.AddIf(l.Longest > 0 && length > l.Longest, "%g s, where the most is %g", length.Seconds(), l.Longest.Seconds())
	return broken
}
