package frames

import (
	"errors"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct/life"
)

// These sort errors by errors.Is, those of packages seeds and palette too. One
// error may match several, so test for the narrower ones before ErrOptions. An
// error that matches none is the machine's, or that of a context, reader or writer.
var (
	// ErrInput matches a text, name, file or picture that cannot be used: a blank
	// text, an unknown name, an unreadable pattern.
	ErrInput = fault.ErrInput
	// ErrTooLarge matches an input, a canvas or a clip that is over a limit, and
	// a file that cannot fit in Options.MaxSize.
	ErrTooLarge = fault.ErrTooLarge
	// ErrMemory matches a world or a frame that needs more than MaxMemory.
	ErrMemory = fault.ErrMemory
	// ErrOptions matches an error that other options would avoid: a value out of
	// range, a contradiction, or a MaxSize or MaxMemory that is too low.
	ErrOptions = fault.ErrOptions
	// ErrNoLoop matches the error of Plan when Options.Loop cannot be met.
	ErrNoLoop = life.ErrNoLoop
)

// OptionAtFault returns the option that err blames, as the liferender command
// spells it but without dashes, such as "max-age". It returns "" if there is none.
func OptionAtFault(err error) string { return fault.FlagOf(err) }

var (
	errNoSeed = fault.Input.Errorf("", "the seed is nil")
	errNoClip = errors.New("the clip is empty; only planning makes one")
)
