package command

import (
	"context"
	"fmt"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/text"
	"github.com/throng-sim/throng/scene"
)

func (p *performance) summarise(ctx context.Context) error {
	e, frames := p.run.Engine, p.run.Frame()-p.first
	p.sayGraphs(e)
	counts, gone := e.Counts(), "arrived and removed"
	if p.scene.ParticlesChange() {
		// Later files add particles, and remove some that have not arrived.
		p.particles, gone = p.run.Added(), "removed"
	}
	p.Sayf("%s at frame %d (%s s)%s", counted(p.particles, "particle"), p.run.Number(), rounded(e.Time()), tally(
		share{counts.Moving, "moving"},
		share{counts.Waiting - counts.Locked, "waiting"},
		share{counts.Blocked, "blocked"},
		share{counts.Locked, "locked"},
		share{counts.Arrived, "arrived"},
		share{counts.Crowded, "stopped in the crowd"},
		share{p.particles - e.Len() - counts.Unborn, gone},
		share{counts.Partial, "stopped short"},
		share{counts.NoPath, "stuck"},
		share{counts.Unborn, "not yet born"}))
	if frames > 0 {
		p.Sayf("set up in %.2f s; %.3g ms a frame, with %s and kernel %v",
			p.setup.Seconds(), 1000*p.simulation.Seconds()/float64(frames), counted(e.Workers(), "worker"), e.Kernel())
	}
	p.sayMeasures()
	p.sayStandings(p.podium.Standings(e), p.scene.Labels, e)
	p.sayOddities(p.scene, e)
	p.sayBlocked(counts.Blocked)
	if p.UntilDone && !counts.Done() && p.scene.Settings.Enabled {
		p.Sayf("warning: the frames ran out before everything was done; raise --frames")
	}
	var stuck []throng.Handle
	for row := 0; len(stuck) < counts.NoPath+counts.Partial && row < e.Len(); row++ {
		if h := e.Handle(row); isStuck(e, h) {
			stuck = append(stuck, h)
		}
	}
	return p.explainStuck(ctx, p.scene, p.run, stuck)
}

type share struct {
	count int
	state string
}

// tally lists the shares that are not empty, after a colon.
func tally(shares ...share) string {
	var parts []string
	for _, s := range shares {
		if s.count > 0 {
			parts = append(parts, text.Grouped(s.count)+" "+s.state)
		}
	}
	if parts == nil {
		return ""
	}
	return ": " + strings.Join(parts, ", ")
}

func (c *Console) sayGraphs(e *throng.Engine) {
	for _, g := range e.Graphs() {
		c.Sayf("graph %q: %s%s", g.Name(), counted(g.Len(), "waypoint"), radiusNote(g))
	}
}

func radiusNote(g throng.BuiltGraph) string {
	if radius, auto := g.Radius(); auto {
		return fmt.Sprintf(", connect_radius %s (auto)", roundedUp(radius))
	}
	return ""
}

// sayOddities tells of what is no error, but is seldom meant.
func (c *Console) sayOddities(s *scene.Scene, e *throng.Engine) {
	if s.Projection != nil {
		lon, lat := s.Projection.Origin()
		c.Sayf("lengths are in metres, from origin = [%v, %v]", lon, lat)
	}
	if !s.Settings.Enabled {
		c.Sayf("warning: the scene has enabled = false, so nothing is routed or moved")
	}
	if s.Count() == 0 && !s.ParticlesChange() {
		c.Sayf("warning: the scene has no particles; add a [particles] table with a count, points or a file")
	}
	if track := e.Track(); track != nil {
		for _, index := range track.Unreachable() {
			c.Sayf("warning: checkpoint %q is unreachable, since no segment leads to it from the start", track.Checkpoints()[index].Label())
		}
	}
}
