package particle

import (
	"sync"

	"github.com/throng-sim/throng/internal/state"
)

func init() {
	state.Describe[Table](state.Rules[*Table]{Scratch: "scratch"})
	state.Describe[Speed](state.Rules[*Speed]{Fixed: "Keys"})
	state.Describe[idIndex](state.Rules[*idIndex]{
		Scratch:  "lock listed once handles",
		Restored: func(x *idIndex) { x.listed, x.once, x.handles = x.listed[:0], sync.Once{}, nil },
	})
}
