package solver

import "slices"

// maxEnclosure is the most nodes that a probe visits from one start.
const maxEnclosure = 1024

// An enclosure finds the starts that are shut into a small room. A search from the
// seeds could show that they have no route only by covering all the rest of the network.
type enclosure struct {
	nodes   []int32 // those found to have no route, in order
	marks   []probeMark
	visited []int32
}

type probeMark uint8

const (
	unvisited probeMark = iota
	visiting            // by the present probe
	shutIn
	mayEscape
)

// probe adds to nodes by a breadth-first search from each start that has no label. It
// returns the number of nodes visited.
func (e *enclosure) probe(n *Network, f *fringe, starts []int32) int {
	if e.marks == nil {
		e.marks = make([]probeMark, len(f.points))
	}
	e.visited = e.visited[:0]
	for _, start := range starts {
		if f.cost(start) < unreached || e.marks[start] != unvisited {
			continue
		}
		first := len(e.visited)
		verdict := e.explore(n, f, start)
		for _, node := range e.visited[first:] {
			e.marks[node] = verdict
		}
		if verdict == shutIn {
			e.nodes = append(e.nodes, e.visited[first:]...)
		}
	}
	for _, node := range e.visited {
		e.marks[node] = unvisited
	}
	slices.Sort(e.nodes)
	e.nodes = slices.Compact(e.nodes)
	return len(e.visited)
}

// explore appends to visited what a start can reach, until it is clear that the start
// is shut in or that it may not be.
func (e *enclosure) explore(n *Network, f *fringe, start int32) probeMark {
	g, first := n.graph, len(e.visited)
	e.marks[start], e.visited = visiting, append(e.visited, start)
	for next := first; next < len(e.visited); next++ {
		node := e.visited[next]
		if f.cost(node) < unreached || len(e.visited)-first > maxEnclosure {
			return mayEscape
		}
		for arc := g.First[node]; arc < g.First[node+1]; arc++ {
			switch head := g.Head[arc]; {
			case n.weights[arc] == barred:
			case e.marks[head] == mayEscape:
				return mayEscape
			case e.marks[head] == unvisited:
				e.marks[head], e.visited = visiting, append(e.visited, head)
			}
		}
	}
	return shutIn
}
