package crowd

const (
	// elbowRoom is the gap, in summed radii, within which one body feels another.
	elbowRoom = 0.5

	// drift is the share of its neighbours' velocity that a stopped body takes.
	// Below 1, so that a group left alone comes to rest.
	drift = 0.5
)

// giveWay bends a lane's preferred velocity away from those who press on it.
// ORCA alone never does: of two that stand and touch, neither has to move.
func (b *batch) giveWay(lane int, bodies []body) {
	self := &bodies[b.self[lane]]
	var aside, flow, back vec
	var felt float32
	for k := range b.neighbours {
		other := &bodies[b.neighbour[k][lane]]
		if other == self {
			break
		}
		reach, distance := self.radius+other.radius, sqrt(b.distance[k][lane])
		closeness := lesser(1-(distance-reach)/float32(reach*elbowRoom), 1)
		if closeness <= 0 || distance == 0 {
			continue
		}
		away := self.position.sub(other.position).scale(1 / distance)
		flow, felt = flow.add(other.velocity.scale(closeness)), felt+closeness
		pressed := other.preferred.dot(away)
		if pressed <= 0 {
			continue
		}
		aside = aside.add(away.scale(pressed * other.push * closeness))
		// Of two that press on each other, the one that is behind presses harder.
		if -self.preferred.dot(away) > pressed {
			back = back.add(away.scale(closeness))
		}
	}
	v := self.preferred.add(aside.add(flow.scale(drift / greater(felt, 1))).scale(self.flow))
	v = v.add(back.scale(self.stuck * self.speed))
	b.preferredX[lane], b.preferredY[lane] = v.x, v.y
}
