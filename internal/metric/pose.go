package metric

import "slices"

// While waypoints move, the weights stay those of the pose that they were baked for, and
// each network keeps that pose's positions, so that its bounds still hold. The next Reweigh
// brings both up to date.

// FollowPose takes note that the world's graphs are in another pose.
func (m *Metric) FollowPose() { m.barriers.graph, m.blind.spots = m.world.Graph, nil }

// behind reports whether the weights are those of an earlier pose.
func (p *Profile) behind() bool { return p.pose != p.metric.world.Graph }

// turnsBehind reports whether turn costs are those of an earlier pose. A network's cannot change.
func (m *Metric) turnsBehind() bool {
	return slices.ContainsFunc(m.Profiles, func(p *Profile) bool { return p.behind() && p.Network.Turning() })
}

// catchUp is reweighAll for a profile that is behind. Every weight is then likely to differ,
// so they are replaced in bulk, and only bars and extras take the way of single arcs.
func (p *Profile) catchUp() Change {
	m, weights := p.metric, slices.Clone(p.Baked.Weights)
	plain := !m.barriers.any() && !m.extras.any() && !m.world.HasChords()
	p.Touched = slices.Grow(p.Touched, len(weights))
	first := len(p.Touched)
	for arc, weight := range weights {
		if old := p.Network.Weight(int32(arc)); old == barred || weight == barred {
			weights[arc], plain = old, plain && old == weight
		} else {
			p.Touched = append(p.Touched, int32(arc))
		}
	}
	p.Cheaper, p.Dearer = append(p.Cheaper, p.Touched[first:]...), append(p.Dearer, p.Touched[first:]...)
	if first == 0 {
		p.before, p.TouchedByPose = p.components.Load(), len(p.Touched)
	}
	p.pose, m.Disturbed.everywhere = m.world.Graph, true
	p.Network.Reshape(p.pose, weights)
	if p.Version++; !plain {
		p.reweighAll()
	}
	return Weights | Usable // other waypoints may be nearest to the targets
}
