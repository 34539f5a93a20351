package scene

import (
	"cmp"
	"context"
	"maps"
	"slices"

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
		file, a.files = l.sequence(v, l.file(v))
		l.Inputs = append(l.Inputs, slices.Sorted(maps.Values(a.files))...)
	}
	if same := t.Key("same_frame"); same.Bool(false) {
		if a.files = aFrameEarlier(a.files); len(a.files) == 0 {
			l.warn(same, "same_frame has no effect without a sequence of files")
		}
	}
	for _, table := range t.Tables("change") {
		if table.On() {
			a.changes = append(a.changes, l.changeOf(table, o.Labels))
		}
	}
	slices.SortStableFunc(a.changes, func(a, b change) int { return cmp.Compare(a.frame, b.frame) })
	for i := range a.changes {
		if c := &a.changes[i]; c.frame < l.startFrame {
			if i == 0 {
				l.warn(c.table.Key("frame"), "frame %d is before start_frame = %d, so the change applies before the first step; changes are numbered like the output", c.frame, l.startFrame)
			}
			c.frame = l.startFrame
		}
	}
	if channels := t.Key("channels"); channels.Given() && len(a.files) > 0 {
		channels.Fail("a sequence cannot take channels from the scene; put them in its files")
	}
	a.first = l.loadGroup(ctx, t, file, o)
	return a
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
