package mixed

import (
	"math"
	"slices"

	"github.com/throng-sim/throng"
)

// invariants are checked after every call.
var invariants = []struct {
	name  string
	check func(t *trial)
}{
	{"the twin has the same bits", (*trial).twinAgrees},
	{"arrivals and events lie within their step", (*trial).timesLieWithinStep},
	{"nobody jumps", everyParticle((*trial).doesNotJump)},
	{"nobody passes a wall", afterUpdates((*trial).passesNoWall)},
	{"no straightened path crosses a wall", afterUpdates((*trial).pathIsClear)},
	{"edges carry no more particles than there are", (*trial).loadsAddUp},
	{"counters see each crossing", afterUpdates((*trial).crossingsAreTrue)},
	{"nobody leaves its path", afterUpdates((*trial).keepsToPath)},
	{"nobody passes a closed door", afterUpdates((*trial).passesNoDoor)},
	{"routes use only what is open", afterUpdates((*trial).routeIsOpen)},
	{"bridges begin at the exit", afterUpdates((*trial).bridgesFromExit)},
	{"routes are the cheapest", afterUpdates((*trial).routeIsCheapest)},
	{"nobody goes the dearer way along an edge", afterUpdates((*trial).takesCheaperEnd)},
	{"nobody with a route is stuck", afterUpdates((*trial).isNotStuck)},
	{"each arrival is told once", afterUpdates((*trial).arrivesOnce)},
	{"arrivals are at a target", afterUpdates((*trial).arrivesAtTarget)},
	{"each checkpoint is told once, in turn", afterUpdates((*trial).passesCheckpointsInTurn)},
}

func everyParticle(check func(*trial, *particle)) func(*trial) {
	return func(t *trial) {
		for _, p := range t.particles {
			check(t, p)
		}
	}
}

// afterUpdates checks each particle that is born, after a Step or an Update.
func afterUpdates(check func(*trial, *particle)) func(*trial) {
	return everyParticle(func(t *trial, p *particle) {
		if t.frame.updated && p.now.born {
			check(t, p)
		}
	})
}

func (t *trial) timesLieWithinStep() {
	if !t.frame.updated {
		return
	}
	within := func(what string, id int64, time float64) {
		if !(time >= t.frame.start && time <= t.engine.Time()) {
			t.failf("particle %d has an %s at %v s, in a step from %v to %v", id, what, time, t.frame.start, t.engine.Time())
		}
	}
	for _, a := range t.engine.Arrivals() {
		within("arrival", a.ID, a.Time)
	}
	for _, e := range t.engine.Events() {
		within("event", e.ID, e.Time)
	}
}

// reach returns the furthest that a particle can travel in the last call.
func (t *trial) reach(p *particle) float64 {
	travel := &t.settings.Travel
	speed := travel.Speed
	if len(travel.SpeedKeys) > 0 {
		speed = 0
		for _, key := range travel.SpeedKeys {
			speed = max(speed, key.Speed)
		}
	}
	if speeds := t.settings.Kinds[p.kind].TagSpeeds; speeds != nil {
		speed *= slices.Max(speeds)
	}
	if p.locked {
		return 0
	}
	return speed * p.scale * (1 + travel.SpeedVar/100) * max(min(t.frame.dt, t.engine.Time()-p.start), 0)
}

// snaps reports whether the last call may have put a particle's path point on its first path.
func (t *trial) snaps(p *particle) bool {
	placement := t.settings.Path.MoveToPath
	return t.frame.updated && !p.placed && (placement == throng.StayOffPath || placement == throng.SnapToPath && !p.locked)
}

func (t *trial) doesNotJump(p *particle) {
	if p.displaced {
		return
	}
	reach, path := t.reach(p), &t.settings.Path
	limit := func(what string, from, to vec, most float64) {
		if moved := from.Dist(to); !(moved <= most*1.01+slack) {
			t.failf("the %s of particle %d went %v from %v to %v, where %v is possible", what, p.id, moved, from, to, most)
		}
	}
	switch {
	case path.MoveToPath == throng.StayOffPath || t.frame.dt == 0 && !t.snaps(p):
		limit("position", p.was.Position, p.now.Position, 0)
	case t.snaps(p):
	case t.avoiding():
		limit("position", flat(p.was.Position), flat(p.now.Position), reach)
		limit("height", vec{Z: p.was.Position.Z}, vec{Z: p.now.Position.Z}, reach)
	default:
		// It closes a share of the gap to its path point. Its spread can swing or end besides,
		// and the last of the gap closes at once.
		closed := 1 - math.Pow(1-t.settings.Travel.VelocityBlend/100, 30*t.frame.dt)
		gap := p.was.Position.Dist(p.was.PathPoint)
		limit("position", p.was.Position, p.now.Position, closed*(gap+reach)+2*t.widestSpread()+0.02)
	}
	if t.frame.updated && !t.avoiding() && !t.snaps(p) {
		limit("path point", p.was.PathPoint, p.now.PathPoint, reach)
	}
}

