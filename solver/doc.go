// Package solver finds exact cheapest routes through a weighted graph.
//
// Tasks:
//   - Give a graph weights and turn costs: [NewNetwork], [Turns], [Tabulate].
//   - Route everybody to the cheapest of several targets: [Field].
//   - Solve a field only as far as a few followers need: [Field.SetPartial].
//   - Solve one large field on several workers: [NewNetworkOn], [Field.SolveOn].
//   - Open or close a door: [Network.SetWeight], then [Field.Touch].
//   - Route from a few starts to one exit: [Search], after [Network.Prepare].
//   - Know what can be reached from where: [Network.Components].
//   - Spread work over several frames: the budget of [Field.Solve] and [Search.Reach].
//
// Weights are float32 and their sums float64. In a field, a hop always adds at least
// one unit in the last place of the sum, so hops never form a cycle, even where
// weights are 0 or vanish beside a huge penalty.
//
// Any graph gives exact results, but speed relies on nodes that are close in space
// having close numbers, as package spatial gives them.
//
// Different fields and searches of one network may run concurrently.
// [Network.SetWeight] and [Network.Prepare] must run alone. Node and arc numbers
// index slices: one out of range is a bug in the caller, and panics.
package solver
