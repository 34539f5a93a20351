package particle

import (
	"slices"
	"sync"

	"github.com/throng-sim/throng/internal/ids"
	"github.com/throng-sim/throng/soa"
)

// An idIndex finds particles by id. While ids only rise, none can be repeated, so the
// map is not built until it is needed.
type idIndex struct {
	next    int64 // above every id ever added
	once    sync.Once
	handles map[int64]soa.Handle
}

// NextID returns the lowest id that is above every id ever added.
func (t *Table) NextID() int64 { return t.ids.next }

// Find returns the handle of the particle with an id, born or not.
func (t *Table) Find(id int64) (h soa.Handle, found bool) {
	t.ids.once.Do(func() {
		t.ids.handles = make(map[int64]soa.Handle, t.Len())
		for row, id := range t.IDs.Rows {
			t.ids.handles[id] = t.Handle(row)
		}
	})
	h, found = t.ids.handles[id]
	return h, found
}

// CheckNewIDs checks the ids for count new particles. Without any, they count on from NextID.
func (t *Table) CheckNewIDs(given []int64, count int) error {
	if len(given) == 0 {
		return ids.Check("the next free particle", max(0, t.ids.next+int64(count)-1))
	}
	rising := true
	for i, id := range given {
		if err := ids.Check("particle", id); err != nil {
			return err
		}
		rising = rising && (i == 0 || id > given[i-1])
		if id >= t.ids.next {
			continue
		}
		if _, taken := t.Find(id); taken {
			return ids.Repeated("particle", id)
		}
	}
	if rising {
		return nil
	}
	_, err := ids.NewIndex("particle", given, count)
	return err
}

// IndexIDs notes the ids of the new particles in the rows from first on.
func (t *Table) IndexIDs(first int) {
	t.ids.next = max(t.ids.next, slices.Max(t.IDs.Rows[first:])+1)
	for row := first; t.ids.handles != nil && row < t.Len(); row++ {
		t.ids.handles[t.IDs.Rows[row]] = t.Handle(row)
	}
}
