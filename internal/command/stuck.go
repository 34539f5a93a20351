package command

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/text"
	"github.com/throng-sim/throng/scene"
)

func isStuck(e *throng.Engine, h throng.Handle) bool {
	status, err := e.Status(h)
	return err == nil && (status == throng.NoPath || status == throng.Partial)
}

// An inquiry finds why particles have no route, by lifting one restriction after
// another and seeing who is freed.
type inquiry struct {
	*Console
	scene *scene.Scene
	run   *scene.Run
	e     *throng.Engine
	// stuck holds those of the total that are not yet explained.
	stuck []throng.Handle
	total int
}

// explainStuck says why particles have no route. It leaves the run unfit for use.
func (c *Console) explainStuck(ctx context.Context, s *scene.Scene, r *scene.Run, stuck []throng.Handle) error {
	if len(stuck) == 0 || !s.Settings.Enabled {
		return nil
	}
	q := &inquiry{c, s, r, r.Engine, stuck, len(stuck)}
	c.Sayf("warning: no route to a target for %s:", counted(len(stuck), "particle"))
	for _, index := range q.e.UnreachableCheckpoints() {
		c.Sayf("  checkpoint %q is unreachable", q.e.Track().Checkpoints()[index].Label())
	}
	q.blameGoals()
	q.blameFloors()
	if err := q.demandWholeRoutes(ctx); err != nil {
		return err
	}
	for _, suspect := range []struct {
		lift  func(context.Context) (bool, error)
		cause string
	}{
		{q.openDoors, "the way is closed by a [[graph.change]]; open it in a later one"},
		{q.allowTags, "every way needs a tag that is not among the kind's traversable_tags; allow more"},
		{q.allowBothWays, "every way goes against a one-way edge; check one_way and the directed column"},
		{q.removeWalls, q.wallsCause()},
	} {
		if err := q.try(ctx, suspect.lift, suspect.cause); err != nil {
			return err
		}
	}
	return q.blameIslands(ctx)
}

func (q *inquiry) try(ctx context.Context, lift func(context.Context) (bool, error), cause string) error {
	if len(q.stuck) == 0 {
		return nil
	}
	lifted, err := lift(ctx)
	if err == nil && lifted {
		if err = q.e.Update(ctx); err == nil {
			q.dismiss(cause, func(h throng.Handle) bool { return !isStuck(q.e, h) })
		}
	}
	return err
}

// dismiss gives the cause for some of the particles, and drops them from the inquiry.
func (q *inquiry) dismiss(cause string, explained func(throng.Handle) bool) {
	before := len(q.stuck)
	if q.stuck = slices.DeleteFunc(q.stuck, explained); len(q.stuck) < before {
		q.say(before-len(q.stuck), cause)
	}
}

func (q *inquiry) say(count int, cause string) {
	if count < q.total {
		cause = fmt.Sprintf("for %s of them, %s", text.Grouped(count), cause)
	}
	q.Sayf("  %s", cause)
}

// blameGoals dismisses the particles that have nowhere to go.
func (q *inquiry) blameGoals() {
	for index, g := range q.run.Goals {
		if len(g.Targets)+len(g.Lines)+len(g.Follow) > 0 || g.Mode == throng.ModeCourse {
			continue
		}
		goal, mend := "there are no targets", "give [target] points or a file"
		if len(q.run.Goals) > 1 {
			goal = fmt.Sprintf("goal %s has no targets", goalLabel(q.scene, index))
		}
		var aimed map[int64]bool
		switch {
		case g.Mode == throng.ModePosition:
			mend, aimed = "give [target] a position, or the particles target_x and target_y", q.aimed()
		case g.Mode == throng.ModeStops:
			goal, mend, aimed = "they have no stops", "give each a row in the table of stops", q.withStops()
		case q.scene.Course != nil:
			mend += `, or mode = "course"`
		}
		q.dismiss(goal+"; "+mend, func(h throng.Handle) bool {
			state, _ := q.e.State(h)
			return state.Goal == index && !aimed[state.ID]
		})
	}
}

func goalLabel(s *scene.Scene, index int) string {
	if name := s.GoalNames[index]; name != "" {
		return fmt.Sprintf("%q", name)
	}
	return fmt.Sprint(index)
}

// aimed returns the ids of the particles that have targets of their own.
func (q *inquiry) aimed() map[int64]bool {
	p, aimed := q.scene.Particles, map[int64]bool{}
	for row := range p.Targets {
		id := int64(row)
		if p.IDs != nil {
			id = p.IDs[row]
		}
		aimed[id] = p.HasTargets == nil || p.HasTargets[row]
	}
	return aimed
}

// withStops returns the ids of the stuck particles that have stops left.
func (q *inquiry) withStops() map[int64]bool {
	ids := map[int64]bool{}
	for _, h := range q.stuck {
		state, _ := q.e.State(h)
		stops, _ := q.e.AppendStops(nil, h)
		ids[state.ID] = len(stops) > 0
	}
	return ids
}

// demandWholeRoutes makes the status after each Update tell whether there is a route.
func (q *inquiry) demandWholeRoutes(ctx context.Context) error {
	for index, g := range q.run.Goals {
		g.GoNearest = false
		if err := q.e.SetGoal(index, g); err != nil {
			return err
		}
	}
	settings := q.e.Settings()
	settings.SearchBudget = 0
	return q.e.SetSettings(ctx, settings)
}

func (q *inquiry) openDoors(context.Context) (bool, error) { return q.run.OpenDoors(), nil }

func (q *inquiry) allowTags(ctx context.Context) (lifted bool, err error) {
	settings := q.e.Settings()
	for i := range settings.Kinds {
		lifted = lifted || settings.Kinds[i].TraversableTags != -1
		settings.Kinds[i].TraversableTags = -1
	}
	return lifted, q.e.SetSettings(ctx, settings)
}

func (q *inquiry) allowBothWays(ctx context.Context) (lifted bool, err error) {
	graphs := slices.Clone(q.run.Graphs)
	for i := range graphs {
		if g := &graphs[i]; slices.ContainsFunc(g.Edges, func(e throng.Edge) bool { return e.OneWay }) {
			g.Edges, lifted = slices.Clone(g.Edges), true
			for j := range g.Edges {
				g.Edges[j].OneWay = false
			}
		}
	}
	if !lifted {
		return false, nil
	}
	return true, q.e.SetGraphs(ctx, graphs...)
}

func (q *inquiry) removeWalls(context.Context) (bool, error) {
	return len(q.e.Walls()) > 0, q.e.SetWalls(nil)
}

func (q *inquiry) blameIslands(ctx context.Context) error {
	if len(q.stuck) == 0 {
		return nil
	}
	var causes []string
	for i, g := range q.e.Graphs() {
		if g.Floor() != nil {
			causes = append(causes, q.floorCause())
		} else if sizes := islandSizes(g); len(sizes) > 1 {
			advice, err := joiningAdvice(ctx, g, q.run.Graphs[i])
			if err != nil {
				return err
			}
			causes = append(causes, fmt.Sprintf("graph %q is in %s; %s", g.Name(), counted(len(sizes), "island"), advice))
		}
	}
	if causes == nil && q.e.Track() != nil {
		causes = []string{"no edge passes the checkpoint the right way; check its position, radius and normal"}
	}
	for _, cause := range causes {
		q.say(len(q.stuck), cause)
	}
	return nil
}
