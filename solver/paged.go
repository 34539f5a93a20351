package solver

import (
	"slices"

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

// pagedLabels are a partial field at rest. A round copies them to its draft and back,
// which takes far less time than a search, and lets it share all of a whole field's code.
type pagedLabels struct {
	horizon  horizon
	pages    []*page      // the labels within the horizon; nil where there are none
	stored   int          // how many pages are not nil
	frontier []relaxation // the labels just beyond it, from which the search can go on
	enclosed []int32      // nodes beyond it that are known to have no route, in order
}

// cost returns a node's cost, or unreached if it is not within the horizon.
func (p *pagedLabels) cost(node int32) float64 {
	if page := p.pages[node>>pageShift]; page != nil {
		return page.costs[node&(pageSize-1)]
	}
	return unreached
}

func (p *pagedLabels) hop(g *spatial.Graph, node int32) Hop {
	if page := p.pages[node>>pageShift]; page != nil && page.hops[node&(pageSize-1)] != spatial.None {
		return page.hops[node&(pageSize-1)].unpack(g)
	}
	if p.provesNoRoute(node) {
		return noHop
	}
	return Hop{Unknown, spatial.None}
}

// provesNoRoute reports whether a node that has no label surely has no route.
func (p *pagedLabels) provesNoRoute(node int32) bool { return len(p.frontier) == 0 || p.encloses(node) }

func (p *pagedLabels) encloses(node int32) bool {
	_, found := slices.BinarySearch(p.enclosed, node)
	return found
}

// load copies the labels to a draft that is blank, and has the fringe go on from them.
func (p *pagedLabels) load(g *spatial.Graph, draft labels, f *fringe) {
	for i, page := range p.pages {
		if page == nil {
			continue
		}
		f.scanned.Add(int32(i))
		hops := draft.hops[i<<pageShift:][:copy(draft.costs[i<<pageShift:], page.costs[:])]
		for j := range hops {
			hops[j] = page.hops[j].unpack(g)
		}
	}
	for _, r := range p.frontier {
		draft.costs[r.state], draft.hops[r.state] = r.cost, r.hop
		f.deferred = append(f.deferred, entry{key: r.cost, state: r.state})
	}
}

// store replaces the labels by those of a finished flood, and leaves its draft blank.
func (p *pagedLabels) store(n *Network, draft labels, f *fringe) {
	p.horizon, p.frontier = f.horizon, p.frontier[:0]
	for _, e := range f.deferred {
		if draft.costs[e.state] == e.key {
			p.frontier = append(p.frontier, relaxation{e.key, draft.hops[e.state], e.state})
			draft.costs[e.state], draft.hops[e.state] = unreached, noHop
		}
	}
	p.keepPages(n, f.scanned.Has)
	for i, page := range p.pages {
		if page == nil {
			continue
		}
		costs := draft.costs[i<<pageShift:]
		costs = costs[:copy(page.costs[:], costs)]
		hops := draft.hops[i<<pageShift:][:len(costs)]
		for j, hop := range hops {
			page.hops[j], costs[j], hops[j] = packHop(hop), unreached, noHop
		}
	}
}

// keepPages makes these the pages that exist, with no certain content. The fields of a
// network share their spare pages, so that new seeds make no garbage.
func (p *pagedLabels) keepPages(n *Network, wanted func(page int32) bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for i, old := range p.pages {
		if old != nil && !wanted(int32(i)) {
			n.sparePages, p.pages[i] = append(n.sparePages, old), nil
			p.stored--
		}
	}
	for i, old := range p.pages {
		if old != nil || !wanted(int32(i)) {
			continue
		}
		if last := len(n.sparePages) - 1; last >= 0 {
			p.pages[i], n.sparePages = n.sparePages[last], n.sparePages[:last]
		} else {
			p.pages[i] = new(page)
		}
		p.stored++
	}
}
