package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A destination is where an output's name leads.
type destination struct {
	target string      // the name after symbolic links; "" for a device or a pipe
	older  fs.FileInfo // the file to be replaced, if any
}

// Check reports what is wrong with path as an output, without writing to it.
func Check(path string, inputs []string) error {
	_, err := examine(path, inputs)
	return err
}

func examine(path string, inputs []string) (destination, error) {
	if path == "" {
		return destination{}, errors.New("the output has no name; give it one")
	}
	older, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		target := followLinks(path)
		folder, _ := filepath.Split(target)
		if _, err := os.Stat(folder + "."); err != nil {
			return destination{}, Explain(path, err)
		}
		return destination{target: target}, nil
	case err != nil:
		return destination{}, Explain(path, err)
	case older.IsDir():
		return destination{}, fmt.Errorf("cannot write %s: it is a folder; name a file", path)
	case !older.Mode().IsRegular():
		return destination{}, nil
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, older) {
			return destination{}, fmt.Errorf("cannot write %s: that would replace the input %s; choose another name", path, input)
		}
	}
	if namesDescriptor(path) {
		return destination{}, nil
	}
	if older.Mode().Perm()&0o222 == 0 {
		return destination{}, Explain(path, fs.ErrPermission)
	}
	return destination{target: followLinks(path), older: older}, nil
}

// namesDescriptor reports whether path stands for a file that the shell has
// opened for us, which must be written and not replaced.
func namesDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

// followLinks differs from filepath.EvalSymlinks in that the end need not
// exist. It never cleans a path, since ".." after a link is not lexical.
func followLinks(path string) string {
	const mostLinks = 255
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path)
			next = folder + next
		}
		path = next
	}
	return path
}
