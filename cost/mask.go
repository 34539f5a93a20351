package cost

import (
	"fmt"
	"slices"
)

// MaxGraphs is the most graphs that a scene can hold.
const MaxGraphs = 32

// A GraphMask is a set of graphs: bit i stands for graph i. Combine masks with |.
type GraphMask uint32

// AllGraphs allows every graph.
const AllGraphs = ^GraphMask(0)

// GraphMaskFromIndex returns the mask of one graph, counted from 0.
func GraphMaskFromIndex(index int) (GraphMask, error) {
	if index < 0 || index >= MaxGraphs {
		return 0, fmt.Errorf("unknown graph %d: an index is from 0 to %d", index, MaxGraphs-1)
	}
	return 1 << index, nil
}

// GraphMaskFromName returns the mask of the graph called name, given all the
// graphs' names in order.
func GraphMaskFromName(name string, names []string) (GraphMask, error) {
	index := slices.Index(names, name)
	if index < 0 {
		return 0, fmt.Errorf("unknown graph %q: use one of %q", name, names)
	}
	return GraphMaskFromIndex(index)
}

// Has reports whether the mask allows the graph with this index.
func (m GraphMask) Has(index int) bool { return index >= 0 && m>>index&1 != 0 }
