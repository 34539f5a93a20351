package solver

// The open list's keys are a state's own key plus an estimate of the way from the
// start. No state is ever closed for good, so estimates need only be low enough,
// and may change from one start to the next.

// pursue scans up to limit states. It is done when goal, a state of the start
// node, has its final cost.
func (s *Search) pursue(start, goal int32, limit int) (scanned int, done bool) {
	if s.aim.node != start {
		s.aimAt(start)
	}
	for len(s.open) > 0 && s.open[0].key < s.costs[goal] {
		if scanned == limit {
			return scanned, false
		}
		if e := s.open.pop(); e == s.rank(e.state) {
			if s.network.Turning() {
				s.expandArrival(e.state)
			} else {
				s.expandNode(e.state)
			}
			scanned++
		}
	}
	return scanned, true
}

// aimAt orders the open list for a new start.
func (s *Search) aimAt(start int32) {
	waiting := s.open
	if s.aim.node >= 0 {
		waiting = waiting[:0]
		for _, e := range s.open {
			if e == s.rank(e.state) {
				waiting = append(waiting, e)
			}
		}
	}
	s.aim = s.network.aimFrom(start, s.exit)
	s.open = s.open[:0]
	for _, e := range waiting {
		s.open.push(s.rank(e.state))
	}
}

// rank returns a state's entry in the open list.
func (s *Search) rank(state int32) entry {
	n, node := s.network, state
	if n.Turning() {
		node = n.links[state].from
	}
	return entry{n.key(state, s.costs[state]) + s.aim.estimate(node), state}
}

func (s *Search) expandNode(node int32) {
	g, rest := s.network.graph, s.costs[node]
	for i := g.First[node]; i < g.First[node+1]; i++ {
		l := s.network.links[i]
		if cost := above(rest+float64(l.weight), rest); cost < s.costs[l.from] {
			s.lower(l.from, l.from, cost, Hop{g.Twin[i], node})
			s.open.push(entry{cost + s.aim.estimate(l.from), l.from})
		}
	}
}

func (s *Search) expandArrival(state int32) {
	n, g := s.network, s.network.graph
	node, arc, rest := n.links[state].from, g.Twin[state], s.costs[state]
	hop, key := Hop{arc, g.Head[arc]}, n.key(state, rest)
	if cost := above(key, rest); cost < s.costs[n.fresh(node)] {
		s.lower(n.fresh(node), n.fresh(node), cost, hop)
	}
	for i, turn := range n.turns.row(state, &s.row) {
		in := g.First[node] + int32(i)
		if cost := above(key+float64(turn), rest); cost < s.costs[in] {
			s.lower(in, g.Twin[in], cost, hop)
			if n.links[in].weight != barred {
				s.open.push(s.rank(in))
			}
		}
	}
}

func (s *Search) lower(state, slot int32, cost float64, hop Hop) {
	s.costs[state], s.hops[slot], s.trail = cost, hop, append(s.trail, state)
}
