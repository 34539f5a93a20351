// Package spatial finds points by position, and joins them into a graph.
//
//   - To index points, call [NewGrid]. It renumbers them as nodes: see
//     [Grid.Points] and [Grid.Rows].
//   - To find the nearest, call [Grid.Nearest], or [Grid.NearestAll] for many queries.
//   - To find those around a position, call [Grid.KNearest] or [Grid.Within].
//   - To build a [Graph], describe its edges in [Links] and call [Grid.Connect].
//   - To learn why there is no route, call [Graph.Islands] and [Grid.JoiningRadius].
//
// Answers are exact in float64, and the same for any workers and kernel. A
// uniform grid of cells answers most queries. Where points are crowded or far
// from the query, a tree of boxes over the same nodes takes over. Bulk queries
// that need the tree are sorted, and go down it eight at a time.
package spatial
