//go:build !purego

package solver

import (
	"slices"
	"unsafe"

	"github.com/throng-sim/throng/soa"
)

//go:generate go run -C ../tools/kernels ./solver -out ../../solver/scan_amd64.s -stubs ../../solver/scan_stubs_amd64.go -pkg solver

var hasSIMD = len(soa.Kernels()) > 1

// usesSIMD reports whether nodes are scanned by the SIMD kernel. That is AVX2 code for AVX-512
// too, since few nodes have over eight arcs.
func (n *Network) usesSIMD() bool {
	return hasSIMD && n.kernel != soa.Go && cap(n.inArcs) >= len(n.inArcs)+lanes
}

// addresses are what the kernels read and write, in the order that they expect.
type addresses struct{ first, inArcs, twins, costs, hops, batch, offers, lowered, exports unsafe.Pointer }

func (a *addresses) table() *[9]uintptr { return (*[9]uintptr)(unsafe.Pointer(a)) }

func start[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }

// scanNodesSIMD returns the entries that it leaves to scanNodes: all or none. It makes two passes,
// which take no branch that is hard to predict. The first lists the arcs that may better a label,
// and the second relaxes those in order.
//
// The first also reads costs that other workers may be lowering. Such a read is of a whole word,
// and an old cost only lets through an offer that will be refused when it is delivered.
func (s *scanner) scanNodesSIMD(batch []entry, lo int32, own []float64) []entry {
	n := s.network
	if !n.usesSIMD() {
		return batch
	}
	if s.offers == nil {
		s.offers = new(offers)
	}
	at := addresses{
		first: start(n.graph.First), inArcs: start(n.inArcs), twins: start(n.graph.Twin),
		costs: start(s.costs), hops: start(s.hops), offers: unsafe.Pointer(s.offers),
	}
	for len(batch) > 0 {
		at.batch = start(batch)
		done, count := listOffersAVX2(at.table(), len(batch))
		if done == 0 { // the node has more arcs than there is room for
			s.scanNodes(batch[:1], lo, own)
			done = 1
		}
		if batch = batch[done:]; count == 0 {
			continue
		}
		s.lowered, s.exports = slices.Grow(s.lowered, count), slices.Grow(s.exports, count)
		at.lowered, at.exports = start(s.lowered[len(s.lowered):]), start(s.exports[len(s.exports):])
		lowered, exported := acceptOffersAVX2(at.table(), count, uint32(lo), uint32(len(own)))
		s.lowered, s.exports = s.lowered[:len(s.lowered)+lowered], s.exports[:len(s.exports)+exported]
	}
	return nil
}
