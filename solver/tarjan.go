package solver

// labelComponents is Tarjan's algorithm, without recursion. It numbers a component
// after all those that it can reach.
func (n *Network) labelComponents() (of []int32, total int32) {
	type frame struct{ node, arc, low int32 }
	g := n.graph
	// A mark is 0 for a new node, its place on the stack from 1, or finished.
	const finished = 1<<31 - 1
	marks := make([]int32, len(g.Points))
	of = make([]int32, len(g.Points))
	// On a grid the search goes nearly as deep as there are nodes.
	path, stack := make([]frame, 0, len(marks)), make([]int32, 0, len(marks))
	enter := func(node int32) {
		stack = append(stack, node)
		marks[node] = int32(len(stack))
		path = append(path, frame{node, g.First[node], marks[node]})
	}
	for root := range int32(len(marks)) {
		if marks[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			f := &path[len(path)-1]
			end := g.First[f.node+1]
			for ; f.arc < end; f.arc++ {
				if n.weights[f.arc] == barred {
					continue
				}
				if marks[g.Head[f.arc]] == 0 {
					break
				}
				f.low = min(f.low, marks[g.Head[f.arc]])
			}
			if f.arc < end {
				enter(g.Head[f.arc])
				continue
			}
			path = path[:len(path)-1]
			if f.low < marks[f.node] {
				parent := &path[len(path)-1]
				parent.low = min(parent.low, f.low)
				continue
			}
			for _, member := range stack[f.low-1:] {
				marks[member], of[member] = finished, total
			}
			stack, total = stack[:f.low-1], total+1
		}
	}
	return of, total
}
