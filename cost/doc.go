// Package cost turns what makes a good route into one weight per arc.
//
// An edge from u to v costs
//
//	base(u,v) * (multiplier[tag u] + multiplier[tag v]) / 2
//	  + entry_cost[tag v] / 1000 + penalty(v) + modifiers(u,v) + turn + provider
//
// Tasks:
//   - Price turns, penalties and attributes for everybody: [Settings], [Turn],
//     [Modifier], [Curve].
//   - Describe one kind of traveller: [Kind], [GraphMask], [Provider].
//   - Read a graph's channels: [Part], [NewModel].
//   - Get the weights that a search needs: [Model.Bake].
//   - Inspect what a modifier adds: [Model.Scores].
//
// A Model is not changed once made, so its methods may be called concurrently.
package cost
