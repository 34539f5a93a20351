package steering

import "github.com/throng-sim/throng/soa"

// Carried takes along what a particle knows of its leg, after the graph under it has shifted it.
func (s *Steering) Carried(row int, by soa.Point) {
	a := &s.agents.Rows[row]
	a.from, s.motion.LegSeen()[row] = a.from.Add(by), false
}
