package course

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/throng-sim/throng/spatial"
)

// maxID is the largest whole number that every JSON reader keeps exactly.
const maxID = 1 << 53

// A Checkpoint is a trigger sphere. Its methods use Position and Radius as
// they stand; [Track.Checkpoints] gives copies with their waypoints resolved.
type Checkpoint struct {
	ID   int64 // unique in the course, from 0 to 2^53
	Name string

	// Position and Radius place the sphere. With a Waypoint they are the
	// fallback, and Radius may be 0 for none.
	Position spatial.Vec
	Radius   float64
	Waypoint *Anchor

	// Normal, if not nil, makes a gate that triggers only when it is crossed
	// in that direction. It may have any length but 0.
	Normal *spatial.Vec

	Hidden     bool // advances progress, but gives no event
	UseAsSplit bool // its event gives the time since the previous split

	// Recovery and ReverseRecovery name a [StartPosition] for each direction
	// of racing, or are empty.
	Recovery, ReverseRecovery string

	// PadLeft and PadRight narrow the drawn gate, never the trigger.
	PadLeft, PadRight float64

	Fields Fields

	origin *origin
}

// An Anchor ties a checkpoint to a waypoint, which gives it its position and,
// if the waypoint has one, its radius.
type Anchor struct {
	Graph       string // empty for the first graph
	ID          int64
	RadiusScale float64 // multiplies the waypoint's radius; 0 means 1
	Required    bool    // a missing waypoint is an error: Position is no fallback
}

// Waypoints looks up a waypoint for an [Anchor]. An empty graph is the first.
type Waypoints func(graph string, id int64) (position spatial.Vec, radius float64, hasRadius, found bool)

// Label returns the checkpoint's name, or its id if it has none.
func (c *Checkpoint) Label() string {
	if c.Name == "" {
		return strconv.FormatInt(c.ID, 10)
	}
	return c.Name
}

// SetNormal makes the checkpoint directional, storing n at unit length.
func (c *Checkpoint) SetNormal(n spatial.Vec) error {
	if err := checkNormal(n); err != nil {
		return c.blame(err)
	}
	c.Normal = new(direction(n))
	return nil
}

// ClearNormal makes the checkpoint trigger from any direction.
func (c *Checkpoint) ClearNormal() { c.Normal = nil }

func checkNormal(n spatial.Vec) error {
	switch {
	case !n.Finite():
		return fmt.Errorf("the normal %v is not finite; give three ordinary numbers", n)
	case n == spatial.Vec{}:
		return errors.New("the normal is zero; give it a direction, or leave it out")
	}
	return nil
}

func (c *Checkpoint) blame(err error) error {
	return fmt.Errorf("checkpoint %q: %w", c.Label(), err)
}

func (c *Checkpoint) validate() error {
	switch {
	case c.ID < 0 || c.ID > maxID:
		return fmt.Errorf("the id %d is out of range; use 0 to 2^53", c.ID)
	case !c.Position.Finite():
		return fmt.Errorf("the position %v is not finite; give three ordinary numbers", c.Position)
	case c.Radius < 0:
		return fmt.Errorf("the radius %g is negative; give one above 0", c.Radius)
	case !finite(c.Radius):
		return fmt.Errorf("the radius %g is not finite; give a number above 0", c.Radius)
	case c.Radius == 0 && c.Waypoint == nil:
		return errors.New("it has no radius; give one above 0, or a waypoint")
	case !finite(c.PadLeft) || !finite(c.PadRight):
		return errors.New("the side padding is not finite; give two ordinary numbers")
	case c.Waypoint != nil && (c.Waypoint.ID < 0 || c.Waypoint.ID > maxID):
		return fmt.Errorf("the waypoint id %d is out of range; use 0 to 2^53", c.Waypoint.ID)
	case c.Waypoint != nil && (c.Waypoint.RadiusScale < 0 || !finite(c.Waypoint.RadiusScale)):
		return fmt.Errorf("the radius scale is %g; give a number above 0", c.Waypoint.RadiusScale)
	}
	if c.Normal != nil {
		if err := checkNormal(*c.Normal); err != nil {
			return err
		}
	}
	return c.Fields.validate()
}

// resolve takes the position and radius from the checkpoint's waypoint.
func (c *Checkpoint) resolve(lookUp Waypoints) error {
	anchor := c.Waypoint
	if anchor == nil {
		return nil
	}
	var (
		position         spatial.Vec
		radius           float64
		hasRadius, found bool
	)
	if lookUp != nil {
		position, radius, hasRadius, found = lookUp(anchor.Graph, anchor.ID)
	}
	if !found {
		if anchor.Required || c.Radius == 0 {
			return fmt.Errorf("%s does not exist; correct it, or give a position and a radius to fall back on", anchor.describe())
		}
		return nil
	}
	c.Position = position
	if hasRadius && radius != 0 {
		c.Radius = radius * anchor.scale()
	}
	if c.Radius == 0 {
		return fmt.Errorf("%s has no radius; give its graph a radius channel, or the checkpoint a radius", anchor.describe())
	}
	if err := c.validate(); err != nil {
		return fmt.Errorf("at %s: %w", anchor.describe(), err)
	}
	return nil
}

func (a *Anchor) scale() float64 {
	if a.RadiusScale == 0 {
		return 1
	}
	return a.RadiusScale
}

func (a *Anchor) describe() string {
	if a.Graph == "" {
		return fmt.Sprintf("waypoint %d", a.ID)
	}
	return fmt.Sprintf("waypoint %d of graph %q", a.ID, a.Graph)
}

func (c *Checkpoint) clone() Checkpoint {
	twin := *c
	twin.Waypoint, twin.Normal, twin.Fields = copyOf(c.Waypoint), copyOf(c.Normal), c.Fields.clone()
	return twin
}

func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
