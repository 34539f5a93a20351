// Package podium keeps a race's first ten, for the summary of a run and for the viewer.
package podium

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/scene"
)

const size = 10

// A Podium remembers the best finishers that the engine has removed, since its own
// standings hold only the particles that exist. The zero value is empty.
type Podium struct{ leavers []throng.Standing }

// Notice must be called after each step or update, while its arrivals are still there.
func (p *Podium) Notice(r *scene.Run) {
	e := r.Engine
	if e.Track() == nil || !slices.ContainsFunc(r.Goals, func(g throng.Goal) bool { return g.RemoveOnArrival }) {
		return
	}
	for _, arrival := range e.Arrivals() {
		state, _ := e.State(arrival.Handle)
		if progress, err := e.Progress(arrival.Handle); err == nil && r.Goals[state.Goal].RemoveOnArrival {
			p.leavers = append(p.leavers, throng.Standing{Standing: e.Track().Standing(progress, state.Position), ID: arrival.ID, Handle: arrival.Handle})
		}
	}
	p.leavers = best(p.leavers)
}

// Standings returns the first ten, or none without a course. The handle of a racer
// that has been removed is stale.
func (p *Podium) Standings(e *throng.Engine) []throng.Standing {
	standings := slices.Clone(p.leavers)
	present := e.AppendStandings(nil)
	for _, s := range present[:min(len(present), size)] {
		if !slices.ContainsFunc(p.leavers, func(leaver throng.Standing) bool { return leaver.ID == s.ID }) {
			standings = append(standings, s)
		}
	}
	return best(standings)
}

func best(standings []throng.Standing) []throng.Standing {
	slices.SortFunc(standings, func(a, b throng.Standing) int { return cmp.Or(a.Compare(b.Standing), cmp.Compare(a.ID, b.ID)) })
	return standings[:min(len(standings), size)]
}
