package solver

import "math"

// LowerBound returns a cost that no route between two nodes is below. It is quick:
// their distance at the network's least cost per unit of length.
func (n *Network) LowerBound(from, to int32) float64 {
	return float64(n.leastCostPerLength() * n.graph.Points[from].Dist(n.graph.Points[to]))
}

// leastCostPerLength returns a cost per unit of length that no arc is below.
func (n *Network) leastCostPerLength() float64 {
	n.costPerLengthOnce.Do(func() {
		n.costPerLength = math.MaxFloat32
		for arc := range int32(len(n.weights)) {
			if rate := n.costPerLengthOf(arc); rate < n.costPerLength {
				n.costPerLength = rate
			}
		}
	})
	return n.costPerLength
}

// costPerLengthOf allows for the arc's length having been rounded down to float32.
func (n *Network) costPerLengthOf(arc int32) float64 {
	length := float64(n.graph.Length[arc])
	if length == 0 {
		return math.Inf(1)
	}
	return float64(n.weights[arc]) / (length * (1 + 0x1p-23))
}
