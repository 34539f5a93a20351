package solver

import (
	"math"
	"math/bits"

	"github.com/throng-sim/throng/spatial"
)

// selectLandmarks is Goldberg and Harrelson's planar selection. It returns the nodes
// of each landmark: one on the rim of every sizeable component, since components that
// are apart can share a table. The sectors are taken in bit-reversed order, so that
// the first few landmarks are spread round the rim too.
func (n *Network) selectLandmarks() (sites [][]int32) {
	sites = make([][]int32, maxLandmarks)
	components := n.Components()
	for c := range int32(components.Count()) {
		nodes := components.Nodes(c)
		if len(nodes) < max(2, len(n.graph.Points)/64) {
			continue
		}
		rim := rimOf(n.graph.Points, nodes)
		for i := range sites {
			sector := int(bits.Reverse8(uint8(i))) * maxLandmarks / 256
			sites[i] = append(sites[i], rim[sector])
		}
	}
	return sites
}

// rimOf divides the plane of the nodes' two longest axes into sectors about their
// centre, and returns the outermost node of each. An empty sector gets an
// arbitrary node.
func rimOf(points []spatial.Vec, nodes []int32) (rim [maxLandmarks]int32) {
	var centre spatial.Vec
	for _, node := range nodes {
		centre = centre.Add(points[node].Scale(1 / float64(len(nodes))))
	}
	var spread spatial.Vec
	for _, node := range nodes {
		d := points[node].Sub(centre)
		spread = spread.Add(spatial.Vec{X: math.Abs(d.X), Y: math.Abs(d.Y), Z: math.Abs(d.Z)})
	}
	for sector := range rim {
		rim[sector] = nodes[sector*len(nodes)/maxLandmarks]
	}
	var furthest [maxLandmarks]float64
	for _, node := range nodes {
		d := points[node].Sub(centre)
		distance := d.Dot(d)
		if sector := sectorOf(flatten(d, spread)); distance > furthest[sector] {
			rim[sector], furthest[sector] = node, distance
		}
	}
	return rim
}

// flatten drops the axis with the least spread, and evens out the other two.
func flatten(d, spread spatial.Vec) (x, y float64) {
	switch min(spread.X, spread.Y, spread.Z) {
	case spread.Z:
		return d.X * spread.Y, d.Y * spread.X
	case spread.Y:
		return d.X * spread.Z, d.Z * spread.X
	}
	return d.Y * spread.Z, d.Z * spread.Y
}

// sectorOf returns the sector that a direction lies in. It measures by where the
// direction meets a square, since an arc tangent's bits differ between processors.
// Sector 0 is centred on a corner.
func sectorOf(x, y float64) int {
	var side, along float64
	switch {
	case x >= math.Abs(y):
		side, along = 0, y/x
	case y >= math.Abs(x):
		side, along = 1, -x/y
	case -x >= math.Abs(y):
		side, along = 2, y/x
	default:
		side, along = 3, -x/y
	}
	if math.IsNaN(along) {
		return 0
	}
	return int(math.Round((float64(2*side)+along+1)*(maxLandmarks/8))) % maxLandmarks
}
