// Package throng routes millions of particles along shortest paths through a
// cloud of waypoints, and moves them in real time.
//
// Make an [Engine], give it waypoints, a goal and particles, and call
// [Engine.Step] each frame. Change anything between steps: the engine redoes only
// what the change touches. A call that returns an error for a bad value has
// changed nothing, and [errors.Is] tells its class, such as [ErrInvalid].
//
// # Tasks
//
//   - Set up: [New], [DefaultSettings], [Engine.SetSettings], [Engine.Close].
//   - Waypoints: [NewGraph], [NewFloorGraph], [Engine.SetGraphs], [Engine.MoveWaypoints];
//     doors with [Engine.SetEdgesOpen] and [Engine.SetWaypointsOpen].
//   - Costs: [Settings].Cost, [Kind], [Engine.RefreshCosts], [Engine.Scores],
//     [Engine.SetEdgePenalties], [Engine.SetWaypointPenalties].
//   - Targets: [Engine.SetGoal], [Engine.AssignGoal], [Engine.Retarget],
//     [Engine.ClearTargets]; itineraries with [Engine.SetStops].
//   - Particles: [Engine.Add], [Engine.Remove], [Engine.Push], [Engine.Teleport],
//     [Engine.AssignKind], [Engine.SetSpeedScales], [Engine.SetLocked].
//   - Run: [Engine.Update] for frame 0, then [Engine.Step].
//   - Read: [Engine.Positions] and [Engine.IDs] in place; [Engine.State],
//     [Engine.Route], [Engine.AppendPath], [Engine.Arrivals], [Engine.Counts].
//   - Crowds: [Settings].Avoidance, [Settings].Congestion, [Engine.SetWalls],
//     [Engine.AddWalls], [Engine.RemoveWalls], [Engine.Settling], [Engine.ClearReached].
//   - Measure: [Engine.SetCounters], [Engine.Crossings], [Engine.EdgeCounts], [Engine.EdgeLoads].
//   - Surfaces: [Graph].Surface, [Engine.Normal], [Engine.Channel].
//   - Race: [Engine.SetCourse], [Engine.Events], [Engine.AppendStandings],
//     [Engine.Recover], [Engine.CourseLine].
//   - Query without a particle: [Engine.Cost], [Engine.Costs], [Engine.CostMatrix],
//     [Engine.FindRoute], [Engine.FindRoutes], [Engine.Reachable], [Engine.NearestWaypoint],
//     [Engine.LineOfSight]; who is near a place with [Engine.Census].
//   - Save a game: [Engine.Save], [Engine.Load]. Roll back: [Engine.Snapshot], [Engine.Restore].
//   - Look inside: [Engine.Graphs], [Engine.Field], [Engine.Stats].
//
// Package scene loads scene files and data files, floor describes walkable ground,
// scatter places particles on it, and geo turns degrees into metres.
//
// # Concurrency
//
// An engine uses its own workers. Between changes, any number of goroutines may
// call the methods that take no context and only read, and the queries.
// All others must run alone.
// A change shows in routes and statuses after the next Step or Update. After a change that
// discards all routes, such as a new graph, routes and path percents are unknown until then.
//
// # Determinism
//
// The same calls give the same bits, for any number of workers and any kernel,
// on amd64 and arm64, and across a Save and Load. Without avoidance, a jam density,
// followed particles or a search budget, a particle's results do not depend on the
// others, except for which of several equally cheap routes it gets to a target of its own.
package throng
