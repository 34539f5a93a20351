package metric

import "github.com/throng-sim/throng/internal/state"

func init() {
	state.Describe[Metric](state.Rules[*Metric]{
		Fixed: "profileOf sizes", Held: "index", Scratch: "blind workers",
		File:     func(c *state.Codec, m *Metric) { c.AfterLoad(m.forgetCaches) },
		Restored: (*Metric).forgetCaches,
	})
	state.Describe[barriers](state.Rules[*barriers]{Fixed: "widths"})
	state.Describe[Profile](state.Rules[*Profile]{
		Fixed: "SpeedChanges inLayer", Derived: "grounds wallsAfresh",
		File: func(c *state.Codec, p *Profile) {
			components := p.components.Load() // whether they were asked for bears on OpensNewGround
			state.Value(c, &components)
			c.AfterLoad(func() {
				p.components.Store(components)
				p.forgetWalls()
			})
		},
	})
}

// forgetCaches drops what may have been worked out for other weights or walls. After a
// rollback, a profile's version no longer tells.
func (m *Metric) forgetCaches() {
	m.index.Forget(m.world.Graph)
	m.blind.spots = nil
}
