package hub

import (
	"fmt"
	"unsafe"

	"github.com/throng-sim/throng/internal/pages"
)

const (
	// tripBytes is a trip's share of a batch: its meeting, its errand and their keys.
	tripBytes = int64(unsafe.Sizeof(meeting{}) + unsafe.Sizeof(errand{}) + 2*4)
	// A batch has room for minBatch trips at least, and never holds more than maxBatch.
	minBatch, maxBatch = 1 << 12, 1 << 22
)

// table returns memory that will be read in no order, and so is best on huge pages.
func table[T any](n int) []T {
	values := make([]T, n)
	pages.Advise(values)
	return values
}

// fits declines work that needs more than the memory limit.
func fits(bytes int64, o Options) error {
	if bytes > o.Memory {
		return fmt.Errorf("%w: it needs %d MB, and the limit is %d MB", ErrDeclined, (bytes+1e6-1)/1e6, o.Memory/1e6)
	}
	return nil
}

// Bytes returns the memory that a topology holds.
func (t *Topology) Bytes() int64 {
	return int64(4*4*len(t.order) + (int(unsafe.Sizeof(cell{}))+4)*len(t.cells) + 4*t.fronts)
}

// Bytes returns the memory that a metric and its topology hold.
func (m *Metric) Bytes() int64 {
	return m.Topology.Bytes() + int64(int(unsafe.Sizeof(arc{}))*len(m.graph.Head)+4*m.sides*m.Topology.shortcuts)
}

// leastBytes returns the memory in which one worker can make the metric and answer any
// batch. Whether a metric is declined so depends on neither the workers nor the trips.
func (m *Metric) leastBytes() int64 {
	return m.Bytes() + max(m.updateBytes()+m.frontBytes(), m.batchBytes(minBatch)+max(m.matcherBytes(2*minBatch), m.walkerBytes()))
}

// batchSize returns the most trips that one worker can answer together. Beyond that
// least memory, a trip needs its share of the batch and perhaps labels for its ends.
func (m *Metric) batchSize(o Options) int {
	spare := o.Memory - m.leastBytes()
	allEnds := (spare - m.matcherBytes(len(m.order))) / tripBytes
	ownEnds := spare / (tripBytes + 2*rowBytes*int64(m.sides))
	return int(min(minBatch+max(0, allEnds, ownEnds), maxBatch))
}

// updateBytes returns the most that the updates of two levels of cells take.
func (m *Metric) updateBytes() int64 {
	var most, last int
	for _, level := range m.levels {
		entries := 0
		for _, index := range level {
			entries += triangle(m.cells[index].boundary())
		}
		most, last = max(most, last+entries), entries
	}
	return int64(4*m.sides*most + int(unsafe.Sizeof(update{}))*len(m.cells))
}

func (m *Metric) frontBytes() int64 { return int64(m.sides * rowBytes * frontRows(m.widest)) }

func (m *Metric) batchBytes(trips int) int64 {
	return int64(trips)*tripBytes + 4*int64(4*len(m.order)+width*len(m.blocks))
}

func (m *Metric) matcherBytes(ends int) int64 {
	return rowBytes * int64(int(m.height)+m.sides*min(ends, len(m.order)))
}

// walkerBytes allows for trees that hold a quarter of the nodes, and for routes with as
// many hops as the topology is high.
func (m *Metric) walkerBytes() int64 {
	const treeBytes = 4 + (4+int(unsafe.Sizeof(branch{})))/4
	return int64((rowBytes+maxErrands)*int(m.height) + len(m.order)*(m.sides*width+2*treeBytes))
}
