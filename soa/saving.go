package soa

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/state"
	"github.com/throng-sim/throng/scheduler"
)

func init() {
	state.Local[Kernel]()
	state.Local[*scheduler.Pool]()
	state.Describe[Store](state.Rules[*Store]{
		Derived: "capacity columns", Scratch: "swaps",
		File: func(c *state.Codec, s *Store) {
			c.Give(s)
			c.AfterLoad(func() { s.settle(c) })
		},
		// Grow counts on the slots that have never been used being zero.
		Restored: func(s *Store) { clear(s.slots[len(s.slots):cap(s.slots)]) },
	})
	state.Describe[Column[byte]](state.Rules[savedColumn]{
		Scratch:  "used",
		File:     func(c *state.Codec, column savedColumn) { column.rejoin(c) },
		Restored: savedColumn.distrustSpareRows,
	})
}

// savedColumn is what saving needs of a Column of any type.
type savedColumn interface {
	rejoin(*state.Codec)
	distrustSpareRows()
}

// rejoin attaches a column that has been read to the store that was read before it.
func (c *Column[T]) rejoin(codec *state.Codec) {
	if !codec.Loading() || !c.attached {
		return
	}
	s := state.Given[*Store](codec)
	codec.Require(len(c.Rows) == s.rows, "a column has too many or too few particles")
	if !slices.Contains(s.columns, column(c)) {
		s.columns = append(s.columns, c)
	}
}

// distrustSpareRows has new rows filled in, since the memory past the last may have been used.
func (c *Column[T]) distrustSpareRows() { c.used = math.MaxInt }

// settle lays out the columns that have been read as Reserve does.
func (s *Store) settle(c *state.Codec) {
	counted := s.rows == len(s.offsets.Rows) && s.rows <= len(s.slots)
	if !s.indexed {
		counted = len(s.offsets.Rows)+len(s.slots) == 0 && s.free == 0 && (s.rows == 0 || len(s.columns) > 0)
	}
	c.Require(counted && 0 <= s.live && s.live <= s.rows, "its particles are miscounted")
	for row := range s.offsets.Rows {
		found, ok := s.Row(s.Handle(row))
		c.Require(ok && found == row, "a handle leads to another particle")
	}
	s.capacity = 0
	s.Reserve(max(s.rows, len(s.slots)))
	s.resize(s.rows)
}
