package congestion

import "github.com/throng-sim/throng/internal/state"

func init() { state.Describe[Meter](state.Rules[*Meter]{Scratch: "arcs delays"}) }
