package scene

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/throng-sim/throng/geo"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

// An animation is a group at frame 0, and what happens to it later.
type animation struct {
	first group
	// files holds the later files of a sequence, by frame.
	files      map[int]string
	options    read.Options
	projection *geo.Projection // of the later files; may be nil
	changes    []change        // in order of frame
}

func (l *loader) loadAnimation(ctx context.Context, t document.Value, o read.Options) *animation {
	t.Exclude("file", "points")
	a, file := &animation{options: o, projection: l.Projection}, ""
	if v := t.Key("file"); v.Given() {
		file = l.file(v)
		if a.files = sequence(v, file); len(a.files) > 0 {
			frames := slices.Sorted(maps.Keys(a.files))
			file = a.files[frames[0]]
			delete(a.files, frames[0])
			for _, frame := range frames[1:] {
				l.Inputs = append(l.Inputs, a.files[frame])
			}
		}
	}
	for _, table := range t.Tables("change") {
		if table.On() {
			a.changes = append(a.changes, l.changeOf(table, o.Labels))
		}
	}
	slices.SortStableFunc(a.changes, func(a, b change) int { return cmp.Compare(a.frame, b.frame) })
	if channels := t.Key("channels"); channels.Given() && len(a.files) > 0 {
		channels.Fail("a sequence cannot take channels from the scene; put them in its files")
	}
	a.first = l.loadGroup(ctx, t, file, o)
	return a
}

var framePattern = regexp.MustCompile(`^(.*?)(#+)([^#]*)$`)

// sequence returns the files that a name with #### stands for, by frame. It
// returns nil for any other name.
func sequence(v document.Value, path string) map[int]string {
	folder, name := filepath.Split(path)
	parts := framePattern.FindStringSubmatch(name)
	if parts == nil || exists(path) {
		return nil
	}
	before, width, after := parts[1], len(parts[2]), parts[3]
	entries, _ := os.ReadDir(folder + ".") // a missing folder is reported as missing files
	files := map[int]string{}
	for _, entry := range entries {
		name := entry.Name()
		if len(name) < len(before)+width+len(after) {
			continue
		}
		frame, err := strconv.Atoi(name[len(before) : len(name)-len(after)])
		if err == nil && frame >= 0 && name == fmt.Sprintf("%s%0*d%s", before, width, frame, after) {
			files[frame] = folder + name
		}
	}
	if len(files) == 0 {
		v.Fail("no file matches %s; number the files as in %s%0*d%s, with a digit for each #", path, before, width, 1, after)
	}
	return files
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// changesAt returns the changes of one frame.
func (a *animation) changesAt(frame int) []change {
	find := func(frame int) int {
		i, _ := slices.BinarySearchFunc(a.changes, frame, func(c change, frame int) int { return cmp.Compare(c.frame, frame) })
		return i
	}
	return a.changes[find(frame):find(frame+1)]
}

// advance returns a group after one frame's file and changes, and whether there
// were any. A new file goes through prepare first, if that is not nil.
func (a *animation) advance(ctx context.Context, g group, frame int, prepare func(group) (group, error)) (next group, changed bool, err error) {
	if file, ok := a.files[frame]; ok {
		if g, err = readGroup(ctx, file, a.options); err == nil {
			err = g.project(a.projection)
		}
		if err == nil && prepare != nil {
			g, err = prepare(g)
		}
		changed = true
	}
	for _, c := range a.changesAt(frame) {
		if err == nil && !c.empty() {
			g, err = c.apply(g)
			changed = true
		}
	}
	return g, changed, err
}

// rehearse plays the changes, so that a fault in one does not wait for its frame,
// and shows each result to visit. What follows a later file cannot be known yet.
func (a *animation) rehearse(visit func(change, group) error) error {
	if len(a.files) > 0 {
		return nil
	}
	g := a.first
	for _, c := range a.changes {
		var err error
		if g, err = c.apply(g); err == nil {
			err = visit(c, g)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// changesBetween reports whether anything happens from frame lo up to hi.
func (a *animation) changesBetween(lo, hi int) bool {
	for frame := range a.files {
		if frame >= lo && frame < hi {
			return true
		}
	}
	return slices.ContainsFunc(a.changes, func(c change) bool { return c.frame >= lo && c.frame < hi })
}
