package solver

import (
	"slices"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/state"
	"github.com/throng-sim/throng/spatial"
)

// A page is a run of nodes. They lie close together, so that a partial field fills
// most of the pages that it has.
const (
	pageShift = 6
	pageSize  = 1 << pageShift
)

func pageCount(nodes int) int { return (nodes + pageSize - 1) >> pageShift }

type page struct {
	costs [pageSize]float64
	hops  [pageSize]packedHop
}

// A pageRef is an entry of a field's page table.
type pageRef struct {
	*page // nil if none of its nodes has a label
	// within has a bit for each label within the horizon. Any other may not be the
	// cheapest yet, and is kept only so that the search can go on from there.
	within uint64
}

// A packedHop is a Hop in half the bytes: an arc, spatial.None, or End less a seed's number.
type packedHop int32

func packHop(h Hop) packedHop {
	if h.Arc == End {
		return packedHop(End - h.Node)
	}
	return packedHop(h.Arc)
}

func (h packedHop) unpack(g *spatial.Graph) Hop {
	switch arc := int32(h); {
	case arc >= 0:
		return Hop{arc, g.Head[arc]}
	case arc <= End:
		return Hop{End, End - arc}
	}
	return noHop
}

// pagedLabels are a partial field at rest. A round copies the pages that it needs to
// its draft and back, which lets it share all of a whole field's code.
type pagedLabels struct {
	horizon  horizon
	pages    []pageRef
	stored   int     // how many pages are not nil
	frontier int     // how many labels are beyond the horizon
	enclosed []int32 // nodes that are known to have no route, in order
	damage   damage
	stamp    state.Stamp // of the pages, for snapshots
}

// empty reports whether the labels were made for no start, so that their focus is arbitrary.
func (p *pagedLabels) empty() bool { return p.horizon.limit < 0 && len(p.enclosed) == 0 }

// holds reports whether a node is within the horizon.
func (p *pagedLabels) holds(node int32) bool {
	return p.pages[node>>pageShift].within>>(node&(pageSize-1))&1 != 0
}

// cost returns a node's cost, or unreached if it is not within the horizon.
func (p *pagedLabels) cost(node int32) float64 {
	if p.holds(node) {
		return p.pages[node>>pageShift].costs[node&(pageSize-1)]
	}
	return unreached
}

// label returns a node's label, even one that is beyond the horizon.
func (p *pagedLabels) label(node int32) (float64, packedHop) {
	if page := p.pages[node>>pageShift].page; page != nil {
		return page.costs[node&(pageSize-1)], page.hops[node&(pageSize-1)]
	}
	return unreached, spatial.None
}

func (p *pagedLabels) hop(g *spatial.Graph, node int32) Hop {
	switch {
	case p.holds(node):
		return p.pages[node>>pageShift].hops[node&(pageSize-1)].unpack(g)
	case p.provesNoRoute(node):
		return noHop
	}
	return Hop{Unknown, spatial.None}
}

// provesNoRoute reports whether a node that is not within the horizon surely has no route.
func (p *pagedLabels) provesNoRoute(node int32) bool { return p.frontier == 0 || p.encloses(node) }

func (p *pagedLabels) encloses(node int32) bool {
	_, found := slices.BinarySearch(p.enclosed, node)
	return found
}

// load copies a page to a draft, and appends its labels beyond the horizon to deferred.
func (p pageRef) load(g *spatial.Graph, draft labels, first int32, deferred []entry) []entry {
	costs := draft.costs[first:min(int(first)+pageSize, len(draft.costs))]
	hops := draft.hops[first:][:len(costs)]
	for i, cost := range p.costs[:len(costs)] {
		if p.within>>i&1 == 0 && cost < unreached {
			deferred = append(deferred, entry{key: cost, state: first + int32(i)})
		}
		costs[i], hops[i] = cost, p.hops[i].unpack(g)
	}
	return deferred
}

// store moves a page's labels from a draft, and takes them all to be within the horizon.
func (p *pageRef) store(draft labels, first int32) {
	costs := draft.costs[first:][:copy(p.costs[:], draft.costs[first:])]
	hops, within := draft.hops[first:][:len(costs)], uint64(0)
	for i, hop := range hops {
		within |= uint64(oneIf(hop.Arc != spatial.None)) << i
		p.hops[i], costs[i], hops[i] = packHop(hop), unreached, noHop
	}
	p.within = within
}

// store takes in the pages that a finished flood has opened, and leaves its draft blank.
func (p *pagedLabels) store(n *Network, draft labels, f *fringe) {
	if f.base == nil {
		p.release(n)
	}
	p.stamp = state.Stamp{}
	p.allocate(n, f.opened)
	for _, number := range f.opened {
		p.pages[number].store(draft, number<<pageShift)
	}
	p.horizon, p.frontier = f.horizon, p.frontier-f.frontierLoaded
	for _, e := range f.deferred {
		if p.cost(e.state) == e.key {
			p.pages[e.state>>pageShift].within &^= 1 << (e.state & (pageSize - 1))
			p.frontier++
		}
	}
}

// allocate makes those of these pages that do not exist, with no certain content.
func (p *pagedLabels) allocate(n *Network, numbers []int32) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, number := range numbers {
		if p.pages[number].page == nil {
			p.pages[number].page = n.pagePool.take()
			p.stored++
		}
	}
}

// release gives all the pages back to the network.
func (p *pagedLabels) release(n *Network) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, ref := range p.pages {
		if ref.page != nil {
			n.pagePool.spare = append(n.pagePool.spare, ref.page)
		}
	}
	clear(p.pages)
	p.stored, p.frontier, p.stamp = 0, 0, state.Stamp{}
}

// A pagePool is the pages of all of a network's fields, so that new seeds make no
// garbage. It makes them in slabs that grow large enough for the system's huge pages:
// followers read them at random, and would otherwise often miss the TLB.
type pagePool struct {
	spare []*page
	slab  []page // the unused part of the last one
	made  int
}

const maxSlab = 1 << 14 // pages, which take 12 MiB

func (p *pagePool) take() (taken *page) {
	if last := len(p.spare) - 1; last >= 0 {
		taken, p.spare = p.spare[last], p.spare[:last]
		return taken
	}
	if len(p.slab) == 0 {
		p.slab = pages.Make[page](min(p.made/2+1, maxSlab))
		p.made += len(p.slab)
	}
	taken, p.slab = &p.slab[0], p.slab[1:]
	return taken
}
