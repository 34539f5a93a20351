// Package congestion measures how much longer a crowd takes to cross each part of a
// graph than it would if it were alone. Routes that pay that slowdown follow the time
// that the crowd really takes.
//
// It works in rounds. During one, each particle is observed once; at its end the
// slowdowns move part of the way toward what was seen.
package congestion

import "github.com/throng-sim/throng/spatial"

const (
	// A slowdown grows quickly and fades slowly, by these shares of the difference in a
	// round. If it faded as quickly, those who left a queue would come back as soon
	// as their leaving had shortened it.
	rising, falling = 0.8, 0.4
	// freeWalkers is how many particles at full speed are added to those seen at each
	// waypoint, so that one who dawdles there is no jam.
	freeWalkers = 1
	// A slowdown under least counts as none, and one in force changes only by at least
	// the factor notch. So a thin or a steady crowd changes no route.
	least, notch = 1.5, 1.15
	most         = 200
)

// A Meter holds the slowdown at each waypoint of a graph.
type Meter struct {
	// Smoothed is each waypoint's slowdown, and InForce the one that routes pay. With
	// Seen, they are all of its state.
	Smoothed, InForce []float32
	Seen              []Tally

	graph  *spatial.Graph
	around []Tally // Seen, summed over each waypoint and its neighbours
	arcs   []int32
	delays []float32
}

// A Tally is a number of particles, and the sum of the shares of their speed that they got.
type Tally struct{ Count, Progress float32 }

func (t *Tally) add(other Tally) {
	t.Count, t.Progress = t.Count+other.Count, t.Progress+other.Progress
}

// New returns a meter that has seen no crowd.
func New(g *spatial.Graph) *Meter {
	n := len(g.Points)
	m := &Meter{graph: g, Smoothed: make([]float32, n), InForce: make([]float32, n), Seen: make([]Tally, n), around: make([]Tally, n)}
	for node := range n {
		m.Smoothed[node], m.InForce[node] = 1, 1
	}
	return m
}

// Measures reports whether a meter, which may be nil, is that of a graph.
func (m *Meter) Measures(g *spatial.Graph) bool { return m != nil && m.graph == g }

// Observe notes a particle near a waypoint that makes a share of the progress that it
// would make alone. Sums are rounded, so the order of the calls matters.
func (m *Meter) Observe(node int32, progress float32) { m.Seen[node].add(Tally{1, progress}) }

// EndRound takes in what was observed, and returns the arcs whose delay has changed, some of
// them twice. A delay is in units of length. The slices are valid until the next call.
func (m *Meter) EndRound() (arcs []int32, delays []float32) {
	g := m.graph
	for node, seen := range m.Seen {
		if seen.Count > 0 {
			m.around[node].add(seen)
			for _, neighbour := range g.Head[g.First[node]:g.First[node+1]] {
				m.around[neighbour].add(seen)
			}
		}
	}
	m.arcs = m.arcs[:0]
	for node, seen := range m.around {
		if m.follow(node, (seen.Count+freeWalkers)/(max(seen.Progress, 0)+freeWalkers)) {
			m.noteArcs(node)
		}
	}
	clear(m.Seen)
	clear(m.around)
	return m.arcs, m.measureDelays()
}

// Reset forgets the crowd, and returns the changes as EndRound does.
func (m *Meter) Reset() (arcs []int32, delays []float32) {
	m.arcs = m.arcs[:0]
	for node, slowdown := range m.InForce {
		if m.Smoothed[node], m.InForce[node] = 1, 1; slowdown != 1 {
			m.noteArcs(node)
		}
	}
	clear(m.Seen)
	return m.arcs, m.measureDelays()
}

func (m *Meter) noteArcs(node int) {
	for arc := m.graph.First[node]; arc < m.graph.First[node+1]; arc++ {
		m.arcs = append(m.arcs, arc, m.graph.Twin[arc])
	}
}

// follow moves a waypoint's slowdown toward the one seen, and reports whether the one in force changed.
func (m *Meter) follow(node int, seen float32) bool {
	slowdown, share := m.Smoothed[node], float32(falling)
	if seen > slowdown {
		share = rising
	}
	slowdown += float32(share * (min(seen, most) - slowdown))
	if m.Smoothed[node] = slowdown; slowdown < least {
		slowdown = 1
	}
	if old := m.InForce[node]; slowdown < notch*old && old < notch*slowdown {
		return false
	}
	m.InForce[node] = slowdown
	return true
}

func (m *Meter) measureDelays() []float32 {
	g := m.graph
	m.delays = m.delays[:0]
	for _, arc := range m.arcs {
		m.delays = append(m.delays, g.Length[arc]*(float32((m.InForce[g.Tail(arc)]+m.InForce[g.Head[arc]])/2)-1))
	}
	return m.delays
}
