package counting

import "github.com/throng-sim/throng/internal/state"

func init() {
	state.Describe[Counters](state.Rules[*Counters]{Fixed: "List", Scratch: "lines nearby before found raw index findShard"})
}
