package traffic

import "github.com/throng-sim/throng/internal/state"

func init() {
	state.Describe[slowing](state.Rules[*slowing]{Fixed: "free lanes"})
	state.Describe[Traffic](state.Rules[*Traffic]{Derived: "logs", File: func(c *state.Codec, t *Traffic) {
		state.Gather(c, t.logs, func(l *log) *[]move { return &l.moves })
		state.Gather(c, t.logs, func(l *log) *[]int32 { return &l.withdrawn })
	}})
}
