// Package sequence names and finds the files of a sequence, such as crowd.####.ply,
// in which the last run of # stands for a frame's number.
package sequence

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A Pattern is a path with a place for a frame's number.
type Pattern struct {
	// Width is the number of # signs. A shorter number is padded with zeros.
	Width                 int
	folder, before, after string
}

// Parse returns the pattern in a path's last element. Without a #, its Width is 0.
func Parse(path string) Pattern {
	folder, name := filepath.Split(path)
	end := strings.LastIndexByte(name, '#') + 1
	start := len(strings.TrimRight(name[:end], "#"))
	return Pattern{end - start, folder, name[:start], name[end:]}
}

// Path returns the path of a frame's file.
func (p Pattern) Path(frame int) string {
	return fmt.Sprintf("%s%s%0*d%s", p.folder, p.before, p.Width, frame, p.after)
}

// List returns the files that exist, by frame. Those that would belong to the
// sequence but for their padding are listed apart. A missing folder has none.
func (p Pattern) List() (files, misfits map[int]string) {
	files, misfits = map[int]string{}, map[int]string{}
	entries, _ := os.ReadDir(p.folder + ".")
	for _, entry := range entries {
		rest, begins := strings.CutPrefix(entry.Name(), p.before)
		digits, ends := strings.CutSuffix(rest, p.after)
		number, err := strconv.ParseUint(digits, 10, strconv.IntSize-1)
		switch frame, path := int(number), p.folder+entry.Name(); {
		case !begins || !ends || err != nil:
		case path == p.Path(frame):
			files[frame] = path
		default:
			misfits[frame] = path
		}
	}
	return files, misfits
}

// Fitting returns the file name, with its # signs, that one of the misfits does fit.
func (p Pattern) Fitting(misfit string) string {
	digits := strings.TrimSuffix(misfit[len(p.folder+p.before):], p.after)
	if digits[0] != '0' {
		digits = "1" // it is not padded, so one # fits every number
	}
	return p.before + strings.Repeat("#", len(digits)) + p.after
}
