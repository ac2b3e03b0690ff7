// Package usage marks the errors that a different choice of options would fix,
// as opposed to those that come from the data or the machine.
package usage

import (
	"cmp"
	"errors"
	"fmt"
)

// Err matches every Error, for errors.Is.
var Err = errors.New("wrong options")

// An Error is a wrong value or a contradiction among options.
type Error struct {
	// Flag is the long name of the flag to change, if there is one.
	Flag    string
	Message string
}

func (e *Error) Error() string { return e.Message }

// Is reports whether target is Err.
func (e *Error) Is(target error) bool { return target == Err }

// Errorf returns an Error whose message opens with the flag.
func Errorf(flag, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if flag != "" {
		message = "--" + flag + " " + message
	}
	return &Error{flag, message}
}

// Wrap blames err, unless it is nil, on the flag.
func Wrap(flag string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{flag, "--" + flag + ": " + err.Error()}
}

// If returns an Error if there is a clash. Gather several with cmp.Or.
func If(clash bool, flag, reason string) error {
	if !clash {
		return nil
	}
	return Errorf(flag, "%s", reason)
}

// Range returns an Error unless v is from least to most. NaN is in no range.
func Range[T cmp.Ordered](flag string, v, least, most T) error {
	if v >= least && v <= most {
		return nil
	}
	return Errorf(flag, "must be from %v to %v, not %v", least, most, v)
}
