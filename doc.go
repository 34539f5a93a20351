// Package throng routes millions of particles along shortest paths through a
// cloud of waypoints, and moves them in real time.
//
// Make an [Engine], give it waypoints, a goal and particles, and call
// [Engine.Step] each frame. Change anything between steps: the engine redoes only
// what the change touches. A call that returns an error for a bad value has
// changed nothing.
//
// # Tasks
//
//   - Set up: [New], [DefaultSettings], [Engine.SetSettings], [Engine.Close].
//   - Waypoints: [NewGraph], [Engine.SetGraphs]; doors with [Engine.SetEdgesOpen]
//     and [Engine.SetWaypointsOpen].
//   - Costs: [Settings].Cost, [Kind], [Engine.RefreshCosts], [Engine.Scores].
//   - Small edits: [Engine.SetEdgePenalties], [Engine.SetWaypointPenalties],
//     [Engine.AddWalls], [Engine.RemoveWalls].
//   - Targets: [Engine.SetGoal], [Engine.AssignGoal], [Engine.Retarget],
//     [Engine.ClearTargets].
//   - Particles: [Engine.Add], [Engine.Remove], [Engine.Push], [Engine.Teleport],
//     [Engine.AssignKind], [Engine.SetSpeedScales], [Engine.SetLocked].
//   - Run: [Engine.Update] for frame 0, then [Engine.Step].
//   - Read: [Engine.Positions] and [Engine.IDs] in place; [Engine.State],
//     [Engine.Route], [Engine.AppendPath], [Engine.Arrivals], [Engine.Counts].
//   - Crowds: [Settings].Avoidance, [Engine.SetWalls], [Engine.Settling],
//     [Engine.ClearReached].
//   - Race: [Engine.SetCourse], [Engine.Events], [Engine.AppendStandings],
//     [Engine.Recover], [Engine.CourseLine].
//   - Ask: [Engine.Cost], [Engine.Costs], [Engine.CostMatrix], [Engine.FindWay],
//     [Engine.Reachable], [Engine.NearestWaypoint], [Engine.LineOfSight], [Engine.Census].
//   - Look inside: [Engine.Graphs], [Engine.Field], [Engine.Stats].
//
// # Concurrency
//
// An engine uses its own workers. Between changes, any number of goroutines may
// call the methods that take no context and only read, and those listed under Ask.
// All others must run alone.
// A change shows in routes and statuses after the next Step or Update. Until then,
// one that drops the fields, such as a new graph, leaves routes and path percents
// unknown.
//
// # Determinism
//
// The same calls give the same bits, for any number of workers and any kernel,
// on amd64 and arm64. Without avoidance or a search budget, a particle's results
// do not depend on the others, except for which of several equally cheap routes
// it gets in [ModePosition].
package throng
