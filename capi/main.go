// Command capi is the C interface of Throng, for -buildmode=c-shared. throng.h describes it.
package main

// #include "glue.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"unsafe"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/fault"
)

func main() {}

// guard runs the body of an exported function, and turns its error or panic into a code.
func guard(body func() error) (code C.int) {
	defer func() {
		if cause := recover(); cause != nil {
			setMessage(fmt.Sprint("a fault in Throng: ", cause))
			code = C.THRONG_INTERNAL
		}
	}()
	err := body()
	if err == nil {
		return C.THRONG_OK
	}
	setMessage(err.Error())
	for _, class := range []struct {
		err  error
		code C.int
	}{
		{throng.ErrNotFound, C.THRONG_NOT_FOUND}, {throng.ErrLimit, C.THRONG_LIMIT}, {throng.ErrNotSetUp, C.THRONG_NOT_SET_UP},
		{throng.ErrStaleHandle, C.THRONG_STALE_HANDLE}, {throng.ErrClosed, C.THRONG_CLOSED}, {errNoSnapshot, C.THRONG_CLOSED},
		{context.Canceled, C.THRONG_INTERRUPTED}, {context.DeadlineExceeded, C.THRONG_INTERRUPTED},
		{fs.ErrNotExist, C.THRONG_IO}, {fs.ErrPermission, C.THRONG_IO},
	} {
		if errors.Is(err, class.err) {
			return class.code
		}
	}
	if _, ofFile := errors.AsType[*fs.PathError](err); ofFile {
		return C.THRONG_IO
	}
	return C.THRONG_INVALID
}

func setMessage(text string) {
	C.throng_set_message((*C.char)(unsafe.Pointer(unsafe.StringData(text))), C.size_t(len(text)))
}

// A registry gives C whole numbers for Go values. A number is never used twice, so one that is
// kept too long is an error and not another value.
type registry[T any] struct {
	mutex  sync.Mutex
	last   C.uint64_t
	values map[C.uint64_t]*T
}

func (r *registry[T]) add(value *T) C.uint64_t {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.values == nil {
		r.values = map[C.uint64_t]*T{}
	}
	r.last++
	r.values[r.last] = value
	return r.last
}

// get returns nil for a number that is not in use.
func (r *registry[T]) get(number C.uint64_t) *T {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.values[number]
}

// take is get, and forgets the number.
func (r *registry[T]) take(number C.uint64_t) *T {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	value := r.values[number]
	delete(r.values, number)
	return value
}

// maxCount is above any count that an engine could take. It catches a negative one that C has
// made unsigned.
const maxCount = 1 << 32

// array returns the caller's memory as count values of a Go type with the same layout.
func array[T, From any](first *From, count C.size_t) ([]T, error) {
	if count > maxCount || first == nil && count > 0 {
		return nil, fault.Invalid.Errorf("an array of %d at %p cannot be read: give its address and its count", count, first)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(first)), count), nil
}

var errNoResult = fault.Invalid.Errorf("the address for the result is NULL: give one")
