package throng

import (
	"fmt"
	"slices"
	"sync"
)

func checkID(what string, id int64) error {
	if id < 0 || id > MaxID {
		return fmt.Errorf("%s id %d is out of range: use a whole number from 0 to 2^53", what, id)
	}
	return nil
}

func repeatedID(what string, id int64) error {
	return fmt.Errorf("%s id %d is repeated: give each %s its own id", what, id, what)
}

// A rowIndex finds the rows of a fixed list of ids.
type rowIndex struct {
	count  int64           // without ids, which are then the rows
	dense  []int32         // row + 1 by id, when ids are small
	sparse map[int64]int32 // row + 1 otherwise
}

func newRowIndex(what string, ids []int64, count int) (rowIndex, error) {
	if len(ids) == 0 {
		return rowIndex{count: int64(count)}, nil
	}
	var x rowIndex
	var highest int64
	for _, id := range ids {
		if err := checkID(what, id); err != nil {
			return x, err
		}
		highest = max(highest, id)
	}
	if highest < 8*int64(count) {
		x.dense = make([]int32, highest+1)
	} else {
		x.sparse = make(map[int64]int32, count)
	}
	for row, id := range ids {
		switch {
		case x.row(id) != none:
			return x, repeatedID(what, id)
		case x.dense != nil:
			x.dense[id] = int32(row + 1)
		default:
			x.sparse[id] = int32(row + 1)
		}
	}
	return x, nil
}

// row returns an id's row, or none.
func (x *rowIndex) row(id int64) int32 {
	switch {
	case uint64(id) < uint64(x.count):
		return int32(id)
	case uint64(id) < uint64(len(x.dense)):
		return x.dense[id] - 1
	}
	return x.sparse[id] - 1
}

// An idIndex finds particles by id. While ids only rise, none can be repeated,
// so the map is not built until it is needed.
type idIndex struct {
	next    int64 // above every id ever added
	once    sync.Once
	handles map[int64]Handle
}

// Find returns the handle of the particle with an id, born or not. The first
// call builds an index of about 30 bytes a particle.
func (e *Engine) Find(id int64) (h Handle, found bool) {
	e.ids.once.Do(func() {
		e.ids.handles = make(map[int64]Handle, e.store.Len())
		for row, id := range e.id.Rows {
			e.ids.handles[id] = e.store.Handle(row)
		}
	})
	h, found = e.ids.handles[id]
	return h, found
}

// checkNewIDs checks the ids for count new particles.
func (e *Engine) checkNewIDs(ids []int64, count int) error {
	if len(ids) == 0 {
		return checkID("the next free particle", max(0, e.ids.next+int64(count)-1))
	}
	rising := true
	for i, id := range ids {
		if err := checkID("particle", id); err != nil {
			return err
		}
		rising = rising && (i == 0 || id > ids[i-1])
		if id >= e.ids.next {
			continue
		}
		if _, taken := e.Find(id); taken {
			return repeatedID("particle", id)
		}
	}
	if rising {
		return nil
	}
	_, err := newRowIndex("particle", ids, count)
	return err
}

// indexIDs notes the ids in the rows from first on.
func (e *Engine) indexIDs(first int) {
	e.ids.next = max(e.ids.next, slices.Max(e.id.Rows[first:])+1)
	for row := first; e.ids.handles != nil && row < e.store.Len(); row++ {
		e.ids.handles[e.id.Rows[row]] = e.store.Handle(row)
	}
}
