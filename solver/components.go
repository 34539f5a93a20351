package solver

import (
	"slices"

	"github.com/throng-sim/throng/internal/bitset"
)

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
// again only if barring or unbarring an arc may have changed them.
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
	seen := bitset.New(int(component)) // arcs lead only to lower numbers
	for ; next < len(dst); next++ {
		for _, to := range c.exits.at(dst[next]) {
			if seen.Add(to) {
				dst = append(dst, to)
			}
		}
	}
	return dst
}

// bypassed reports whether there is a short way round an arc, in which case
// barring or unbarring it changes nothing about what can be reached.
func (n *Network) bypassed(door int32) bool {
	g := n.graph
	seen := append(make([]int32, 0, 64), g.Tail(door))
	for i := 0; i < len(seen); i++ {
		for arc := g.First[seen[i]]; arc < g.First[seen[i]+1]; arc++ {
			switch head := g.Head[arc]; {
			case arc == door || n.weights[arc] == barred:
			case head == g.Head[door]:
				return true
			case len(seen) < cap(seen) && !slices.Contains(seen, head):
				seen = append(seen, head)
			}
		}
	}
	return false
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
	lastFrom := make([]int32, c.Count()) // 0 can mean none, as no arc leaves component 0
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
