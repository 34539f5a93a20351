// Package fault sorts the engine's errors into classes that errors.Is can tell
// apart, without changing their words. The root package exports the classes.
package fault

import (
	"context"
	"errors"
	"fmt"
)

// A Class is a kind of error, for use as the target of errors.Is.
type Class struct{ name string }

// The classes.
var (
	Invalid  = &Class{"invalid value"}
	NotFound = &Class{"not found"}
	Limit    = &Class{"over a limit"}
	NotSetUp = &Class{"not set up"}
)

func (c *Class) Error() string { return c.name }

// Errorf is fmt.Errorf for an error of this class.
func (c *Class) Errorf(format string, args ...any) error {
	return classified{fmt.Errorf(format, args...), c}
}

// Wrap puts an error from another package in this class. It leaves alone nil, an
// error that has a class already, and the end of a context.
func (c *Class) Wrap(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if _, has := errors.AsType[classified](err); has {
		return err
	}
	return classified{err, c}
}

type classified struct {
	error
	class *Class
}

func (e classified) Unwrap() []error { return []error{e.error, e.class} }
