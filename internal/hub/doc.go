// Package hub finds exact cheapest routes for large batches of trips, by hub labels.
//
// It has three parts, so that each is made only as often as it must be:
//
//   - A [Topology] depends on the graph alone. Nested dissection cuts the graph into
//     a tree of separators, whose nodes are the hubs. Every route passes through a
//     hub that is an ancestor of both its ends, and stays among that hub's descendants.
//   - A [Metric] adds one set of weights. As in a customizable contraction hierarchy,
//     it holds the cost of a shortcut between each node and some of its ancestors.
//   - A [Query] answers batches. A node's label is its cost to and from each of its
//     ancestors, and a trip's cost is the least sum of its ends' labels at one hub.
//
// Whole labels would take gigabytes, so none are kept. A query works them out for a
// block of 64 hubs at a time: once to find each trip's hub, and once more to find the
// hops towards the hubs that were chosen.
//
// Weights are rounded down to whole numbers of a small unit, so that sums are exact
// and ties follow a rule. A route therefore depends on the graph, the weights and its
// two ends, and not on the rest of the batch, the workers, the kernel or the memory
// limit. Rounding down also makes a route's rounded cost a lower bound on the cheapest.
// A route is given only if its true cost is within [Tolerance] of that bound. The
// other trips are left to the caller, who has A*.
package hub
