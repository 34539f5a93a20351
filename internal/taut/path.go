package taut

import "slices"

// A Path is one route, pulled taut. It is built backward from its end.
type Path struct {
	ground *Ground
	end    End
	legs   []Leg // the last first
}

// Begin starts a new path that has only its last leg, and keeps the old one's memory.
func (p *Path) Begin(g *Ground, end End, last Leg) {
	p.ground, p.end, p.legs = g, end, append(p.legs[:0], last)
}

// Prepend puts a leg from a point in front of the path, and pulls the path taut from there.
func (p *Path) Prepend(from Point, leg Leg) {
	p.legs = append(p.legs, leg)
	p.pull(from, true)
}

func (p *Path) pull(from Point, detours bool) {
	g := p.ground
	for n := len(p.legs); n > 1; n = len(p.legs) {
		first, second := p.legs[n-1], p.legs[n-2]
		rate := min(first.Rate, second.Rate)
		way, found := g.shortcut(from, g.Points[first.To], g.endOf(second, p.end), rate)
		if !found || way.count > 0 && !detours {
			return
		}
		p.legs = append(p.legs[:n-2], Leg{second.To, rate})
		for _, corner := range slices.Backward(way.corners[:way.count]) {
			p.pull(g.Points[corner], false)
			p.legs = append(p.legs, Leg{corner, rate})
		}
		detours = detours && way.count == 0
	}
}

// AppendBends appends the waypoints at which the path bends, in order.
func (p *Path) AppendBends(nodes []int32) []int32 {
	for _, leg := range slices.Backward(p.legs[1:]) {
		nodes = append(nodes, leg.To)
	}
	return nodes
}
