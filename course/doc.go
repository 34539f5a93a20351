// Package course tracks travellers through checkpoints: trigger spheres joined
// into a race that may branch, run for laps or be raced backwards. It needs no
// engine, so a game can test its own vehicles against it.
//
//   - Describe a race: [Course], [Checkpoint], [Course.Add].
//   - Load and save a BeamNG .race.json: [Load], [Read], [Course.Save], [Course.Write].
//   - Test one checkpoint: [Checkpoint.Inside], [Checkpoint.Crossing].
//   - Track a vehicle: [Course.Compile], [Begin], [Track.Advance].
//   - Track a great many points: [Track.Probe], [Track.Moved], [Track.Pass].
//   - Rank and rescue them: [Track.Standing], [Track.Recovery].
//   - Place gates and decorations: [Checkpoint.Gate], [Checkpoint.Sides], [Mesh].
//   - Find checkpoints along a route: [Track.Locate], [RoutePoints].
//   - See what is going on: [Checkpoint.Draw].
//
// A [Track] never changes and may be used from many goroutines at once. Each
// [Progress] belongs to one goroutine at a time.
package course
