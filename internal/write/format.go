package write

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Format is a kind of output file, named by its extension.
type Format string

// The formats.
const (
	CSV  Format = ".csv"
	PLY  Format = ".ply"
	USDA Format = ".usda"
	OBJ  Format = ".obj"
)

// FormatOf returns the allowed format that path's extension names, in any
// letter case. Standard output ("" or "-"), and a device or a pipe without an
// extension, take the first.
func FormatOf(path string, allowed ...Format) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if format == ".usd" { // USD tells text from binary by the content
		format = USDA
	}
	if slices.Contains(allowed, format) {
		return format, nil
	}
	if info, err := os.Stat(path); isStandard(path) || format == "" && err == nil &&
		(!info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/")) {
		return allowed[0], nil
	}
	names := make([]string, len(allowed))
	for i, f := range allowed {
		names[i] = string(f)
	}
	return "", fmt.Errorf("%s does not have the extension of a format for this output; end the name in %s", path, strings.Join(names, " or "))
}

func isStandard(path string) bool { return path == "" || path == "-" }

// numbered puts a frame's number in place of the last run of # in a file's
// name, with zeros to fill it. It reports whether there is one.
func numbered(path string, frame int) (string, bool) {
	folder, name := filepath.Split(path)
	end := strings.LastIndexByte(name, '#') + 1
	start := len(strings.TrimRight(name[:end], "#"))
	if end-start < 2 { // one # is likelier part of a name
		return path, false
	}
	return fmt.Sprintf("%s%s%0*d%s", folder, name[:start], end-start, frame, name[end:]), true
}
