package throng

import (
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/world"
)

// This file is the one place that decides what an edit of the scene makes stale. An edit
// checks its input, changes the layer that owns the thing, and calls invalidate with what
// happened. No layer calls one above it. An edit of single particles needs none of this:
// it marks their rows as pending.

// A change is what one edit did.
type change struct {
	metric metric.Change
	// points is set if the graphs or their smoothing were replaced, and newGraphs if it
	// was the graphs.
	points    *world.Renumbering
	newGraphs bool
	// pose is set, and nothing else, if waypoints are to move and carry their particles.
	pose *world.Graphs

	wallEdit    *wallEdit
	walls       bool // the walls count differently
	course      bool // the race has begun anew, or is gone
	checkpoints bool // one has moved
	pathPoints  bool // some have moved off a wall, or back
	pace        bool // particles draw other speeds
	traffic     bool // the edges may have other speeds, or be counted differently

	goal       *route.Goal
	goalChange route.GoalChange
}

// A backlog is the work that edits have left for the next update.
type backlog struct {
	routing bool // there may be anything to do
	weights bool // have changed since the last update began
	// fieldsLost means that particles have no old fields to follow meanwhile, so the new
	// ones are solved whatever the budget.
	fieldsLost bool
	// rerouteIn counts the steps until edges are weighed again for waypoints that have moved: 1
	// for the next, and 0 if none is due.
	rerouteIn  int
	undraped   bool // particles may be shown off a mesh that has moved
	charged    int  // to the budget of the next update, by edits
	spent      int  // of the budget, in the update under way
	fieldLimit int  // how much may be spent before the fields must stop; 0 for no limit
}

func (e *Engine) invalidate(c change) {
	if c == (change{goal: c.goal}) {
		return
	}
	if c.metric != 0 || c.points != nil || c.walls {
		e.steering.ForgetDoors()
	}
	b := &e.backlog
	if b.undraped = true; c.pose != nil {
		e.carry(c.pose)
		return
	}
	b.routing, b.weights = true, b.weights || c.metric&metric.Weights != 0
	if c.metric&metric.Profiles != 0 || c.points != nil || c.course {
		e.router.DropFields()
		lost := e.motion.DropFields()
		b.fieldsLost = b.fieldsLost || lost || c.newGraphs && !c.points.From.Empty()
	}
	if c.points != nil {
		e.traffic.Renumber(c.points)
		e.motion.Renumber(c.points)
	}
	if c.traffic {
		e.fitTraffic()
	}
	if e.router.Track = e.race.Track; c.course || c.checkpoints {
		e.motion.RetestLegs()
	}
	if c.metric&metric.Usable != 0 || c.checkpoints {
		e.router.OutdateExits()
	}
	if c.metric&metric.Speeds != 0 || c.pace || c.pathPoints {
		e.particles.ReplanAll()
	}
	if c.goal != nil {
		e.motion.ForgetLengths(c.goal)
	}
	// A straightened path depends on the walls, the doors and the costs as they are now.
	if c.checkpoints || c.pathPoints || e.settings.Path.Straighten && c.goal == nil {
		for _, goal := range e.router.Goals {
			e.motion.ForgetLengths(goal)
		}
	}
	if c.goalChange.NewMode || c.goalChange.NowRemoves {
		e.invalidateMembers(c.goal, c.goalChange)
	}
	if (c.walls || c.points != nil) && !e.world.Empty() {
		e.fitWalls()
	} else if c.wallEdit != nil && !e.world.Empty() {
		e.editWalls(c.wallEdit)
	}
}

func (e *Engine) invalidateMembers(goal *route.Goal, c route.GoalChange) {
	p := e.particles
	for row := 0; c.NewMode && e.itineraries.On() && row < p.Len(); row++ {
		if e.itineraries.Goal(row) == goal.Index() {
			e.itineraries.Drop(row)
		}
	}
	for row := range p.RowsOfGoal(goal.Index()) {
		if c.NewMode {
			p.Targets.Rows[row] = 0
			p.Replan(row)
		}
		if c.NowRemoves && p.Cursors.Rows[row].Flags.Has(particle.Arrived) {
			p.Leave(row)
		}
	}
}

// outOfDate reports whether an update has anything to do.
func (e *Engine) outOfDate() bool {
	return e.backlog.routing || e.particles.AnyPending || e.motion.NewRequests() || e.motion.HasQuestions()
}

// searching reports whether a budget has left work to do.
func (e *Engine) searching() bool {
	return e.motion.Backlog() || e.motion.Rechecking() || e.router.Solving()
}
