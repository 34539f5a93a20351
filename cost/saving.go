package cost

import "github.com/throng-sim/throng/internal/state"

// Baked costs are saved as they are, so that loading asks no provider.
func init() {
	state.Immutable[Model]()
	state.Concrete[corners]("corners")
	state.Describe[Kind](state.Rules[*Kind]{Held: "Provider"})
	state.Describe[Baked](state.Rules[*Baked]{Fixed: "Weights Usable Speeds"})
	state.Describe[Part](state.Rules[*Part]{Held: "Shortcut"})
	state.Describe[Model](state.Rules[*Model]{File: fileShortcuts})
}

// fileShortcuts saves each part's Shortcut as a table.
func fileShortcuts(c *state.Codec, m *Model) {
	for i, p := range m.parts {
		var table []bool
		if p.Shortcut != nil {
			lo, hi := m.span(Edge, p)
			for arc := range hi - lo {
				table = append(table, p.Shortcut(arc))
			}
		}
		if state.Value(c, &table); c.Loading() && table != nil {
			m.parts[i].Shortcut = func(arc int32) bool { return table[arc] }
		}
	}
}
