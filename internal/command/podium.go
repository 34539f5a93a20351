package command

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/scene"
)

const podiumSize = 10

// A podium keeps the best finishers that the engine is about to remove.
type podium struct{ leavers []throng.Standing }

func (p *podium) notice(r *scene.Run) {
	e := r.Engine
	if e.Track() == nil || !slices.ContainsFunc(r.Goals, func(g throng.Goal) bool { return g.RemoveOnArrival }) {
		return
	}
	for _, arrival := range e.Arrivals() {
		state, _ := e.State(arrival.Handle)
		if progress, err := e.Progress(arrival.Handle); err == nil && r.Goals[state.Goal].RemoveOnArrival {
			p.leavers = append(p.leavers, throng.Standing{Standing: e.Track().Standing(progress, state.Position), ID: arrival.ID})
		}
	}
	p.leavers = best(p.leavers)
}

func best(standings []throng.Standing) []throng.Standing {
	slices.SortFunc(standings, func(a, b throng.Standing) int { return cmp.Or(a.Compare(b.Standing), cmp.Compare(a.ID, b.ID)) })
	return standings[:min(len(standings), podiumSize)]
}

func (p *podium) announce(c *Console, labels scene.Labels, e *throng.Engine) {
	standings := slices.Clone(p.leavers)
	present := e.AppendStandings(nil)
	for _, s := range present[:min(len(present), podiumSize)] {
		if !slices.ContainsFunc(p.leavers, func(leaver throng.Standing) bool { return leaver.ID == s.ID }) {
			standings = append(standings, s)
		}
	}
	if len(standings) > 0 {
		c.Sayf("standings:")
	}
	for i, s := range best(standings) {
		where := fmt.Sprintf("finished at %.3f s", s.Time)
		if !s.Finished && s.Next >= 0 {
			where = fmt.Sprintf("on lap %d, %s from %q", s.Lap, rounded(s.Distance), e.Track().Checkpoints()[s.Next].Label())
		}
		c.Sayf("%4d. particle %s %s", i+1, labels.Text(s.ID), where)
	}
}
