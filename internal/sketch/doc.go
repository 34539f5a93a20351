// Package sketch turns an engine into the points, lines and colours that the
// pictures and the viewer both draw. It only reads the engine.
//
//   - Put world positions into a drawing's axes: [Space].
//   - Waypoints, edges and islands: [NewGround]; what is closed: [Ground.Doors].
//   - Particles, or a steady sample of them: [AppendParticles].
//   - Their paths, merged where they run together: [TracePaths].
//   - Targets, walls and gates: [NewMarks].
//   - Counts by status: [Tallies].
package sketch
