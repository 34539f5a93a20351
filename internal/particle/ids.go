package particle

import (
	"slices"
	"sync"

	"github.com/throng-sim/throng/internal/ids"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
)

// An idIndex holds the particles' ids, and finds particles by them.
type idIndex struct {
	// While the ids count up by one from that of row 0, the column takes no memory.
	column soa.Column[int64]
	ofRow0 int64
	next   int64 // above every id ever added

	// Readers, who may run concurrently, make these when they first need them. While ids only
	// rise, none can be repeated, so adding particles needs neither.
	lock    sync.Mutex
	listed  []int64 // stands in for the column
	once    sync.Once
	handles map[int64]soa.Handle
}

// ID returns the id of the particle in a row.
func (t *Table) ID(row int) int64 {
	if t.ids.column.Attached() {
		return t.ids.column.Rows[row]
	}
	return t.ids.ofRow0 + int64(row)
}

// IDs returns every row's id, to be read until the next change.
func (t *Table) IDs() []int64 {
	x := &t.ids
	if x.column.Attached() {
		return x.column.Rows
	}
	x.lock.Lock()
	defer x.lock.Unlock()
	x.listed = slices.Grow(x.listed, t.Len()-len(x.listed))
	for row := len(x.listed); row < t.Len(); row++ {
		x.listed = append(x.listed, t.ID(row))
	}
	return x.listed
}

// storeIDs gives the ids their column. It must come before any row moves or goes.
func (t *Table) storeIDs() {
	if x := &t.ids; !x.column.Attached() {
		x.column.Attach(&t.Store)
		for row := range x.column.Rows {
			x.column.Rows[row] = x.ofRow0 + int64(row)
		}
		x.listed = nil
	}
}

// Bytes returns the memory that is held for the rows.
func (t *Table) Bytes() int {
	t.ids.lock.Lock()
	defer t.ids.lock.Unlock()
	return t.Store.Bytes() + 8*cap(t.ids.listed)
}

// Find returns the handle of the particle with an id, born or not.
func (t *Table) Find(id int64) (h soa.Handle, found bool) {
	if !t.ids.column.Attached() {
		if found = t.ids.ofRow0 <= id && id < t.ids.next; found {
			h = t.Handle(int(id - t.ids.ofRow0))
		}
		return h, found
	}
	t.ids.once.Do(func() {
		t.ids.handles = make(map[int64]soa.Handle, t.Len())
		for row := range t.Len() {
			t.ids.handles[t.ID(row)] = t.Handle(row)
		}
	})
	h, found = t.ids.handles[id]
	return h, found
}

// CheckNewIDs checks the ids for count new particles. Without any, they count on from the highest so far.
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

// SetIDs gives the new particles in the rows from first on the ids that CheckNewIDs has passed.
func (t *Table) SetIDs(first int, given []int64) {
	x := &t.ids
	if first == 0 && !x.column.Attached() {
		x.ofRow0 = slice.At(given, 0, 0)
	}
	for i := 0; i < len(given) && !x.column.Attached(); i++ {
		if given[i] != t.ID(first+i) {
			t.storeIDs()
		}
	}
	if !x.column.Attached() {
		x.next = t.ID(t.Len())
		return
	}
	added := x.column.Rows[first:]
	for i := range added {
		added[i] = slice.At(given, i, x.next+int64(i))
	}
	x.next = max(x.next, slices.Max(added)+1)
	for i := 0; x.handles != nil && i < len(added); i++ {
		x.handles[added[i]] = t.Handle(first + i)
	}
}