func (t *trial) widestSpread() (widest float64) {
	for _, o := range t.past {
		widest = max(widest, o.settings.Path.Spread)
	}
	return widest
}

func (t *trial) passesNoWall(p *particle) {
	move := throng.Wall{p.was.Position, p.now.Position}
	for _, wall := range t.walls {
		if t.avoiding() && !t.snaps(p) && crosses(wall, move) && endGap(wall, move) > 1e-5 {
			t.failf("particle %d went from %v to %v, through the wall %v", p.id, move[0], move[1], wall)
		}
	}
}

// pathIsClear leaves out the first leg, which begins where the particle is shown, and the last,
// which may lead to the hidden centre of a target.
func (t *trial) pathIsClear(p *particle) {
	if !t.settings.Path.Straighten || !t.frame.current || t.settings.Path.MoveToPath == throng.StayOffPath {
		return
	}
	for i := 2; i < len(p.now.path)-1; i++ {
		if !t.truth().sees(p.now.path[i-1], p.now.path[i]) {
			t.failf("particle %d has the path %v, among the walls %v", p.id, p.now.path, t.walls)
		}
	}
}

func (t *trial) loadsAddUp() {
	total := 0
	for _, load := range t.engine.EdgeLoads() {
		if total += int(load); load < 0 || t.frame.updated && total > t.engine.Len() {
			t.failf("the loads of %d particles are %v", t.engine.Len(), t.engine.EdgeLoads())
		}
	}
}

// keepsToPath checks that a step with no routing to do follows the path that was shown before it.
func (t *trial) keepsToPath(p *particle) {
	if !t.frame.wasCurrent || !p.was.route.Found || t.avoiding() || t.racing(p) && p.was.progress != p.now.progress ||
		t.racing(p) && t.settings.Travel.VelocityBlend < 100 {
		return
	}
	// The path is shown from the position, which need not be the path point.
	path := append([]vec{p.was.path[min(1, len(p.was.path)-1)], p.was.PathPoint}, p.was.path...)
	if off := distanceToPath(p.now.PathPoint, path); off > slack {
		t.failf("particle %d is at %v, %v off its path %v", p.id, p.now.PathPoint, off, p.was.path)
	}
}

func (t *trial) racing(p *particle) bool {
	return t.course != nil && t.goals[p.goal].Mode == throng.ModeCourse
}

// passesNoDoor checks that open edges lead from a particle's last foothold to its
// present one, and are no longer than it can have travelled.
func (t *trial) passesNoDoor(p *particle) {
	o := t.truth()
	before := o.starts(p, p.foothold)
	if len(before) == 0 || p.foothold.moved || !p.now.route.Found || t.avoiding() || len(t.past) > 1 && t.frame.edited && t.past[len(t.past)-2].avoiding() {
		return
	}
	f := t.footholdOf(p)
	if f == p.foothold || f.lost {
		return
	}
	ends := []int{o.node(f.graph, f.from), o.node(f.graph, f.to)}
	behind := o.node(p.foothold.graph, p.foothold.from)
	if nearest := o.nearest(p.kind, none, p.was.PathPoint, false); !p.foothold.onEdge && nearest != none {
		before = append(before, start{nearest, none}) // off the edges, it may always make for that one
	}
	reach := t.reach(p) + slack
	if t.racing(p) {
		reach += 2 * spacing // a race can end on an edge, whose far end is then all that the route tells
	}
	if !slices.Contains(ends, behind) && !slices.ContainsFunc(before, func(s start) bool { return o.within(p.kind, s.node, ends, reach) }) {
		t.failf("particle %d got from %+v at %v to %+v at %v", p.id, p.foothold, p.was.PathPoint, f, p.now.PathPoint)
	}
}
