// Package route answers the question "which way from here?" for goals and kinds. It
// owns the goals, their flow fields and the form of stored routes. It knows how many
// particles each goal has and, for a partial field, the waypoints that they are at,
// but nothing else about them.
//
// Edits only mark what is stale. [Router.Sync] and [Router.Solve] do the work, and
// leave [News] on each group for whoever moves its particles.
package route

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/spatial"
)

// none stands for no node, arc or row.
const none = spatial.None

// MaxIndex is the most goals or fields, since a particle names one in 16 bits.
const MaxIndex = math.MaxUint16

// A Router holds the goals and the fields that lead to them.
type Router struct {
	Goals []*Goal
	// Groups and Fields only grow, until DropFields. Field 0 has no group, and leads
	// nowhere.
	Groups []*Group
	Fields []*FlowField
	// Track is the course that goals in ModeCourse follow, or nil.
	Track *course.Track
	// WholeFields forbids partial fields.
	WholeFields bool

	// Hopeful lets groups do without components for now: see hope.go.
	Hopeful bool

	// Solves counts the fields' rounds so far, and Settled the states that they settled.
	Solves, Settled int

	world  *world.World
	metric *metric.Metric
	pool   *scheduler.Pool

	lastKey        int32 // of targets
	queue          fieldQueue
	wantsStarts    []bool // by goal
	disappointedAt []int  // by profile: its Version, plus one, when a search last failed
	touchedSeen    []int  // by profile: how many of its Touched arcs the fields know of
	published      []Publication
}

// New returns a router with one goal, which has no targets.
func New(w *world.World, m *metric.Metric, pool *scheduler.Pool) *Router {
	r := &Router{world: w, metric: m, pool: pool, Goals: []*Goal{newGoal(ModeClosest)}}
	r.DropFields()
	return r
}

// Group returns the group of a goal, a kind and a radius. It exists from the first Sync
// after such a particle was enrolled.
func (r *Router) Group(goal, kind int, radius float32) *Group {
	return r.Goals[goal].groups[r.metric.Sized(kind, radius).Index]
}

// DropFields forgets all groups and fields, after a change that none survives.
func (r *Router) DropFields() {
	r.Groups, r.Fields, r.queue, r.touchedSeen = nil, []*FlowField{{}}, fieldQueue{}, nil
	r.disappointedAt = nil
	for _, g := range r.Goals {
		g.groups = nil
	}
}

// OutdateExits has every exit found again, after a change to which waypoints are
// usable or in sight, or to the checkpoints.
func (r *Router) OutdateExits() {
	for _, g := range r.Groups {
		// A group does not hold the exits of checkpoints, so it cannot tell whether they
		// changed, and must assume so.
		if g.Goal.Raced {
			g.outdate(staleTargets)
		}
		g.outdate(staleExits)
	}
}

// Solving reports whether a budget has left some field unfinished.
func (r *Router) Solving() bool { return slices.ContainsFunc(r.Fields, (*FlowField).Stale) }

// ClearNews forgets the groups' news and the changed weights, once the particles
// have been checked against them.
func (r *Router) ClearNews() {
	for _, g := range r.Groups {
		g.News = 0
	}
	r.metric.ClearTouched()
	clear(r.touchedSeen)
}
