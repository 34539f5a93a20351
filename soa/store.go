package soa

// A slot is where a handle finds its row. The zero slot is in use by the row with
// its own number, so that new memory need not be touched.
type slot struct {
	offset int32  // its row, less its number; of a free slot: the next free slot, plus one
	turns  uint32 // between being in use and free; a handle's generation is one more
}

// A Store keeps its columns dense and in step. Rows below Live are live, and
// the rest are dormant. The zero Store is empty; it must not be copied.
type Store struct {
	live, rows, capacity int

	columns []column
	swaps   []swap

	// Until a particle moves or goes, each handle names the row with its own number. The
	// rest, which is 12 bytes a row, is empty until then.
	indexed bool
	offsets Column[int32] // as in each row's slot; kept out of columns, since it moves as swaps are planned
	slots   []slot
	free    int32 // the first free slot, plus one
}

// Len returns the number of rows, live and dormant.
func (s *Store) Len() int { return s.rows }

// Live returns the number of live rows.
func (s *Store) Live() int { return s.live }

// Bytes returns the memory that the store and its columns hold.
func (s *Store) Bytes() int {
	total := s.offsets.bytes() + 8*cap(s.slots)
	for _, c := range s.columns {
		total += c.bytes()
	}
	return total
}

// Reserve makes room for so many rows in all.
func (s *Store) Reserve(rows int) {
	if rows <= s.capacity {
		return
	}
	s.capacity = rows
	for number, c := range s.columns {
		c.reserve(rows, number)
	}
	if s.indexed {
		s.offsets.reserve(rows, 0)
		s.slots = append(make([]slot, 0, rows), s.slots...)
	}
}

// index gives every row a slot, unless they have them.
func (s *Store) index() {
	if !s.indexed {
		s.indexed, s.slots = true, make([]slot, s.rows, s.capacity)
		s.offsets.reserve(s.capacity, 0)
		s.offsets.resize(s.rows)
	}
}

// Grow adds count dormant rows at the end, and returns the first.
func (s *Store) Grow(count int) (first int) {
	first = s.rows
	if first+count > s.capacity {
		s.Reserve(max(first+count, first+max(first/16, min(first, largeColumn))))
	}
	if s.resize(first + count); !s.indexed {
		return first
	}
	row := first
	for ; row < s.rows && s.free != 0; row++ {
		number := s.free - 1
		s.free = s.slots[number].offset
		s.slots[number].turns++
		s.seat(number, row)
	}
	// If rows are left, no slot is free: there are as many slots as earlier rows.
	s.slots = s.slots[:len(s.slots)+s.rows-row]
	return first
}

func (s *Store) slotOf(row int) int32 { return int32(row) - s.offsets.Rows[row] }

// seat ties a slot to a row.
func (s *Store) seat(number int32, row int) {
	s.slots[number].offset, s.offsets.Rows[row] = int32(row)-number, int32(row)-number
}

// Handle returns the handle of the particle in a row.
func (s *Store) Handle(row int) Handle {
	if !s.indexed {
		return Handle{uint32(row), 1}
	}
	number := s.slotOf(row)
	return Handle{uint32(number), s.slots[number].turns + 1}
}

// Row returns a particle's present row, or false if the handle is stale.
func (s *Store) Row(h Handle) (int, bool) {
	if !s.indexed && h.generation == 1 && int(h.slot) < s.rows {
		return int(h.slot), true
	}
	if int(h.slot) >= len(s.slots) || h.generation%2 == 0 || s.slots[h.slot].turns+1 != h.generation {
		return 0, false
	}
	return int(h.slot) + int(s.slots[h.slot].offset), true
}

// Wake makes dormant particles live. It skips stale handles and live particles.
func (s *Store) Wake(handles []Handle) {
	for _, h := range handles {
		if row, ok := s.Row(h); ok && row >= s.live {
			s.plan(row, s.live)
			s.live++
		}
	}
	s.exchange()
}

// WakeAll makes every row live.
func (s *Store) WakeAll() { s.live = s.rows }

// Remove takes particles out, and fills their rows from the end. It skips stale
// handles.
func (s *Store) Remove(handles []Handle) {
	rows := s.rows
	for _, h := range handles {
		row, ok := s.Row(h)
		if !ok {
			continue
		}
		if s.index(); row < s.live {
			s.live--
			s.plan(row, s.live)
			row = s.live
		}
		rows--
		s.plan(row, rows)
		s.slots[h.slot] = slot{offset: s.free, turns: h.generation}
		s.free = int32(h.slot) + 1
	}
	s.exchange()
	s.resize(rows)
}

// plan notes that two rows change places. The columns follow in exchange, one
// at a time, so that their cache misses overlap.
func (s *Store) plan(a, b int) {
	if a == b {
		return
	}
	s.index()
	ofA, ofB := s.slotOf(a), s.slotOf(b)
	s.seat(ofA, b)
	s.seat(ofB, a)
	s.swaps = append(s.swaps, swap{int32(a), int32(b)})
}

func (s *Store) exchange() {
	for _, c := range s.columns {
		c.exchange(s.swaps)
	}
	s.swaps = s.swaps[:0]
}

func (s *Store) resize(rows int) {
	s.rows = rows
	if s.indexed {
		s.offsets.resize(rows)
	}
	for _, c := range s.columns {
		c.resize(rows)
	}
}
