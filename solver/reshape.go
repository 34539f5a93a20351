package solver

import (
	"sync"

	"github.com/throng-sim/throng/spatial"
)

// Reshape gives the network a graph that has the same arcs at other positions, and takes
// over new weights for it, in which the same arcs are barred as before. Turn costs stay
// as they are. Tell each field with [Field.Touch], and begin each search again.
func (n *Network) Reshape(g *spatial.Graph, weights []float32) {
	n.graph, n.weights, n.knowsLightest = g, weights, false
	for arc, twin := range g.Twin {
		n.inArcs[arc].weight = weights[twin]
	}
	n.edits, n.costPerLengthOnce, n.landmarks = 0, sync.Once{}, landmarks{}
	n.sampleWeights()
}
