package racing

import "github.com/throng-sim/throng/internal/state"

func init() {
	state.Describe[eventLog](state.Rules[*eventLog]{Scratch: "passed"})
	state.Describe[Race](state.Rules[*Race]{Derived: "logs", File: func(c *state.Codec, r *Race) {
		state.Gather(c, r.logs, func(l *eventLog) *[]Event { return &l.events })
	}})
}
