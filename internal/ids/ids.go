// Package ids checks the ids that a host gives to waypoints, targets and
// particles, and finds the rows that have them.
package ids

import "github.com/throng-sim/throng/internal/fault"

// Max is the highest id. Up to here a float64 holds every whole number.
const Max = 1 << 53

// None is the row of an id that is not in an index.
const None = -1

// Check refuses an id that is out of range. what names the thing that has it.
func Check(what string, id int64) error {
	if id < 0 || id > Max {
		return fault.Invalid.Errorf("%s id %d is out of range: use a whole number from 0 to 2^53", what, id)
	}
	return nil
}

// Repeated returns the error for an id that is given twice.
func Repeated(what string, id int64) error {
	return fault.Invalid.Errorf("%s id %d is repeated: give each %s its own id", what, id, what)
}

// An Index finds the rows of a fixed list of ids.
type Index struct {
	count  int64           // without ids, which are then the rows
	dense  []int32         // row + 1 by id, when ids are small
	sparse map[int64]int32 // row + 1 otherwise
}

// NewIndex checks and indexes the ids of count things. Without ids, the id of
// each is its row.
func NewIndex(what string, ids []int64, count int) (Index, error) {
	if len(ids) == 0 {
		return Index{count: int64(count)}, nil
	}
	var x Index
	var highest int64
	for _, id := range ids {
		if err := Check(what, id); err != nil {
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
		case x.Row(id) != None:
			return x, Repeated(what, id)
		case x.dense != nil:
			x.dense[id] = int32(row + 1)
		default:
			x.sparse[id] = int32(row + 1)
		}
	}
	return x, nil
}

// Row returns an id's row, or None.
func (x *Index) Row(id int64) int32 {
	switch {
	case uint64(id) < uint64(x.count):
		return int32(id)
	case uint64(id) < uint64(len(x.dense)):
		return x.dense[id] - 1
	}
	return x.sparse[id] - 1
}
