package state

import (
	"sync/atomic"

	"github.com/throng-sim/throng/scheduler"
)

// A Stamp tells whether some large values have changed, so that a snapshot need not copy them
// again. Their owner keeps it in a Scratch field, and sets it to zero at every change.
type Stamp struct {
	id  uint64 // names one content
	era uint64 // the last in which the values were in use
}

var lastStamp atomic.Uint64

// A part is the snapshot of the values that have one stamp.
type part struct {
	Snapshot
	id     uint64
	era    *uint64
	wanted bool // by the snapshot that is being taken
}

// AddStamped is AddAll, but copies nothing that the snapshot holds already, and restores
// nothing that has not changed.
//
// A restore may leave the values out of use, and their memory to others. So era must count
// the restores of whatever shares that memory out, in a Restored hook.
func AddStamped[T any](s *Snapshot, values []T, stamp *Stamp, era *uint64) {
	if stamp.era = *era; stamp.id == 0 {
		stamp.id = lastStamp.Add(1)
	}
	p := s.parts[stamp]
	if p == nil {
		p = &part{}
		s.parts[stamp] = p
	}
	if p.wanted = true; p.id != stamp.id {
		p.id, p.era = stamp.id, era
		p.begin(s.pool)
		AddAll(&p.Snapshot, values)
		p.fill()
	}
}

func (s *Snapshot) dropUnwantedParts() {
	for stamp, p := range s.parts {
		if !p.wanted {
			delete(s.parts, stamp)
		}
		p.wanted = false
	}
}

func (s *Snapshot) restoreParts(pool *scheduler.Pool) {
	for stamp, p := range s.parts {
		if *stamp != (Stamp{p.id, *p.era}) {
			p.Restore(pool)
		}
		*stamp = Stamp{p.id, *p.era + 1}
	}
}
