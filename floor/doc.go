// Package floor turns walkable ground into waypoints, edges and walls.
//
// Tasks:
//   - Describe the ground: [FromPolygons] for a plan, [FromMesh] for ramps, stairs and storeys.
//   - Get a graph to route on: [Floor.Waypoints]. The engine's NewFloorGraph calls it.
//   - Get the walls round the ground: [Floor.Rim].
//   - Ask about places: [Floor.Under], [Floor.Joins] and [Floor.Carries].
//
// Pieces of ground that touch or overlap are one floor, whether or not they share
// vertices. A Floor never changes, so any number of goroutines may use it.
package floor
