package spatial

import "math"

// A finder finds the k nearest neighbours of one node after another. Each
// answer tells it how far to look for the next.
type finder struct {
	grid   *Grid
	k      int
	radius float64
	guess  float64
	runs   [maxScanLines]run
	found  [maxScanSlots + 1]pair
	best   []pair
}

// neighbours returns the first k pairs that a node is in, within the radius.
// If there are k, the farthest comes last. They last until the next call.
func (f *finder) neighbours(node int32) []pair {
	p := f.grid.points[node]
	radius := asTyped(f.radius, p)
	reach := f.guess
	for range 3 {
		if reach > 0.8*radius {
			reach = radius
		}
		found, ok := f.gather(node, reach)
		if !ok {
			break
		}
		if len(found) >= f.k {
			return f.learn(shortest(found, f.k))
		}
		if reach == radius {
			return found
		}
		reach *= 1.5
	}
	s := search{grid: f.grid, at: p, self: node, limit: pair{squared(radius), math.MaxUint64}}
	if f.best = s.run(f.best, f.k); len(f.best) == f.k {
		f.learn(f.best)
	}
	return f.best
}

func (f *finder) learn(best []pair) []pair {
	f.guess = 0.75*f.guess + 0.25*1.25*min(best[f.k-1].square.root(), 8*f.grid.cells.width)
	return best
}

// gather returns the node's pairs within reach, unless the cells cannot tell.
func (f *finder) gather(node int32, reach float64) (found []pair, ok bool) {
	points, slots := f.grid.points, f.grid.cells.slots
	p, limit := points[node], squared(reach)
	lines, _, ok := f.grid.cells.cover(&f.runs, p, reach)
	if !ok {
		return nil, false
	}
	n := 0
	for _, r := range f.runs[:lines] {
		for i := r.lo; i < r.hi; i++ {
			other := slots[i].node
			distance := between(p, points[other])
			f.found[n] = pairOf(distance, node, other)
			n += oneIf(distance <= limit) & oneIf(other != node)
		}
	}
	return f.found[:n], true
}

// shortest moves the first k pairs to the front, the k-th last, and returns them.
func shortest(pairs []pair, k int) []pair {
	insertionSort(pairs)
	return pairs[:k]
}
