//go:build !unix

package guard

import (
	"slices"
	"testing"
)

// Clone returns a plain copy of values: guard pages are set up on Unix only.
func Clone[T any](_ testing.TB, values []T) []T { return slices.Clone(values) }
