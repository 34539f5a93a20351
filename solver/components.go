package solver

import "slices"

// Components divides a network into its strongly connected components: the
// largest sets of nodes that can all reach each other. It never changes.
type Components struct {
	of    []int32
	nodes groups // by component
	exits groups // by component: those that it has an arc to
}

// groups is a list of lists in two flat arrays.
type groups struct{ first, items []int32 }

func (g groups) at(i int32) []int32 { return g.items[g.first[i]:g.first[i+1]:g.first[i+1]] }

// Components returns the components under the present weights. They are found
// again only after an arc has been barred or unbarred.
func (n *Network) Components() *Components {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.components == nil {
		of, total := n.labelComponents()
		n.components = &Components{of: of, nodes: groupNodes(of, total)}
		n.components.findExits(n)
	}
	return n.components
}

// Count returns the number of components.
func (c *Components) Count() int { return len(c.nodes.first) - 1 }

// Of returns a node's component, from 0 to Count()-1.
func (c *Components) Of(node int32) int32 { return c.of[node] }

// Nodes returns a component's nodes in rising order. Do not change them.
func (c *Components) Nodes(component int32) []int32 { return c.nodes.at(component) }

// Reach appends the components that can be reached from one, itself first.
func (c *Components) Reach(dst []int32, component int32) []int32 {
	next := len(dst)
	dst = append(dst, component)
	if len(c.exits.at(component)) == 0 {
		return dst
	}
	var seen bitset
	seen.fit(int(component)) // arcs lead only to lower numbers
	for ; next < len(dst); next++ {
		for _, to := range c.exits.at(dst[next]) {
			if seen.add(to) {
				dst = append(dst, to)
			}
		}
	}
	return dst
}

// labelComponents is Tarjan's algorithm, without recursion. It numbers a component
// after all those that it can reach.
func (n *Network) labelComponents() (of []int32, total int32) {
	type frame struct{ node, arc, low int32 }
	g := n.graph
	// A mark is 0 for a new node, its place on the stack from 1, or finished.
	const finished = 1<<31 - 1
	marks := make([]int32, len(g.Points))
	of = make([]int32, len(g.Points))
	var path []frame
	var stack []int32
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

func groupNodes(of []int32, total int32) groups {
	g := groups{make([]int32, total+1), make([]int32, len(of))}
	for _, component := range of {
		g.first[component+1]++
	}
	for component := range total {
		g.first[component+1] += g.first[component]
	}
	next := slices.Clone(g.first)
	for node, component := range of {
		g.items[next[component]] = int32(node)
		next[component]++
	}
	return g
}

func (c *Components) findExits(n *Network) {
	g := n.graph
	c.exits.first = make([]int32, c.Count()+1)
	lastFrom := make([]int32, c.Count()) // nothing leaves component 0
	for from := int32(1); int(from) < c.Count(); from++ {
		for _, node := range c.Nodes(from) {
			for arc := g.First[node]; arc < g.First[node+1]; arc++ {
				if to := c.of[g.Head[arc]]; to != from && lastFrom[to] != from && n.weights[arc] != barred {
					lastFrom[to] = from
					c.exits.items = append(c.exits.items, to)
				}
			}
		}
		c.exits.first[from+1] = int32(len(c.exits.items))
	}
}
