package scenario

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/crowd"
)

// A variation turns the standard scene into a scenario.
type variation struct {
	name  string
	size  Size
	apply func(*Scene)
}

var all = []variation{
	{"closest", Size{}, func(*Scene) {}},
	{"smooth", Size{}, func(s *Scene) { s.Settings.Path.Smooth = true }},
	{"random", Size{}, func(s *Scene) { s.Goals[0].Mode = throng.ModeRandom }},
	{"position", Size{Particles: 20_000}, (*Scene).aimEach},
	{"turn", Size{}, func(s *Scene) { s.Settings.Cost.Turn = new(cost.DefaultTurn()) }},
	{"costs", Size{}, (*Scene).mixCosts},
	{"reroute", Size{}, (*Scene).moveTargets},
	{"carry", Size{}, func(s *Scene) { s.wave(math.MaxInt32) }},
	{"carry-reroute", Size{}, func(s *Scene) { s.wave(1) }},
	{"door", Size{}, (*Scene).closeEdges},
	{"budget", Size{Targets: 200}, (*Scene).swingDoorOnBudget},
	{"churn", Size{}, (*Scene).churn},
	{"crowd", Size{Particles: 100_000}, func(s *Scene) { s.avoid(crowd.DefaultSettings()) }},
	{"pedestrians", Size{Particles: 100_000}, func(s *Scene) { s.avoid(crowd.PedestrianSettings()) }},
	{"course", Size{Targets: 20}, (*Scene).race},
	{"game", Size{Particles: 50_000, Waypoints: 200_000, Targets: 300}, (*Scene).playGame},
}

// Names returns the scenarios' names.
func Names() (names []string) {
	for _, v := range all {
		names = append(names, v.name)
	}
	return names
}

// aimEach gives every particle a target of its own.
func (s *Scene) aimEach() {
	s.Goals[0] = throng.Goal{Mode: throng.ModePosition}
	s.eachBatch(func(batch *throng.Particles, _ int) {
		batch.Targets = s.Scatter(batch.Targets[:0], len(batch.Positions))
	})
}

// mixCosts uses every cost but turns.
func (s *Scene) mixCosts() {
	tags, penalties := make([]float64, s.Waypoints), make([]float64, s.Waypoints)
	for i := range tags {
		tags[i], penalties[i] = float64(s.random.IntN(3)), s.share(0.5)
	}
	s.Graph.Channels = map[string][]float64{"tag": tags, "penalty": penalties}
	slope := cost.DefaultModifier()
	slope.Source, slope.Channel = cost.Edge, "slope"
	s.Settings.Cost.PenaltyChannel, s.Settings.Cost.Modifiers = "penalty", []cost.Modifier{slope}
	kind := &s.Settings.Kinds[0]
	kind.TagCostMultipliers, kind.TagEntryCosts = slices.Repeat([]float64{1}, cost.Tags), make([]float64, cost.Tags)
	kind.TagCostMultipliers[1], kind.TagEntryCosts[2] = 2.5, 400
}

// moveTargets moves every target, each frame, at about a particle's speed.
func (s *Scene) moveTargets() {
	velocities := make([]throng.Vec, s.Targets)
	for i := range velocities {
		velocities[i] = throng.Vec{X: s.jitter(1), Y: s.jitter(1)}.Unit().Scale(2 * FrameTime)
	}
	s.eachFrame(func(r *Run) error {
		next := velocities
		for index, goal := range s.Goals {
			for i := range goal.Targets {
				goal.Targets[i], next = goal.Targets[i].Add(next[0]), next[1:]
			}
			if err := r.Engine.SetGoal(index, goal); err != nil {
				return err
			}
		}
		return nil
	})
}

// doors returns some of a graph's edges, at random.
func (s *Scene) doors(r *Run, count int) [][2]int64 {
	var doors [][2]int64
	for link := range r.Engine.Graphs()[0].Links() {
		doors = append(doors, [2]int64{int64(link.From), int64(link.To)})
	}
	s.random.Shuffle(len(doors), func(i, j int) { doors[i], doors[j] = doors[j], doors[i] })
	return slices.Clone(doors[:min(count, len(doors))])
}

// closeEdges closes another edge each frame.
func (s *Scene) closeEdges() {
	var doors [][2]int64
	s.eachFrame(func(r *Run) error {
		if len(doors) == 0 {
			doors = s.doors(r, 4096)
		}
		next := doors[:min(1, len(doors))]
		doors = doors[len(next):]
		return r.Engine.SetEdgesOpen(0, false, next...)
	})
}

// swingDoorOnBudget repairs many fields, a little in each frame.
func (s *Scene) swingDoorOnBudget() {
	s.Settings.SearchBudget = 10_000
	s.splitGoal()
	s.swingDoor()
}

// splitGoal makes each target a goal of its own, and deals the particles out to them.
func (s *Scene) splitGoal() {
	whole := s.Goals[0]
	s.Goals = slices.Repeat(s.Goals[:1], s.Targets)
	for i := range s.Goals {
		goal := &s.Goals[i]
		goal.Targets, goal.Lines, goal.Follow = only(whole.Targets, i), only(whole.Lines, i), only(whole.Follow, i)
	}
	s.eachBatch(func(batch *throng.Particles, first int) {
		batch.Goals = deal(batch.Goals[:0], first, len(batch.Positions), s.Targets)
	})
}

// only returns a list of another's one item, or none if that is empty.
func only[T any](list []T, i int) []T { return list[min(i, len(list)):min(i+1, len(list))] }

// deal appends count numbers that run on from first, and go back to 0 at a limit.
func deal(dst []int, first, count, limit int) []int {
	for i := range count {
		dst = append(dst, (first+i)%limit)
	}
	return dst
}

// swingDoor shuts or opens a waypoint in the middle twice a second.
func (s *Scene) swingDoor() {
	const framesPerSwing = 30
	columns := int64(s.side) + 1
	door := min(int64(s.depth)/2*columns+columns/2, int64(s.Waypoints-1))
	s.eachFrame(func(r *Run) error { return r.Engine.SetWaypointsOpen(0, r.Frame/framesPerSwing%2 == 0, door) })
}

// churn replaces one particle in a hundred each frame.
func (s *Scene) churn() {
	leaving := make([]throng.Handle, (s.Particles+99)/100)
	s.eachFrame(func(r *Run) error {
		stride := r.Engine.Len() / len(leaving)
		for i := range leaving {
			leaving[i] = r.Engine.Handle(i*stride + s.random.IntN(stride))
		}
		return cmp.Or(r.Engine.Remove(leaving), r.add(0, len(leaving)))
	})
}

func (s *Scene) avoid(settings crowd.Settings) {
	s.Settings.Avoidance, s.Settings.Path.MoveToPath = &settings, throng.WalkToPath
}

// race makes the targets the checkpoints of a course.
func (s *Scene) race() {
	s.Course = &course.Course{}
	for _, at := range s.Goals[0].Targets {
		s.Course.Add(course.Checkpoint{Position: at, Radius: 4})
	}
	s.Goals[0] = throng.Goal{Mode: throng.ModeCourse}
}
