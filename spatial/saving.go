package spatial

import "github.com/throng-sim/throng/internal/state"

// A grid is saved as it is. Its nodes keep the order of the pose that it was first made for,
// so it could not be made again from its points.
func init() {
	state.Immutable[Graph]()
	state.Immutable[Grid]()
	state.Describe[Grid](state.Rules[*Grid]{Scratch: "bulk", File: func(c *state.Codec, g *Grid) {
		if !c.Loading() {
			return
		}
		o := state.Given[Options](c)
		g.pool, g.kernel = o.Pool, o.Kernel
		if g.bulk.scanShard, g.bulk.resolveShard = g.scanShard, g.resolveShard; g.hasMoved() {
			g.bulk.scanShard = g.leaveToTree
		}
	}})
}
