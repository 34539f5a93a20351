package taut

// maxDepth bounds the search for a way round walls, which then has up to seven corners.
const maxDepth = 3

// gain is the least share of their length that a bend must save two legs. Without
// it, rounding would swap equal corners for each other.
const gain = 1e-6

// A detour is a way past the walls that block a line.
type detour struct {
	length  float64
	count   int
	corners [1<<maxDepth - 1]int32
}

// shortcut looks for a shorter way to replace two legs: from a point to a bend, and
// on to an end. It is a straight line if the detour has no corners.
func (g *Ground) shortcut(from, bend Point, to End, rate float32) (detour, bool) {
	if rate == Fixed {
		return detour{}, false
	}
	return g.around(from, to, rate, (distance(from, bend)+distance(bend, to.Nearest(bend)))*(1-gain), maxDepth)
}

// around returns the straight line to an end or, if a wall blocks that, the shortest
// way by that wall's corners that is shorter than a bound. A way past a wall must
// round one of its ends, and the bound rules out all but the few that are near the line.
func (g *Ground) around(from Point, to End, rate float32, bound float64, depth int) (best detour, found bool) {
	end := to.Nearest(from)
	wall, blocked := g.blocker(from, end)
	if !blocked {
		return detour{length: distance(from, end)}, g.allows(from, end, rate)
	}
	if depth == 0 {
		return best, false
	}
	for _, corners := range [...][]int32{g.Corners[wall.A], g.Corners[wall.B]} {
		for _, corner := range corners {
			at := g.Points[corner]
			rest := distance(at, to.Nearest(at))
			if at == from || rest == 0 || distance(from, at)+rest >= bound || !g.Usable(corner) {
				continue
			}
			first, ok := g.around(from, End{at, at}, rate, bound-rest, depth-1)
			if !ok {
				continue
			}
			if second, ok := g.around(at, to, rate, bound-first.length, depth-1); ok && first.length+second.length < bound {
				best, found = first.then(corner, &second), true
				bound = best.length
			}
		}
	}
	return best, found
}

// then returns a detour to a corner, followed by another from there.
func (d detour) then(corner int32, next *detour) detour {
	d.corners[d.count] = corner
	d.count += 1 + copy(d.corners[d.count+1:], next.corners[:next.count])
	d.length += next.length
	return d
}

// endOf returns where a leg leads, given where its path does.
func (g *Ground) endOf(leg Leg, end End) End {
	if leg.Last() {
		return end
	}
	return End{g.Points[leg.To], g.Points[leg.To]}
}
