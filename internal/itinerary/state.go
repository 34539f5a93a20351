package itinerary

import "github.com/throng-sim/throng/internal/state"

func init() { state.Describe[plan](state.Rules[*plan]{Fixed: "stops"}) }
