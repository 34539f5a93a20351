package write

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng-sim/throng/internal/sequence"
)

// A Format is a kind of output file, named by its extension.
type Format string

// The formats.
const (
	CSV  Format = ".csv"
	PLY  Format = ".ply"
	USDA Format = ".usda"
	Text Format = ".txt"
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

// IsSequence reports whether an output's name asks for a file per frame. One # alone
// is likelier part of a name.
func IsSequence(path string) bool { return sequence.Parse(path).Width > 1 }
