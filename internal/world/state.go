package world

import (
	"reflect"
	"sync"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/internal/state"
)

func init() {
	state.Immutable[Graphs]()
	state.Immutable[Layer]()
	state.Immutable[Survey]()
	state.Immutable[floorplan.Floor]()
	state.Immutable[crowd.Walls]()
	state.Describe[Layer](state.Rules[*Layer]{Held: "Nodes measured", File: fileLayer})
	state.Describe[Survey](state.Rules[*Survey]{Held: "Points Corners"})
	state.Describe[Graphs](state.Rules[*Graphs]{Held: "meanEdge", File: func(c *state.Codec, g *Graphs) {
		c.AfterLoad(func() { g.meanEdge = sync.OnceValue(g.measureEdges) })
	}})
	state.Describe[World](state.Rules[*World]{Held: "edges", File: func(c *state.Codec, w *World) {
		c.AfterLoad(func() { w.edges = sync.OnceValue(w.Points.indexEdges) })
		if w.survey != nil {
			c.AfterLoad(func() { w.survey = w.newSurvey(w.survey.Walls, w.survey.Height) })
		}
	}})
	state.Describe[PathPoints](state.Rules[*PathPoints]{Fixed: "Bends"})
}

func fileLayer(c *state.Codec, l *Layer) {
	if !c.Loading() {
		return
	}
	l.Nodes, l.measured = sync.OnceValue(func() []int32 {
		nodes := make([]int32, len(l.IDs))
		for node := range nodes {
			nodes[node] = int32(node)
		}
		return byRow(nodes, l.Grid.Rows())
	}), new(measurements)
	// SetGraphs knows a floor by its address, so the one that the engine has must stay in use.
	if old := state.Given[*Graphs](c).LayerNamed(l.Name); old != nil && reflect.DeepEqual(old.Floor, l.Floor) {
		l.Floor = old.Floor
	}
}
