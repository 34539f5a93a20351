package throng

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng/solver"
)

// Random targets get a field each while that takes no more memory than this
// many hops. Beyond it, each particle stores its route.
const (
	maxTargetFields = 256
	maxTargetHops   = 8 << 20
)

// muster makes a squad for every goal and profile that has members, and seeds
// the fields of those that are outdated.
func (e *Engine) muster(ctx context.Context) error {
	for _, g := range e.goals {
		if g.squads == nil {
			g.squads = make([]*squad, len(e.profiles))
		}
		for i, p := range e.profiles {
			active := false
			for kind, members := range g.members {
				active = active || members > 0 && e.profileOf[kind] == i
			}
			if active && g.squads[i] == nil {
				g.squads[i] = &squad{goal: g, profile: p, outdated: true}
			}
			if s := g.squads[i]; s != nil {
				if err := e.prepare(ctx, s, active); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (e *Engine) prepare(ctx context.Context, s *squad, active bool) (err error) {
	s.active = active
	changed := s.outdated || len(s.profile.touched) > 0
	s.outdated = s.outdated || changed && s.goal.mode == ModeCourse // gates are seeded by weight
	if !active {
		// Nobody needs its fields, and whoever comes must not follow old ones.
		if changed {
			s.outdated = true
			for _, p := range s.fields {
				p.reset()
			}
		}
		return nil
	}
	if changed {
		s.stirred = true
		s.reaches.forget()
	}
	if !s.outdated {
		return nil
	}
	if s.own == nil {
		if s.own, err = e.newPlan(s); err != nil {
			return err
		}
	}
	if err := firstError(e.findExits(ctx, s), e.enlist(s, e.fieldsFor(s))); err != nil {
		return err
	}
	for i, p := range s.fields {
		p.clearSeeds()
		switch s.goal.mode {
		case ModeRandom:
			p.seedTargets(i, i+1)
		case ModeCourse:
			p.seedStage(i)
		default:
			p.seedTargets(0, len(s.goal.targets))
		}
	}
	if s.goal.mode == ModeRandom {
		keys := s.goal.keys()
		if len(s.keys) > 0 && !slices.Equal(keys, s.keys) {
			e.replanGoal(s.goal) // whoever has lost a target must draw again, wherever it is
		}
		s.keys = keys
	}
	if s.goal.goNearest || s.goal.mode == ModeRandom && len(s.fields) == 0 {
		e.trip.Attach(&e.store)
	}
	s.outdated, s.moved, s.retargeted = false, false, s.retargeted || s.moved
	return nil
}

func (e *Engine) findExits(ctx context.Context, s *squad) error {
	targets, exits := s.goal.targets, make([][]int32, len(e.world.layers))
	for layer := range exits {
		exits[layer] = make([]int32, len(targets))
	}
	err := e.inShards(ctx, len(targets), 256, func(_ *worker, lo, hi int) {
		for layer := range exits {
			for i := lo; i < hi; i++ {
				exits[layer][i] = s.profile.exit(layer, targets[i].at, targets[i].radius)
			}
		}
	})
	if err == nil && !slices.EqualFunc(exits, s.exits, slices.Equal) {
		s.exits, s.moved = exits, true
	}
	return err
}

// fieldsFor returns how many fields a squad needs.
func (e *Engine) fieldsFor(s *squad) int {
	targets, states := len(s.goal.targets), len(e.world.graph.Points)
	if s.profile.network.Turning() {
		states = len(e.world.graph.Head)
	}
	switch {
	case s.goal.mode == ModeCourse && e.race != nil:
		return len(e.race.track.Checkpoints()) + 1
	case s.goal.mode != ModeRandom:
		return min(targets, 1)
	case targets <= maxTargetFields && targets*states <= maxTargetHops:
		return targets
	}
	return 0
}

// enlist gives a squad so many fields. Their plans stay with the squad, since
// cursors may still name them.
func (e *Engine) enlist(s *squad, count int) error {
	if len(s.fields) > count {
		e.replanGoal(s.goal) // the followers of a field that goes could be anywhere
	}
	for len(s.fields) > count {
		p := s.fields[len(s.fields)-1]
		p.reset()
		s.fields, s.spare = s.fields[:len(s.fields)-1], append(s.spare, p)
	}
	for len(s.fields) < count {
		if len(s.spare) == 0 {
			p, err := e.newPlan(s)
			if err != nil {
				return err
			}
			s.spare = append(s.spare, p)
		}
		s.fields, s.spare = append(s.fields, s.spare[len(s.spare)-1]), s.spare[:len(s.spare)-1]
	}
	for _, p := range s.fields {
		if p.field == nil {
			p.field = solver.NewField(s.profile.network)
		}
	}
	return nil
}

func (e *Engine) newPlan(s *squad) (*plan, error) {
	if len(e.plans) > maxIndex {
		return nil, fmt.Errorf(`the goals and kinds need over %d fields, which is the limit: share goals, or use mode "position"`, maxIndex)
	}
	p := &plan{squad: s, index: uint16(len(e.plans))}
	e.plans = append(e.plans, p)
	return p, nil
}
