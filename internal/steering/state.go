package steering

import (
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/state"
)

func init() {
	state.Describe[Steering](state.Rules[*Steering]{
		Fixed: "kinds", Held: "crowd leaves preferShard afterShard", Scratch: "step queues",
		File: func(c *state.Codec, s *Steering) {
			on := s.On()
			if state.Value(c, &on); on && c.Loading() {
				var err error
				s.crowd, err = crowd.New(s.settings, s.pool, s.kernel)
				c.Check(err)
				s.queues.moving = map[cell]bool{}
			}
		},
		Restored: func(s *Steering) {
			if s.On() {
				_ = s.crowd.SetSettings(s.settings) // it has had these before
			}
		},
	})
}
