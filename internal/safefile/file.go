package safefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A File is an output that is being written. It has no buffer.
type File struct {
	ctx    context.Context
	file   *os.File
	name   string // as the user gave it
	target string // what file is renamed to; "" for a device or a pipe
	sealed bool
	err    error // the first failure, after which nothing is committed
}

// Write creates the file at path from what fill writes.
func Write(ctx context.Context, path string, inputs []string, fill func(io.Writer) error) error {
	f, err := Create(ctx, path, inputs)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}

// Create starts an output. It refuses a path that is one of the inputs under
// any name. Once ctx ends, Write and Commit fail.
func Create(ctx context.Context, path string, inputs []string) (*File, error) {
	dest, err := examine(path, inputs)
	if err != nil {
		return nil, err
	}
	f := &File{ctx: ctx, name: path, target: dest.target}
	if dest.target == "" {
		f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	} else {
		folder, _ := filepath.Split(dest.target)
		f.file, err = os.OpenFile(folder+newHiddenName(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err != nil {
		return nil, Explain(path, err)
	}
	if dest.older != nil {
		_ = f.file.Chmod(dest.older.Mode().Perm()) // not every file system has modes
	}
	return f, nil
}

// Write implements [io.Writer].
func (f *File) Write(p []byte) (n int, err error) {
	if f.note(f.ctx.Err()) == nil {
		n, err = f.file.Write(p)
	}
	return n, f.note(err)
}

// Folder returns where scratch files for this output belong: on its own disk,
// or for a device or a pipe in the system's temporary folder.
func (f *File) Folder() string {
	if f.target == "" {
		return os.TempDir()
	}
	folder, _ := filepath.Split(f.target)
	return folder + "."
}

// Seal ends the writing, so that only the renaming is left for Commit, which then
// ignores the context. Outputs that belong together are all sealed first.
func (f *File) Seal() error {
	if !f.sealed && f.note(f.ctx.Err()) == nil {
		f.sealed = f.note(f.file.Close()) == nil
	}
	return f.err
}

// Commit puts the file in place, unless a Write has failed.
func (f *File) Commit() error {
	defer f.Discard()
	if f.Seal() == nil && f.target != "" && f.note(os.Rename(f.file.Name(), f.target)) == nil {
		f.target = ""
	}
	return f.err
}

// Discard removes what was written. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.file.Close() // the contents no longer matter
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// note keeps err if it is the first failure, and returns the first failure.
func (f *File) note(err error) error {
	if f.err == nil && err != nil {
		f.err = Explain(f.name, err)
	}
	return f.err
}

// Explain words a failure to write the output at path, leaving out the names
// of temporary files, which mean nothing to the user.
func Explain(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	mend := ""
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EFBIG):
		mend = "; free some space or write elsewhere"
	case errors.Is(err, fs.ErrNotExist):
		mend = "; create its folder first"
	case errors.Is(err, fs.ErrPermission):
		mend = "; change the permissions or write elsewhere"
	}
	return fmt.Errorf("cannot write %s: %w%s", path, err, mend)
}
