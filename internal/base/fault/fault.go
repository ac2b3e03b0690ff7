// Package fault sorts errors by what would mend them, and names the option to change
// where there is one. Messages are written with flags, and read with the names of
// the library's fields until the command asks for flags again.
package fault

import (
	"cmp"
	"errors"
	"fmt"
)

// A Kind is a set of things that went wrong.
type Kind uint8

// The kinds.
const (
	Usage    Kind = 1 << iota // a value out of range, or a contradiction
	Input                     // a text, name, file or picture that makes no seed
	TooLarge                  // over a limit of size
	Memory                    // over the limit of memory
)

// What errors.Is matches. ErrOptions is for Usage, and for any error with a flag.
var (
	ErrOptions  = errors.New("wrong options")
	ErrInput    = errors.New("bad input")
	ErrTooLarge = errors.New("too large")
	ErrMemory   = errors.New("out of memory")
)

// An Error is an error of a known kind.
type Error struct {
	Kind Kind
	// Flag is the long name of the flag to change, if there is one.
	Flag    string
	Message string
	cause   error
}

func (e *Error) Error() string { return WithFields(e.Message) }

func (e *Error) Unwrap() error { return e.cause }

// Is reports whether target stands for one of e's kinds.
func (e *Error) Is(target error) bool {
	switch target {
	case ErrOptions:
		return e.Kind&Usage != 0 || e.Flag != ""
	case ErrInput:
		return e.Kind&Input != 0
	case ErrTooLarge:
		return e.Kind&TooLarge != 0
	case ErrMemory:
		return e.Kind&Memory != 0
	}
	return false
}

// Errorf returns an error of kind k. One of Usage opens with its flag.
func (k Kind) Errorf(flag, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if flag != "" && k&Usage != 0 {
		message = "--" + flag + " " + message
	}
	return &Error{Kind: k, Flag: flag, Message: message}
}

// Default gives err the kind k, unless it is nil or has a kind already.
func (k Kind) Default(err error) error {
	if _, known := errors.AsType[*Error](err); known || err == nil {
		return err
	}
	return &Error{Kind: k, Message: err.Error(), cause: err}
}

// IsUsage reports whether err is of the kind Usage.
func IsUsage(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Kind&Usage != 0
}

// FlagOf returns the flag that err blames, or "".
func FlagOf(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Flag
	}
	return ""
}

// Errorf returns an error of Usage whose message opens with the flag.
func Errorf(flag, format string, args ...any) error { return Usage.Errorf(flag, format, args...) }

// Wrap blames err, unless it is nil, on the flag.
func Wrap(flag string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Kind: Usage, Flag: flag, Message: "--" + flag + ": " + err.Error(), cause: err}
}

// If returns an error of Usage if there is a clash. Gather several with cmp.Or.
func If(clash bool, flag, reason string) error {
	if !clash {
		return nil
	}
	return Errorf(flag, "%s", reason)
}

// Range returns an error of Usage unless v is from least to most. NaN is in no range.
func Range[T cmp.Ordered](flag string, v, least, most T) error {
	if v >= least && v <= most {
		return nil
	}
	return Errorf(flag, "must be from %v to %v, not %v", least, most, v)
}
