package course

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// maxItems limits a course's checkpoints, its segments and its start positions.
const maxItems = 100_000

// A Course describes a race. Edit it freely, then [Course.Compile] it.
type Course struct {
	Name        string
	Checkpoints []Checkpoint

	// Segments say which checkpoint may follow which. With none, each leads
	// to the next in the list.
	Segments []Segment

	// StartPositions are the places that checkpoints name for recovery.
	StartPositions []StartPosition

	// Start is the id of the first checkpoint; nil means the first listed.
	// End is the id of one that finishes an open course, as does any
	// checkpoint with no successor.
	Start, End *int64

	// Closed makes the start the finish too. A checkpoint with no successor
	// then leads back to it.
	Closed  bool
	Laps    int  // of a closed course; 0 means 1
	Reverse bool // race backwards, with the normals turned round

	origin *origin
}

// A Segment lets the checkpoint with id To follow the one with id From.
type Segment struct {
	From, To int64

	origin *origin
}

// A StartPosition is a named place to put a vehicle.
type StartPosition struct {
	Name string // unique in the course
	Pose

	origin *origin
}

// Add appends a checkpoint and returns its id. If that is 0, the checkpoint
// gets one above all the others, and above every id in the file that the course
// was loaded from.
func (c *Course) Add(checkpoint Checkpoint) int64 {
	if checkpoint.ID == 0 {
		for i := range c.Checkpoints {
			checkpoint.ID = max(checkpoint.ID, c.Checkpoints[i].ID)
		}
		if c.origin != nil {
			checkpoint.ID = max(checkpoint.ID, c.origin.highestID)
		}
		checkpoint.ID++
	}
	c.Checkpoints = append(c.Checkpoints, checkpoint)
	return checkpoint.ID
}

// Clone returns a copy that can be edited without changing c.
func (c *Course) Clone() *Course {
	twin := *c
	twin.Checkpoints = slices.Clone(c.Checkpoints)
	for i := range twin.Checkpoints {
		twin.Checkpoints[i] = c.Checkpoints[i].clone()
	}
	twin.Segments = slices.Clone(c.Segments)
	twin.StartPositions = slices.Clone(c.StartPositions)
	twin.Start, twin.End = copyOf(c.Start), copyOf(c.End)
	return &twin
}

// Validate reports the first bad value or broken reference. [Course.Compile]
// also checks the waypoints, and that the race can be finished.
func (c *Course) Validate() error {
	_, err := c.index()
	return err
}

// index validates the course and returns each checkpoint's index by its id.
func (c *Course) index() (map[int64]int, error) {
	switch {
	case len(c.Checkpoints) == 0:
		return nil, errors.New("the course has no checkpoints; add at least one")
	case max(len(c.Checkpoints), len(c.Segments), len(c.StartPositions)) > maxItems:
		return nil, fmt.Errorf("the course is over the limit of %d checkpoints, segments or start positions; split it", maxItems)
	case c.Laps < 0 || c.Laps > math.MaxInt32:
		return nil, fmt.Errorf("the course has %d laps; give from 1 to %d", c.Laps, math.MaxInt32)
	}
	poses, err := c.poses()
	if err != nil {
		return nil, err
	}
	indexOf := make(map[int64]int, len(c.Checkpoints))
	for i := range c.Checkpoints {
		checkpoint := &c.Checkpoints[i]
		if err := checkpoint.validate(); err != nil {
			return nil, checkpoint.blame(err)
		}
		if first, taken := indexOf[checkpoint.ID]; taken {
			return nil, checkpoint.blame(fmt.Errorf("the id %d is repeated from checkpoint %q; give each its own", checkpoint.ID, c.Checkpoints[first].Label()))
		}
		indexOf[checkpoint.ID] = i
		for _, name := range []string{checkpoint.Recovery, checkpoint.ReverseRecovery} {
			if _, known := poses[name]; name != "" && !known {
				return nil, checkpoint.blame(fmt.Errorf("the recovery position %q does not exist; add it to the start positions", name))
			}
		}
	}
	return indexOf, c.checkReferences(indexOf)
}

func (c *Course) checkReferences(indexOf map[int64]int) error {
	missing := func(id *int64) bool {
		if id == nil {
			return false
		}
		_, found := indexOf[*id]
		return !found
	}
	for _, s := range c.Segments {
		for _, id := range []int64{s.From, s.To} {
			if missing(&id) {
				return fmt.Errorf("the segment from %d to %d names a missing checkpoint, %d; correct or remove the segment", s.From, s.To, id)
			}
		}
	}
	switch {
	case missing(c.Start):
		return fmt.Errorf("the course starts at a missing checkpoint, %d; give the id of one that exists", *c.Start)
	case missing(c.End):
		return fmt.Errorf("the course ends at a missing checkpoint, %d; give the id of one that exists", *c.End)
	}
	return nil
}

// poses validates the start positions and returns them by name.
func (c *Course) poses() (map[string]Pose, error) {
	poses := make(map[string]Pose, len(c.StartPositions))
	for _, s := range c.StartPositions {
		if _, taken := poses[s.Name]; taken || s.Name == "" {
			return nil, fmt.Errorf("the start position name %q is empty or repeated; give each its own", s.Name)
		}
		if !s.Position.Finite() || !s.Rotation.axis().Finite() || !finite(s.Rotation.W) {
			return nil, fmt.Errorf("start position %q is not finite; give ordinary numbers", s.Name)
		}
		poses[s.Name] = Pose{s.Position, s.Rotation.orIdentity()}
	}
	return poses, nil
}

// segments returns the segments in force: the given ones, or else the chain.
func (c *Course) segments() []Segment {
	if len(c.Segments) > 0 {
		return c.Segments
	}
	var chain []Segment
	for i, n := 0, len(c.Checkpoints); i < n-1 || i < n && c.Closed; i++ {
		chain = append(chain, Segment{From: c.Checkpoints[i].ID, To: c.Checkpoints[(i+1)%n].ID})
	}
	return chain
}
