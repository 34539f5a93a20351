package particle

import "unsafe"

// A Cursor says what a particle's leg leads to. It is all that turning a corner reads
// besides the leg, and four fit in a cache line.
type Cursor struct {
	// To is the path point at the leg's end. On the bridge and at the end it is the
	// exit, and before placing, the nearest waypoint. It may be none.
	To int32
	// Arc is the edge being travelled, or the last one; none off the graph.
	Arc int32
	// Rate is the distance covered for each unit of the odometer, and 0 while parked.
	Rate float32
	// Field is the index of the flow field that it follows, or of its group's
	// placeholder if its route is Stored. It is 0 with neither.
	Field uint16
	Phase Phase
	Flags Flags
}

// This fails to compile if a Cursor is not 16 bytes.
var _ [16]byte = [unsafe.Sizeof(Cursor{})]byte{}

// A Phase is the part of its path that a particle is on.
type Phase uint8

// The phases.
const (
	ToWaypoint Phase = iota // on an edge, or walking to its entry
	OnBridge                // going straight from its exit to its target
	AtEnd                   // of its path, which may be short of the target
	Unplaced                // it has never had a route
	Joining                 // walking to an entry inside its Arc
	Leaving                 // on the part of its Arc that leads to an exit inside that
)

// Flags are the ways in which a particle differs from one that just follows a field.
type Flags uint8

// The flags.
const (
	NoPath    Flags = 1 << iota // it has no route
	Early                       // its start time has not come
	Locked                      // the host holds it still
	Searching                   // a new route is being looked for
	Partial                     // its route ends short of the target
	Stored                      // it follows a stored route, and no field
	Split                       // its leg is cut short at a checkpoint
	Arrived                     // its arrival has been reported
)

// Has reports whether any of some flags is set.
func (f Flags) Has(some Flags) bool { return f&some != 0 }

// Plain reports whether a particle is just following a field between waypoints.
func (c *Cursor) Plain() bool { return uint8(c.Phase)|uint8(c.Flags) == 0 }

// OffGraph reports whether a particle is on its bridge or at its end.
func (c *Cursor) OffGraph() bool { return c.Phase == OnBridge || c.Phase == AtEnd }

// OnJoint reports whether a particle is Joining or Leaving an edge.
func (c *Cursor) OnJoint() bool { return c.Phase >= Joining }

// Routed reports whether a particle has a route that can be walked along.
func (c *Cursor) Routed() bool {
	return c.Phase != Unplaced && !c.Flags.Has(NoPath) && c.To != none && c.Field != 0
}
