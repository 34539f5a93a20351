// Package crowd moves discs that avoid each other and walls, and that settle
// round a crowded destination. It knows no routes: the host owns the columns,
// and says each step which velocity every particle would prefer.
//
// # Tasks
//
//   - Set up: [DefaultSettings] or [PedestrianSettings], [New].
//   - Move a crowd: fill [Particles], call [Crowd.Step].
//   - Get plain ORCA velocities and move the particles yourself: [Crowd.Solve].
//   - Say who gives way to whom: the Priority, Locked, Layer and Avoids columns.
//   - Keep a crowd at a busy exit from circling: the Queueing column.
//   - Add walls: [NewWalls], [Crowd.SetWalls]. Change a few: [Walls.Edit].
//     Test a straight walk: [Walls.Clear].
//   - Settle at a destination: enable [Crowded], write a [Destination] and read
//     an [Arrival] for each particle. Set one going again: [Arrival.Clear].
//
// # A step
//
// Particles are sorted by cell and taken sixteen at a time, one to a SIMD lane.
// Each finds its nearest neighbours and takes the velocity nearest to its
// preferred one that is free of collisions for a while (ORCA: van den Berg, Guy,
// Lin and Manocha, 2011). In a crush there is none, and it takes the least bad.
// Any part of that velocity which would press it into a neighbour is then removed. One that is
// blocked changes what it prefers: see [Sidestep].
//
// With the [Pedestrian] model, each instead turns away from everyone in range, and
// walks as fast as the room ahead allows (the collision-free speed model: Tordeux,
// Chraibi and Seyfried, 2016).
//
// The same rows in the same order give the same bits for any number of workers,
// kernel and architecture. A steady step allocates nothing.
//
// # Limits
//
// Discs that are each other's neighbours never come to overlap by more than 1%
// of their summed radii. For that, MaxNeighbours must exceed the number that can
// touch one disc. Step looks further than NeighbourDistance where large or fast discs
// need it to. Neighbours whose distances agree within 0.003% may be ranked
// either way. Positions are float32: keep the origin near the crowd.
// Avoidance is local, so it finds no way round a wall. ORCA's flows are not
// calibrated against real pedestrians.
package crowd
