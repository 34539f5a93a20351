package route

import "github.com/throng-sim/throng/internal/state"

func init() {
	state.Describe[Router](state.Rules[*Router]{Scratch: "Solves Settled wantsStarts published"})
	state.Describe[fieldQueue](state.Rules[*fieldQueue]{Scratch: "lanes"})
	state.Describe[Goal](state.Rules[*Goal]{
		Fixed: "Targets Followed rowOfKey", Held: "Traits strategy",
		File: func(c *state.Codec, g *Goal) { c.AfterLoad(func() { g.setMode(g.Mode) }) },
	})
	state.Describe[Group](state.Rules[*Group]{
		Fixed: "exits lineExits keys", Scratch: "reaches",
		Restored: func(g *Group) { g.reaches.forget() },
	})
	state.Describe[Memo](state.Rules[*Memo]{Scratch: "once used answers", Restored: (*Memo).Forget})
	state.Describe[Store](state.Rules[*Store]{Derived: "free bytes", Held: "slab"})
}
