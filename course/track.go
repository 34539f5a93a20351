package course

import (
	"fmt"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A Track is a course made ready to race: waypoints resolved and the direction
// applied. It never changes. Checkpoints are named by their index in the course.
type Track struct {
	layout
	checkpoints []Checkpoint
	triggers    []trigger   // by checkpoint
	choices     [][]trigger // by stage: copies, to save the hot path a lookup
	holders     []trigger   // those with a hold bit
	recoveries  []Pose      // by checkpoint
	beyond      []float64   // by checkpoint: the shortest way on to the finish
	milestones  []int       // by stage: unavoidable checkpoints passed
	line        []int
	laps        int32
	up          spatial.Vec
}

// Compile checks the course and returns its track. The waypoints may be nil,
// and a zero up means z. When waypoints move, compile again: every [Progress]
// stays valid as long as the checkpoints keep their order and segments.
func (c *Course) Compile(waypoints Waypoints, up spatial.Vec) (*Track, error) {
	if !up.Finite() {
		return nil, fmt.Errorf("the up direction %v is not finite; use z or y", up)
	}
	indexOf, err := c.index()
	if err != nil {
		return nil, err
	}
	t := &Track{laps: 1, up: restFrame(up).up}
	if c.Closed {
		t.laps = int32(max(c.Laps, 1))
	}
	if t.layout, err = c.layOut(indexOf); err != nil {
		return nil, err
	}
	if err := t.place(c, waypoints); err != nil {
		return nil, err
	}
	if err := t.assignHolds(); err != nil {
		return nil, err
	}
	t.choices = make([][]trigger, len(t.next))
	for stage, next := range t.next {
		for _, i := range next {
			t.choices[stage] = append(t.choices[stage], t.triggers[i])
		}
	}
	t.measure()
	return t, nil
}

// place resolves each checkpoint for the direction of racing.
func (t *Track) place(c *Course, waypoints Waypoints) error {
	poses, err := c.poses()
	if err != nil {
		return err
	}
	rest := restFrame(t.up)
	for i := range c.Checkpoints {
		checkpoint := c.Checkpoints[i].clone()
		if err := checkpoint.resolve(waypoints); err != nil {
			return checkpoint.blame(err)
		}
		g, recovery := checkpoint.trigger(), checkpoint.Recovery
		g.index = int32(i)
		if c.Reverse {
			// Left and right swap too, so that the gate stays where it stood.
			g.normal, recovery = opposite(g.normal), checkpoint.ReverseRecovery
			checkpoint.PadLeft, checkpoint.PadRight = checkpoint.PadRight, checkpoint.PadLeft
		}
		if g.directional {
			*checkpoint.Normal = g.normal
		}
		pose, named := poses[recovery]
		if !named {
			pose = Pose{Position: g.centre}
		}
		t.checkpoints = append(t.checkpoints, checkpoint)
		t.triggers = append(t.triggers, g)
		t.recoveries = append(t.recoveries, pose)
	}
	for i := range t.recoveries {
		if pose := &t.recoveries[i]; pose.Rotation == (Quat{}) {
			pose.Rotation = rest.rotationTo(rest.facing(t.heading(i)))
		}
	}
	return nil
}

// heading returns the way to face at a checkpoint: along its normal, or else
// toward a successor.
func (t *Track) heading(index int) spatial.Vec {
	g := &t.triggers[index]
	if g.directional {
		return g.normal
	}
	for _, i := range t.Next(index) {
		if way := t.triggers[i].centre.Sub(g.centre); way != (spatial.Vec{}) {
			return direction(way)
		}
	}
	return restFrame(t.up).forward
}

// Checkpoints returns the resolved checkpoints, in the course's order, with
// unit normals that point the way of the race. The caller must not change them.
func (t *Track) Checkpoints() []Checkpoint { return t.checkpoints }

// Next returns the checkpoints that may be triggered after last, which is -1
// before any is passed. The caller must not change the slice.
func (t *Track) Next(last int) []int {
	if last < -1 || last >= len(t.checkpoints) {
		return nil
	}
	return slices.Clip(t.next[last+1])
}

// Line returns the checkpoints of one lap in order, taking the shorter side of
// each branch as the crow flies. On a closed course it ends at the start again.
func (t *Track) Line() []int { return slices.Clone(t.line) }

// Laps returns the number of laps to race: 1 on an open course.
func (t *Track) Laps() int { return int(t.laps) }

// Unreachable returns the checkpoints that no segments lead to from the start.
// They take no part in the race, and deserve a warning.
func (t *Track) Unreachable() []int {
	raced := make([]bool, len(t.checkpoints))
	for _, i := range t.order {
		raced[i] = true
	}
	var strays []int
	for i := range raced {
		if !raced[i] {
			strays = append(strays, i)
		}
	}
	return strays
}

// Recovery returns where to put a traveller back: the recovery position of the
// last checkpoint that it passed, for the direction of racing. With none named,
// it is the checkpoint itself, facing on. It is not ok before any is passed.
func (t *Track) Recovery(p Progress) (pose Pose, ok bool) {
	if last := p.Last(); last >= 0 && last < len(t.recoveries) {
		return t.recoveries[last], true
	}
	return Pose{}, false
}
