package solver

import (
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A Mode says how a search spreads.
type Mode uint8

const (
	// Directed is A*, aimed anew at each start. It suits a few starts. Which of
	// several equally cheap routes it finds depends on what it was asked before.
	Directed Mode = iota
	// Flood is Dijkstra's search. It suits many starts, and breaks ties as a [Field] does.
	Flood
)

// A Search finds routes from any number of starts to one exit. It runs backwards
// from the exit, so each start builds on the work done for those before it. Keep
// one for each worker: it is reused for any exit and any network.
//
// A large batch runs quicker if searches that follow each other cover the same
// ground: sort them by exit/1024, then by start.
type Search struct {
	flood
	mode  Mode
	aStar aStar
}

// NewSearch returns a search that is ready for Begin.
func NewSearch() *Search { return &Search{} }

// Begin forgets the last search and starts one towards an exit.
func (s *Search) Begin(n *Network, exit int32, mode Mode) {
	s.forget(n, mode)
	if seed := (Seed{Node: exit, Arc: spatial.None}); mode == Directed {
		s.aStar.begin(&s.flood, seed)
	} else {
		s.addSource(0, seed)
	}
}

// BeginAt forgets the last search and starts a directed one towards whichever of some seeds
// is cheapest. There is at least one, and no two are at the same node.
func (s *Search) BeginAt(n *Network, seeds []Seed) {
	s.forget(n, Directed)
	s.aStar.begin(&s.flood, seeds...)
}

func (s *Search) forget(n *Network, mode Mode) {
	for _, state := range s.visited {
		s.costs[state] = unreached
	}
	if states := n.states(); len(s.costs) < states {
		s.labels = labels{slices.Repeat([]float64{unreached}, states), make([]Hop, states)}
	}
	s.reset(n, s.labels)
	s.listsVisits, s.visited, s.mode = true, s.visited[:0], mode
}

// Reach returns the cost from a start to the exit, or +Inf if there is no route.
//
// It stops after settling budget states (0 means no limit) or when ctx ends. It is
// then not done, its cost is +Inf, and the next call goes on from there.
func (s *Search) Reach(ctx context.Context, from Start, budget int) (cost float64, settled int, done bool, err error) {
	goal := s.network.stateOf(from)
	for !done {
		limit := allowance(budget, settled)
		if err = ctx.Err(); err != nil || limit <= 0 {
			return math.Inf(1), settled, false, err
		}
		var work int
		if s.mode == Directed {
			work, done = s.aStar.run(from.Node, goal, limit)
		} else {
			work, done = s.advance(min(limit, batchSize), s.costs[goal])
		}
		settled += work
	}
	return reported(s.costs[goal]), settled, true, nil
}

// AppendArcs appends the route from a start that Reach is done with to the exit.
// It appends nothing if there is no route.
func (s *Search) AppendArcs(dst []int32, from Start) []int32 {
	n, state := s.network, s.network.stateOf(from)
	switch {
	case s.costs[state] == unreached:
		return dst
	case s.mode == Directed:
		return s.aStar.appendArcs(dst, state)
	}
	for hop := s.hops[n.slot(state)]; hop.Arc != End; {
		dst = append(dst, hop.Arc)
		if n.Turning() {
			hop = s.hops[hop.Arc]
		} else {
			hop = s.hops[hop.Node]
		}
	}
	return dst
}
