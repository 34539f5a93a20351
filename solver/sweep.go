package solver

const (
	// sweepBuckets is about the diagonal of a tile in hops. A sweep that went further would
	// mostly make labels for later tiles to correct.
	sweepBuckets = 96
	batchSize    = 128 // entries
)

// A sweep is a bucket queue for one tile, as in Meyer and Sanders' delta-stepping. It
// hands out entries in batches of nearly equal keys.
type sweep struct {
	lo, size      int32   // the tile's states; the size is 0 if the sweep is idle
	origin, scale float64 // a key belongs in bucket (key - origin) * scale

	buckets  [sweepBuckets][]entry
	bucket   int     // those before it are empty
	taken    int     // entries of that bucket
	overflow []entry // those outside the tile, or past the last bucket

	total  int  // entries handed out
	sparse bool // the last sweep of the tile found little to do
}

// reserve gives a new sweep's buckets space for so many entries.
func (s *sweep) reserve(entries int) {
	if s.buckets[0] != nil {
		return
	}
	all := make([]entry, sweepBuckets*entries)
	for i := range s.buckets {
		s.buckets[i] = all[i*entries:][:0:entries]
	}
}

func (s *sweep) covers(state int32) bool { return uint32(state-s.lo) < uint32(s.size) }

func (s *sweep) place(key float64) float64 { return (key - s.origin) * s.scale }

// push adds entries whose keys are no lower than any that has been taken.
func (s *sweep) push(entries []entry) {
	origin, scale, lo, size := s.origin, s.scale, s.lo, uint32(s.size) // so that they stay in registers
	for _, e := range entries {
		if place := (e.key - origin) * scale; place < sweepBuckets && uint32(e.state-lo) < size {
			bucket := &s.buckets[int(place)]
			*bucket = append(*bucket, e)
		} else if e.key < unreached {
			s.overflow = append(s.overflow, e)
		}
	}
}

// take removes up to limit entries, which stay valid until the next take. It
// returns none if the buckets hold no key of until or less.
func (s *sweep) take(limit int, until float64) []entry {
	if s.size == 0 {
		return nil
	}
	for last := s.place(until); s.bucket < sweepBuckets && float64(s.bucket) <= last; s.bucket++ {
		bucket := &s.buckets[s.bucket]
		if batch := (*bucket)[s.taken:]; len(batch) > 0 {
			batch = batch[:min(len(batch), limit, batchSize)]
			s.taken, s.total = s.taken+len(batch), s.total+len(batch)
			return batch
		}
		*bucket, s.taken = (*bucket)[:0], 0
	}
	return nil
}
