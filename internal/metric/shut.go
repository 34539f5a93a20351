package metric

import "iter"

// ShutDoors yields the two nodes of each closed edge, and the node of each closed waypoint
// twice over, in no certain order.
func (m *Metric) ShutDoors() iter.Seq2[int32, int32] {
	return func(yield func(a, b int32) bool) {
		for d := range m.barriers.shut {
			layer := m.world.LayerIndex(d.Graph)
			a, b := m.world.Node(layer, d.A), m.world.Node(layer, d.B)
			if a == none || b == none || a != b && len(m.world.ArcsBetween(layer, d.A, d.B)) == 0 {
				continue
			}
			if !yield(a, b) {
				return
			}
		}
	}
}
